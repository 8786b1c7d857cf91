#include "support/exercises.h"

#include "check/run_exercises.h"

worker_state put_some_exercises(solver tested, movement_rule rule, size_t most) {
    checker tester = {.tested = tested, .most_queries = MOST_EXERCISE_QUERIES};
    const exercise_choice choice = {.seed = 1, .asked = {tested.algorithm->kind, rule}};
    worker_state found = {0};
    for (const stage *part = stages; part->name; part++)
        for (size_t i = 0; found.status == RAN_OK && i < part->count; i += part->count / most | 1) {
            query_set set = make_exercise(&choice, part, i);
            if (can_take(tested.algorithm, &set) &&
                (!part->is_terrain || tested.algorithm->traits & MB_COSTS) &&
                (!preprocesses(&tested) || cell_count(set.maps) < 5000))
                found = check_queries(&tester, &set);
            clear_query_set(&set);
        }
    close_checker(&tester);
    return found;
}
