#include "check/run_exercises.h"

#include "system/clock.h"
#include "system/memory.h"

#include <math.h>
#include <sys/param.h>

enum {
    /* Exercises go to the workers in groups, which start small and double up to these sizes. */
    GROUP_CELLS = 100000,
    GROUP_QUERIES = 20000,
    /* Preprocessing a larger map can take minutes. */
    MOST_PREPROCESSED_CELLS = 40000,
    /* A growing exercise gets the timeout once more for each so many cells. */
    CELLS_A_TIMEOUT = 500000,
    GROWING_SHARES = 10,    /* of the time, where another stage has one */
    MOST_FAULTS_A_STAGE = 8 /* since each costs a new process */
};

typedef struct {
    checker *tester;
    const exercise_plan *plan;
    exercise_outcome *outcome;
    query_set opening; /* the first group that the solver's process met */
    bool is_over;

    /* The stage in hand. */
    const stage *part;
    size_t count, next, left_out; /* of its exercises */
    int faults_left;
} exercise_run;

static void start_anew(exercise_run *run) {
    restart_solver(run->tester);
    clear_query_set(&run->opening);
}

/* The any-angle oracle is slow on a large map with many corners. The growing maps have few. */
static bool is_too_large(const exercise_run *run, const query_set *one) {
    const exercise_choice *choice = &run->plan->choice;
    return !choice->given && cell_count(one->maps) > MOST_PREPROCESSED_CELLS &&
           (is_any_angle(one->rule) ? run->part->order != ORDER_GROWING
                                    : preprocesses(&run->tester->tested) && !choice->thorough);
}

static query_set next_group(exercise_run *run) {
    query_set group = {.rule = run->plan->choice.asked.rule};
    const size_t end =
        run->part->order == ORDER_GROWING ? run->next + 1 : MIN(2 * run->next + 1, run->count);
    for (size_t cells = 0; run->next < end && cells < GROUP_CELLS && group.count < GROUP_QUERIES;) {
        query_set one = make_exercise(&run->plan->choice, run->part, run->next++);
        if (is_too_large(run, &one)) {
            run->left_out++;
        } else if (can_take(run->tester->tested.algorithm, &one)) {
            add_copies(&group, &one, NULL);
            cells += total_cells(&one);
        }
        clear_query_set(&one);
    }
    return group;
}

/* Leaves out the steps before `first`, and those whose blocked or equal ends are not to be asked,
 * or have failed already. */
static void drop_steps(const exercise_run *run, query_set *group, size_t first) {
    const unsigned dropped =
        run->plan->dropped_ends | (run->outcome->failed_ends & ~(1U << ENDS_ORDINARY));
    if (first == 0 && dropped == 0)
        return;
    OWNED bool *is_kept = allocate(group->count, sizeof *is_kept);
    for (size_t i = first; i < group->count; i++)
        is_kept[i] = !(dropped >> ends_of(run->tester->tested.algorithm, group, i) & 1);
    query_set whole = *group;
    *group = copy_chosen(&whole, is_kept);
    clear_query_set(&whole);
}

/* False if the run is to end. A fault may stem from the first maps that the process met, as through
 * a static variable, so those are put before the group. */
static bool pass_on_fault(exercise_run *run, const query_set *group, worker_state result) {
    if (!run->plan->on_fault) {
        run->outcome->result = result;
        run->outcome->failing = run->part->order == ORDER_INTERLEAVED
                                    ? copy_set(group)
                                    : copy_history(group, result.step);
        return false;
    }
    counterexample found = {{.rule = group->rule}, result};
    if (is_terrain(&run->opening) == is_terrain(group))
        add_copies(&found.failing, &run->opening, NULL);
    found.result.step += found.failing.count;
    add_copies(&found.failing, group, NULL);
    const bool goes_on = run->plan->on_fault(run->plan->context, &found);
    clear_query_set(&found.failing);
    return goes_on;
}

/* Gives the number of steps that are done with. After a fault at blocked or equal ends, the others
 * are asked again. A refused map takes the rest of its group along. */
