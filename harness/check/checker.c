#include "check/checker.h"

#include "check/steps.h"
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

static bool is_repeat(const query_set *set, size_t earlier, size_t later) {
    const mb_cell *then, *now;
    const size_t count = goals_of_step(set, earlier, &then);
    return is_same_query(set->steps[earlier], set->steps[later]) &&
           set->steps[earlier].edits.end == set->steps[later].edits.end &&
           goals_of_step(set, later, &now) == count && memcmp(then, now, count * sizeof *now) == 0;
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
        if (then == now || !is_repeat(set, first, i))
            continue;
        (void)blame(&wrong, "expands %" PRIu64 " cells, but %" PRIu64 " when first asked the same",
                    now, then);
        reject_answer(tested, i, &wrong);
    }
}

/* False if the algorithm has no such twin, or none that could differ on this set. */
static bool find_twin(const mb_algorithm *algorithm, const query_set *set, int which,
                      mb_algorithm *twin) {
    if (which == PREPARED_ANEW) {
        *twin = *algorithm;
        twin->update = NULL;
        return algorithm->update && set->edit_count > 0;
    }
    const mb_algorithm *const *usual = mb_algorithms(mb_default_isa());
    for (size_t i = 0; (mb_isa)which <= mb_best_isa() && usual[i]; i++)
        if (usual[i] == algorithm && mb_algorithms((mb_isa)which)[i] != algorithm) {
            *twin = *mb_algorithms((mb_isa)which)[i];
            return true;
        }
    return false;
}

/* Completes a sentence. */
static const char *how_twin_differs(int which) {
    return which == PREPARED_ANEW ? "when prepared anew"
                                  : format_text("at the %s level", mb_isa_name((mb_isa)which));
}

static bool twin_agrees(const checker *self, int which, size_t index, fault *wrong) {
    const worker_output *twin = self->levels[which].output;
    const answer_summary *ours = checked_answer(self, index),
                         *theirs = &twin->answers[index].summary;
    if (index >= twin->answered)
        return blame(wrong, "%.250s %.40s", twin->state.cause.text, how_twin_differs(which));
    if (theirs->found != ours->found || theirs->fingerprint != ours->fingerprint)
        return blame(wrong, "gives another answer %s", how_twin_differs(which));
    return theirs->expanded == ours->expanded ||
           blame(wrong, "expands %" PRIu64 " cells, but %" PRIu64 " %s", ours->expanded,
                 theirs->expanded, how_twin_differs(which));
}

/* The solver, its twins and the oracle all answer at once. */
worker_state check_queries(checker *self, const query_set *set) {
    const mb_algorithm *algorithm = self->tested.algorithm;
    worker *own = own_worker(self);
    self->referee.most_queries = self->most_queries;
    begin_judging(&self->referee, set);
    ask_oracle(&self->referee, kind_for(algorithm, set->rule)->oracle(algorithm, set));
    bool is_asked[TWIN_COUNT];
    for (int which = 0; which < TWIN_COUNT; which++) {
        mb_algorithm twin; /* a worker is forked, and so has its own copy */
        is_asked[which] = find_twin(algorithm, set, which, &twin);
        if (is_asked[which])
            send_to(self, &self->levels[which], built_in_solver(&twin), set);
    }
    send_to(self, own, self->tested, set);
    await_batches(own);
    judge_or_abandon(&self->referee, algorithm, own);
    check_repeats(own, set);
    for (int which = 0; which < TWIN_COUNT; which++) {
        if (!is_asked[which])
            continue;
        await_batches(&self->levels[which]);
        fault wrong;
        for (size_t i = 0; is_sound(own) && i < set->count; i++)
            if (!twin_agrees(self, which, i, &wrong))
                reject_answer(own, i, &wrong);
    }
    return own->output->state;
}

const answer_summary *checked_answer(const checker *self, size_t index) {
    return &self->levels[mb_default_isa()].output->answers[index].summary;
}

void restart_solver(checker *self) {
    for (int which = 0; which < TWIN_COUNT; which++)
        stop_worker(&self->levels[which]);
}

void close_checker(checker *self) {
    restart_solver(self);
    close_judge(&self->referee);
}
