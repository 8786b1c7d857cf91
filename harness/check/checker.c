#include "check/checker.h"

#include "system/memory.h"

#include <inttypes.h>

static void send_to_level(checker *self, mb_isa level, solver entry, const query_set *set) {
    const worker_options options = {.most_queries = self->most_queries,
                                    .timeout = self->timeout,
                                    .prepare_timeout = PREPROCESSING_SECONDS};
    if (!self->levels[level].output)
        start_worker(&self->levels[level], &entry, 1, options);
    send_checked_set(&self->levels[level], 0, set);
}

/* A state must answer its first query with the same work whenever that recurs. */
static void check_repeats(worker *tested, const query_set *set) {
    const query_result *answers = tested->output->answers;
    fault wrong;
    OWNED size_t *firsts = allocate(set->map_count, sizeof *firsts);
    for (size_t i = set->count; i-- > 0;)
        firsts[set->steps[i].map] = i;
    for (size_t i = 0; i < tested->output->answered; i++) {
        const size_t first = firsts[set->steps[i].map];
        const uint64_t then = answers[first].summary.expanded, now = answers[i].summary.expanded;
        if (!is_same_query(set->steps[first], set->steps[i]) || then == now)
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

static bool level_agrees(const worker_output *usual, const worker_output *other, mb_isa level,
                         size_t index, fault *wrong) {
    const char *name = mb_isa_name(level), *usual_name = mb_isa_name(mb_default_isa());
    const answer_summary *ours = &usual->answers[index].summary,
                         *theirs = &other->answers[index].summary;
    if (index >= other->answered)
        return blame(wrong, "%.250s at the %s level", other->state.cause.text, name);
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
        if (!level_agrees(usual->output, other->output, level, i, &wrong))
            reject_answer(usual, i, &wrong);
}

/* All workers answer at once. The solver as given stands at the default level. */
worker_state check_queries(checker *self, const query_set *set) {
    const mb_algorithm *algorithm = self->tested.algorithm;
    worker *usual = &self->levels[mb_default_isa()];
    self->referee.most_queries = self->most_queries;
    begin_judging(&self->referee, set);
    ask_oracle(&self->referee, kind_for(algorithm, set->rule)->oracle(algorithm, set));
    for (mb_isa level = MB_ISA_PORTABLE; level < (mb_isa)MOST_LEVELS; level++)
        if (copy_for(algorithm, level))
            send_to_level(self, level, built_in_solver(copy_for(algorithm, level)), set);
    send_to_level(self, mb_default_isa(), self->tested, set);
    await_batches(usual);
    judge_or_abandon(&self->referee, algorithm, usual);
    check_repeats(usual, set);
    for (mb_isa level = MB_ISA_PORTABLE; level < (mb_isa)MOST_LEVELS; level++)
        if (copy_for(self->tested.algorithm, level))
            compare_level(usual, &self->levels[level], level, set->count);
    return usual->output->state;
}

const answer_summary *checked_answer(const checker *self, size_t index) {
    return &self->levels[mb_default_isa()].output->answers[index].summary;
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