static size_t check_group(exercise_run *run, const query_set *group) {
    exercise_outcome *outcome = run->outcome;
    const worker_state result = check_queries(run->tester, group);
    size_t done = group->count;
    if (result.status == RAN_OK) {
        outcome->mazes += group->map_count;
        outcome->queries += group->count;
    } else if (result.status == RAN_SKIPPED) {
        run->left_out = MIN(run->left_out + group->map_count, run->next);
        outcome->refusal = format_text("%s", result.cause.text);
    } else {
        const ends_sort ends = ends_at_fault(run->tester, &(counterexample){*group, result});
        outcome->failed_ends |= 1U << ends;
        run->is_over = !pass_on_fault(run, group, result) ||
                       (result.status == RAN_TIMEOUT && ends == ENDS_ORDINARY);
        run->faults_left -= ends == ENDS_ORDINARY;
        done = ends == ENDS_ORDINARY ? result.step + 1 : 0;
    }
    if (result.status != RAN_OK || run->part->order == ORDER_GROWING)
        start_anew(run);
    else if (run->opening.count == 0)
        run->opening = copy_set(group);
    return done;
}

static bool may_go_on(const exercise_run *run) {
    return !run->is_over && run->faults_left > 0;
}

static void check_next_group(exercise_run *run) {
    query_set group = next_group(run);
    const double timeout = run->tester->timeout;
    if (run->part->order == ORDER_GROWING)
        run->tester->timeout *= ceil((double)total_cells(&group) / CELLS_A_TIMEOUT);
    drop_steps(run, &group, 0);
    while (group.count > 0 && may_go_on(run))
        drop_steps(run, &group, check_group(run, &group));
    run->tester->timeout = timeout;
    clear_query_set(&group);
}

/* Asks the exercises in order until the time is up, but at least one. */
static void run_stage(exercise_run *run, const stage *part, double allowed_ns) {
    const bool grows = part->order == ORDER_GROWING;
    run->part = part;
    run->count = run->plan->choice.thorough ? part->thorough_count : part->count;
    run->next = run->left_out = 0;
    run->faults_left = grows ? 1 : MOST_FAULTS_A_STAGE;
    if (part->order != ORDER_EVEN)
        start_anew(run);
    for (const int64_t began = now_ns(); run->next < run->count && may_go_on(run);) {
        check_next_group(run);
        if ((double)(now_ns() - began) * (grows ? GROWTH : 1) > allowed_ns) {
            run->left_out += run->count - run->next;
            break;
        }
    }
}

static size_t shares_of(const stage *part, const checker *tester, const exercise_plan *plan) {
    if (!suits(part, &tester->tested, plan->choice.asked.rule) ||
        (plan->only_terrain && !plan->choice.given && !(part->needs & NEEDS_COSTS)))
        return 0;
    return part->order == ORDER_GROWING ? GROWING_SHARES : 1;
}

/* Each stage may take its share of the time that is left. */
void run_exercises(checker *tester, const exercise_plan *plan, exercise_outcome *outcome) {
    *outcome = (exercise_outcome){0};
    exercise_run run = {.tester = tester, .plan = plan, .outcome = outcome};
    const stage *const first = plan->choice.given ? given_stages : stages;
    const double end_ns = plan->seconds > 0 && !plan->choice.given
                              ? (double)now_ns() + 1e9 * plan->seconds
                              : INFINITY;
    size_t shares_left = 0;
    for (const stage *part = first; part->name; part++)
        shares_left += shares_of(part, tester, plan);
    for (const stage *part = first; part->name && !run.is_over; part++) {
        const size_t shares = shares_of(part, tester, plan);
        if (shares == 0)
            continue;
        run_stage(&run, part, (end_ns - (double)now_ns()) * (double)shares / (double)shares_left);
        shares_left -= shares;
        if (run.left_out > 0 && !plan->choice.given)
            append_text(&outcome->left_out, "%s%zu of %zu %s", outcome->left_out ? ", " : "",
                        run.left_out, run.count, part->name);
    }
    clear_query_set(&run.opening);
}
