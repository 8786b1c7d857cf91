#include "check/run_exercises.h"

#include "system/clock.h"
#include "system/memory.h"
#include "validate/kinds.h"

#include <math.h>

enum {
    /* Exercises go to the workers in groups, which start small and double up to these sizes. */
    GROUP_CELLS = 100000,
    GROUP_QUERIES = 20000,
    /* Preprocessing a larger map can take minutes. */
    MOST_PREPROCESSED_CELLS = 40000
};

typedef struct {
    checker *tester;
    const exercise_plan *plan;
    exercise_outcome *outcome;
    const stage *part;
    size_t count, next, stride, left_out; /* of the stage's exercises */
} stage_run;

static bool is_too_large(const stage_run *self, const query_set *one) {
    return preprocesses(&self->tester->tested) && !self->plan->choice.thorough &&
           cell_count(one->maps) > MOST_PREPROCESSED_CELLS;
}

static query_set next_group(stage_run *self, size_t most_exercises) {
    query_set group = {.rule = self->plan->choice.asked.rule};
    for (size_t cells = 0; self->next < self->count && group.map_count < most_exercises &&
                           cells < GROUP_CELLS && group.count < GROUP_QUERIES;) {
        query_set one = make_exercise(&self->plan->choice, self->part, self->next);
        if (is_too_large(self, &one)) {
            self->left_out++;
        } else if (can_take(self->tester->tested.algorithm, &one)) {
            add_copies(&group, &one, 0, one.count);
            cells += cell_count(one.maps);
        }
        clear_query_set(&one);
        for (size_t i = 1; self->next++, i < self->stride && self->next < self->count; i++)
            self->left_out++;
    }
    return group;
}

/* A solver may refuse a map as past its limit; the rest of its group goes with it. */
static void check_group(stage_run *self, const query_set *group) {
    exercise_outcome *outcome = self->outcome;
    outcome->result = check_queries(self->tester, group);
    const run_status status = outcome->result.status;
    const size_t last = outcome->result.step;
    const size_t maps = status == RAN_OK ? group->map_count : group->steps[last].map;
    outcome->mazes += maps;
    outcome->queries += status == RAN_OK ? group->count : last;
    if (status == RAN_SKIPPED) {
        self->left_out += group->map_count - maps;
        outcome->result.status = RAN_OK;
        restart_solver(self->tester);
    } else if (status != RAN_OK) {
        outcome->failing = copy_history(group, last);
        outcome->result.step = outcome->failing.count - 1;
    }
}

/* Where time is short, only every `stride`-th exercise is put. The stride is odd, since an
 * exercise's number may be the bit pattern of its walls, and an even one would never vary the first
 * cell. */
static void run_stage(stage_run *self, double allowed_ns) {
    const int64_t began = now_ns();

    for (size_t most_exercises = 1;
         self->next < self->count && self->outcome->result.status == RAN_OK;
         most_exercises += most_exercises < GROUP_CELLS ? most_exercises : 0) {
        query_set group = next_group(self, most_exercises);
        if (group.count > 0)
            check_group(self, &group);
        clear_query_set(&group);
        const double spent_ns = (double)(now_ns() - began),
                     left = (double)(self->count - self->next);
        const double affordable =
            (allowed_ns - spent_ns) / spent_ns * (double)(self->next - self->left_out);
        if (affordable < 1 && allowed_ns < 2 * spent_ns) {
            self->left_out += self->count - self->next;
            break;
        }
        self->stride =
            affordable >= 1 && spent_ns > allowed_ns / 10 ? (size_t)ceil(left / affordable) | 1 : 1;
    }
}

static bool applies(const stage *part, const checker *tester, const exercise_plan *plan) {
    return part->is_terrain ? tester->tested.algorithm->traits & MB_COSTS : !plan->only_terrain;
}

/* Each stage may take an equal share of the time that is left. */
void run_exercises(checker *tester, const exercise_plan *plan, exercise_outcome *outcome) {
    *outcome = (exercise_outcome){0};
    const double end_ns = plan->seconds > 0 ? (double)now_ns() + 1e9 * plan->seconds : INFINITY;
    size_t stages_left = 0;
    for (const stage *part = stages; part->name; part++)
        stages_left += applies(part, tester, plan);
    for (const stage *part = stages; part->name && outcome->result.status == RAN_OK; part++) {
        if (!applies(part, tester, plan))
            continue;
        stage_run self = {
            tester, plan, outcome, part, plan->choice.thorough ? part->thorough_count : part->count,
            0,      1,    0};
        run_stage(&self, (end_ns - (double)now_ns()) / (double)stages_left--);
        if (self.left_out > 0)
            append_text(&outcome->left_out, "%s%zu of %zu %s", outcome->left_out ? ", " : "",
                        self.left_out, self.count, part->name);
    }
}
