#include "check/checker.h"

#include "system/failure.h"
#include "validate/oracle.h"

#include <inttypes.h>

static bool ensure_started(const checker *self, worker *process, solver entry, double timeout) {
    return process->result ||
           start_worker(process, &entry, 1,
                        (worker_options){.most_queries = self->most_queries,
                                         .timeout = timeout,
                                         .prepare_timeout = PREPROCESSING_SECONDS});
}

/* A state must answer its first query with the same work whenever that recurs. */
static void check_repeats(worker *tested, const query_set *set) {
    const query_result *answers = tested->result->queries;
    fault wrong;
    for (size_t i = 0, first = 0; i < tested->result->answered; i++) {
        first = set->queries[i].map == set->queries[first].map ? first : i;
        const uint64_t then = answers[first].summary.expanded, now = answers[i].summary.expanded;
        if (!is_same_query(set->queries[first], set->queries[i]) || then == now)
            continue;
        (void)blame(&wrong, "expands %" PRIu64 " cells, but %" PRIu64 " when first asked the same",
                    now, then);
        reject_answer(tested, i, &wrong);
    }
}

/* NULL unless it is built in, and has other code at that level. */
static const mb_algorithm *copy_for(const mb_algorithm *algorithm, mb_isa level) {
    const mb_algorithm *const *usual = mb_algorithms(mb_default_isa());
    size_t place = 0;
    while (usual[place] && usual[place] != algorithm)
        place++;
    const mb_algorithm *copy = level <= mb_best_isa() ? mb_algorithms(level)[place] : NULL;
    return copy == algorithm ? NULL : copy;
}

static bool level_agrees(const worker_result *usual, const worker_result *other, mb_isa level,
                         size_t index, fault *wrong) {
    const char *name = mb_isa_name(level), *usual_name = mb_isa_name(mb_default_isa());
    const answer_summary *ours = &usual->queries[index].summary,
                         *theirs = &other->queries[index].summary;
    if (index >= other->answered)
        return blame(wrong, "%.250s at the %s level", other->cause.text, name);
    if (theirs->found != ours->found || theirs->fingerprint != ours->fingerprint)
        return blame(wrong, "gives another answer at the %s level than at %s", name, usual_name);
    return theirs->expanded == ours->expanded ||
           blame(wrong, "expands %" PRIu64 " cells at the %s level and %" PRIu64 " at %s",
                 theirs->expanded, name, ours->expanded, usual_name);
}

static void compare_level(worker *usual, worker *other, mb_isa level, size_t count) {
    fault wrong;
    await_batches(other);
    for (size_t i = 0; is_sound(usual) && i < count; i++)
        if (!level_agrees(usual->result, other->result, level, i, &wrong))
            reject_answer(usual, i, &wrong);
}

/* All workers answer at once. The solver as given stands at the default level. */
bool check_queries(checker *self, const query_set *set, check_result *result) {
    worker *usual = &self->levels[mb_default_isa()];
    if (!ensure_started(self, usual, self->tested, self->timeout))
        return false;
    for (mb_isa level = MB_ISA_PORTABLE; level < (mb_isa)MOST_LEVELS; level++) {
        const mb_algorithm *copy = copy_for(self->tested.algorithm, level);
        if (copy &&
            !ensure_started(self, &self->levels[level], built_in_solver(copy), self->timeout))
            return false;
        if (copy)
            send_checked_set(&self->levels[level], 0, set);
    }
    self->referee.most_queries = self->most_queries;
    begin_judging(&self->referee, set);
    if (!ask_oracle(&self->referee, oracle_for(self->tested.algorithm, set)))
        return false;
    send_checked_set(usual, 0, set);
    await_batches(usual);
    if (!judge_answers(&self->referee, self->tested.algorithm, usual))
        return failure("%s %s; try a smaller maze", self->tested.algorithm->name,
                       failure_message());
    check_repeats(usual, set);
    for (mb_isa level = MB_ISA_PORTABLE; level < (mb_isa)MOST_LEVELS; level++)
        if (copy_for(self->tested.algorithm, level))
            compare_level(usual, &self->levels[level], level, set->count);
    const worker_result *found = usual->result;
    *result = (check_result){found->status, found->cause, found->query, found->shows_in_answer};
    return true;
}

const answer_summary *checked_answer(const checker *self, size_t index) {
    return &self->levels[mb_default_isa()].result->queries[index].summary;
}

const char *printed_by_solver(const checker *self) {
    return self->levels[mb_default_isa()].process.printed;
}

void restart_solver(checker *self) {
    for (size_t level = 0; level < MOST_LEVELS; level++)
        stop_worker(&self->levels[level]);
}

void close_checker(checker *self) {
    restart_solver(self);
    close_judge(&self->referee);
}
