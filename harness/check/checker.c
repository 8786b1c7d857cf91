#include "check/checker.h"

#include "system/memory.h"

#include <inttypes.h>
#include <string.h>

static void send_to(const checker *self, worker *process, solver entry, const query_set *set) {
    const worker_options options = {.most_queries = self->most_queries,
                                    .timeout = self->timeout,
                                    .prepare_timeout = PREPROCESSING_SECONDS};
    if (!process->output)
        start_worker(process, &entry, 1, options);
    send_checked_set(process, 0, set);
}

static bool has_same_goals(const query_set *set, size_t one, size_t other) {
    const index_range ours = set->steps[one].goals, theirs = set->steps[other].goals;
    const size_t count = ours.end - ours.first;
    return count == theirs.end - theirs.first &&
           (count == 0 || memcmp(&set->goals[ours.first], &set->goals[theirs.first],
                                 count * sizeof *set->goals) == 0);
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
        if (!is_same_query(set->steps[first], set->steps[i]) || then == now ||
            set->steps[first].edits.end != set->steps[i].edits.end ||
            !has_same_goals(set, first, i))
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

/* `how` completes a sentence, to say how the other's code differs. */
static bool other_agrees(const worker_output *usual, const worker_output *other, const char *how,
                         size_t index, fault *wrong) {
    const answer_summary *ours = &usual->answers[index].summary,
                         *theirs = &other->answers[index].summary;
    if (index >= other->answered)
        return blame(wrong, "%.250s %.40s", other->state.cause.text, how);
    if (theirs->found != ours->found || theirs->fingerprint != ours->fingerprint)
        return blame(wrong, "gives another answer %s", how);
    return theirs->expanded == ours->expanded ||
           blame(wrong, "expands %" PRIu64 " cells, but %" PRIu64 " %s", ours->expanded,
                 theirs->expanded, how);
}

static void compare_with(worker *usual, worker *other, const char *how, size_t count) {
    fault wrong;
    await_batches(other);
    for (size_t i = 0; is_sound(usual) && i < count; i++)
        if (!other_agrees(usual->output, other->output, how, i, &wrong))
            reject_answer(usual, i, &wrong);
}

static void compare_with_new_states(checker *self, worker *usual, const query_set *set) {
    self->without_update = *self->tested.algorithm;
    self->without_update.update = NULL;
    send_to(self, &self->anew, built_in_solver(&self->without_update), set);
    compare_with(usual, &self->anew, "when prepared anew", set->count);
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
            send_to(self, &self->levels[level], built_in_solver(copy_for(algorithm, level)), set);
    send_to(self, usual, self->tested, set);
    await_batches(usual);
    judge_or_abandon(&self->referee, algorithm, usual);
    check_repeats(usual, set);
    for (mb_isa level = MB_ISA_PORTABLE; level < (mb_isa)MOST_LEVELS; level++) {
        char how[40];
        snprintf(how, sizeof how, "at the %s level", mb_isa_name(level));
        if (copy_for(algorithm, level))
            compare_with(usual, &self->levels[level], how, set->count);
    }
    if (set->edit_count > 0 && algorithm->update && self->tested.origin == ORIGIN_BUILT_IN)
        compare_with_new_states(self, usual, set);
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
    stop_worker(&self->anew);
}

void close_checker(checker *self) {
    restart_solver(self);
    close_judge(&self->referee);
}
