#include "support/exercises.h"

#include "check/run_exercises.h"

#include <string.h>

enum { MOST_CELLS = 70000, MOST_PREPROCESSED_CELLS = 5000 };

static worker_state put(checker *tester, movement_rule rule, const stage *part, size_t index,
                        size_t most_cells) {
    const mb_algorithm *algorithm = tester->tested.algorithm;
    const exercise_choice choice = {.seed = 1, .asked = {algorithm->kind, rule}};
    query_set set = make_exercise(&choice, part, index);
    const worker_state found = can_take(algorithm, &set) && cell_count(set.maps) <= most_cells
                                   ? check_queries(tester, &set)
                                   : (worker_state){0};
    clear_query_set(&set);
    return found;
}

worker_state put_some_exercises(solver tested, movement_rule rule, size_t most) {
    checker tester = {.tested = tested, .most_queries = MOST_EXERCISE_QUERIES};
    worker_state found = {0};
    for (const stage *part = stages; part->name; part++) {
        const size_t count = !suits(part, &tested, rule)    ? 0
                             : part->order == ORDER_GROWING ? 0
                                                            : part->count;
        for (size_t i = 0; found.status == RAN_OK && i < count; i += count / most | 1)
            found = put(&tester, rule, part, i,
                        preprocesses(&tested) || is_any_angle(rule) ? MOST_PREPROCESSED_CELLS
                                                                    : MOST_CELLS);
    }
    close_checker(&tester);
    return found;
}

worker_state put_stage(solver tested, movement_rule rule, const char *name, size_t count) {
    checker tester = {.tested = tested, .most_queries = MOST_EXERCISE_QUERIES};
    const stage *part = stages;
    while (strcmp(part->name, name) != 0)
        part++;
    worker_state found = {0};
    for (size_t i = 0; found.status == RAN_OK && i < count && i < part->count; i++)
        found = put(&tester, rule, part, i, SIZE_MAX);
    close_checker(&tester);
    return found;
}
