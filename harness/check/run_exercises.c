#include "check/run_exercises.h"

#include "check/steps.h"
#include "system/clock.h"
#include "system/memory.h"
#include "validate/kinds.h"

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
    GROWING_SHARES = 10, /* of the time, where another stage has one */
    MOST_FAULTS = 8,
    MOST_FAULTS_A_STAGE = 8 /* known ones too, since each costs a new process */
};

typedef struct {
    checker *tester;
    const exercise_plan *plan;
    exercise_outcome *outcome;
    query_set opening; /* the first group that the solver's process met */
    uint64_t signatures[MOST_FAULTS];
    size_t fault_count;
    bool is_over;
} exercise_run;

typedef struct {
    const stage *part;
    size_t count, next, stride, left_out; /* of the stage's exercises */
    size_t group_size, faults;
} stage_run;

static void start_anew(exercise_run *run) {
    restart_solver(run->tester);
    clear_query_set(&run->opening);
}

/* The any-angle oracle preprocesses too, but the growing maps have few corners. */
static bool is_too_large(const exercise_run *run, const stage *part, const query_set *one) {
    const exercise_choice *choice = &run->plan->choice;
    return !choice->given && cell_count(one->maps) > MOST_PREPROCESSED_CELLS &&
           (is_any_angle(one->rule) ? part->order != ORDER_GROWING
                                    : preprocesses(&run->tester->tested) && !choice->thorough);
}

static query_set next_group(const exercise_run *run, stage_run *self) {
    query_set group = {.rule = run->plan->choice.asked.rule};
    for (size_t cells = 0; self->next < self->count && group.map_count < self->group_size &&
                           cells < GROUP_CELLS && group.count < GROUP_QUERIES;) {
        query_set one = make_exercise(&run->plan->choice, self->part, self->next);
        if (is_too_large(run, self->part, &one)) {
            self->left_out++;
        } else if (can_take(run->tester->tested.algorithm, &one)) {
            add_steps(&group, &one, NULL);
            cells += total_cells(&one);
        }
        clear_query_set(&one);
        for (size_t i = 1; self->next++, i < self->stride && self->next < self->count; i++)
            self->left_out++;
    }
    self->group_size +=
        self->group_size < GROUP_CELLS && self->part->order != ORDER_GROWING ? self->group_size : 0;
    return group;
}

static bool is_new_fault(exercise_run *run, const counterexample *found) {
    const uint64_t signature = fault_signature(found);
    for (size_t i = 0; i < run->fault_count; i++)
        if (run->signatures[i] == signature)
            return false;
    run->signatures[run->fault_count++] = signature;
    return true;
}

/* Gives the sort of its ends. A second hang is not waited for. */
static ends_sort note_fault(exercise_run *run, const stage *part, const query_set *group,
                            worker_state result) {
    exercise_outcome *outcome = run->outcome;
    const ends_sort ends = ends_at_fault(group, &result);
    if (outcome->failed_ends == 0 ||
        (ends == ENDS_ORDINARY && !(outcome->failed_ends & 1U << ends))) {
        clear_query_set(&outcome->failing);
        outcome->result = result;
        outcome->failing =
            part->order == ORDER_INTERLEAVED ? copy_set(group) : own_history(group, result.step);
    }
    outcome->failed_ends |= 1U << ends;

    counterexample found = {{.rule = group->rule}, result};
    if (is_terrain(&run->opening) == is_terrain(group))
        add_steps(&found.failing, &run->opening, NULL);
    found.result.step += found.failing.count;
    add_steps(&found.failing, group, NULL);
    const exercise_plan *plan = run->plan;
    run->is_over =
        !plan->on_fault || (is_new_fault(run, &found) && !plan->on_fault(plan->context, &found)) ||
        run->fault_count == MOST_FAULTS || (result.status == RAN_TIMEOUT && ends == ENDS_ORDINARY);
    clear_query_set(&found.failing);
    return ends;
}

/* Leaves in the group what is still to be asked: after a fault the steps that follow it, or for a
 * fault at blocked or equal ends, all but those. A refused map takes the rest of its group along.
 */
static void check_group(exercise_run *run, stage_run *self, query_set *group) {
    exercise_outcome *outcome = run->outcome;
    const worker_state result = check_queries(run->tester, group);
    size_t done = group->count;
    if (result.status == RAN_OK) {
        outcome->mazes += group->map_count;
        outcome->queries += group->count;
    } else if (result.status == RAN_SKIPPED) {
        self->left_out = MIN(self->left_out + group->map_count, self->next);
        outcome->refusal = format_text("%s", result.cause.text);
    } else {
        const bool is_ordinary = note_fault(run, self->part, group, result) == ENDS_ORDINARY;
        self->faults += is_ordinary;
        done = is_ordinary ? result.step + 1 : 0;
    }
    if (result.status != RAN_OK || self->part->order == ORDER_GROWING)
        start_anew(run);
    else if (run->opening.count == 0)
        run->opening = copy_set(group);
    const query_set rest = without_steps(group, 0, done);
    clear_query_set(group);
    *group = rest;
}

static bool may_go_on(const exercise_run *run, const stage_run *self) {
    return !run->is_over &&
           self->faults < (self->part->order == ORDER_GROWING ? 1 : MOST_FAULTS_A_STAGE);
}

static void check_next_group(exercise_run *run, stage_run *self) {
    query_set group = next_group(run, self);
    const double timeout = run->tester->timeout;
    if (self->part->order == ORDER_GROWING)
        run->tester->timeout *= ceil((double)total_cells(&group) / CELLS_A_TIMEOUT);
    while (may_go_on(run, self)) {
        drop_ends(&group,
                  run->plan->dropped_ends | (run->outcome->failed_ends & ~(1U << ENDS_ORDINARY)));
        if (group.count == 0)
            break;
        check_group(run, self, &group);
    }
    run->tester->timeout = timeout;
    clear_query_set(&group);
}

/* Where time is short, only every `stride`-th exercise is put. The stride is odd, since an
 * exercise's number may be the bit pattern of its walls, and an even one would never vary the first
 * cell. */
static void run_stage(exercise_run *run, stage_run *self, double allowed_ns) {
    const bool grows = self->part->order == ORDER_GROWING;
    if (self->part->order != ORDER_EVEN)
        start_anew(run);
    const int64_t began = now_ns();
    while (self->next < self->count && may_go_on(run, self)) {
        check_next_group(run, self);
        const double spent_ns = (double)(now_ns() - began),
                     left = (double)(self->count - self->next);
        const double affordable =
            (allowed_ns - spent_ns) / spent_ns * (double)(self->next - self->left_out);
        if (grows ? allowed_ns < GROWTH * spent_ns : affordable < 1 && allowed_ns < 2 * spent_ns) {
            self->left_out += self->count - self->next;
            break;
        }
        self->stride = !grows && affordable >= 1 && spent_ns > allowed_ns / 10
                           ? (size_t)ceil(left / affordable) | 1
                           : 1;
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
        stage_run self = {part, plan->choice.thorough ? part->thorough_count : part->count,
                          .stride = 1, .group_size = 1};
        run_stage(&run, &self, (end_ns - (double)now_ns()) * (double)shares / (double)shares_left);
        shares_left -= shares;
        if (self.left_out > 0 && !plan->choice.given)
            append_text(&outcome->left_out, "%s%zu of %zu %s", outcome->left_out ? ", " : "",
                        self.left_out, self.count, part->name);
    }
    clear_query_set(&run.opening);
}
