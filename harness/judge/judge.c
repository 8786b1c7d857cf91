#include "judge/judge.h"

#include "system/failure.h"
#include "system/memory.h"

#include <stdlib.h>

static running_oracle *find_oracle(judge *self, const mb_algorithm *algorithm) {
    size_t place = 0;
    while (place < self->oracle_count && self->oracles[place].algorithm != algorithm)
        place++;
    if (place == self->oracle_count)
        APPEND(self->oracles, self->oracle_count, (running_oracle){.algorithm = algorithm});
    return &self->oracles[place];
}

void begin_judging(judge *self, const query_set *set) {
    self->set = set;
    for (running_oracle *each = self->oracles; each < self->oracles + self->oracle_count; each++) {
        if (each->is_asked && !each->answers) /* it is still at work on the set before */
            stop_worker(&each->process);
        free(each->answers);
        each->answers = NULL;
        each->is_asked = false;
    }
}

void lend_answers(judge *self, const mb_algorithm *algorithm, const worker *answered) {
    running_oracle *found = find_oracle(self, algorithm);
    found->is_asked = true;
    found->answers = allocate(self->set->count, sizeof *found->answers);
    for (size_t i = 0; i < self->set->count; i++)
        found->answers[i] = answered->output->answers[i].summary;
}

void ask_oracle(judge *self, const mb_algorithm *trusted) {
    running_oracle *found = find_oracle(self, trusted);
    const solver entry = built_in_solver(trusted);
    if (found->is_asked)
        return;
    if (!found->process.output)
        start_worker(&found->process, &entry, 1,
                     (worker_options){.most_queries = self->most_queries});
    send_checked_set(&found->process, 0, self->set);
    found->is_asked = true;
}

const answer_summary *oracle_answers(judge *self, const mb_algorithm *trusted) {
    ask_oracle(self, trusted);
    running_oracle *found = find_oracle(self, trusted);
    if (!found->answers && await_batches(&found->process))
        lend_answers(self, trusted, &found->process);
    if (!found->answers)
        record_failure("could not be validated: %s %s", trusted->name,
                       found->process.output->state.cause.text);
    return found->answers;
}

bool judge_answers(judge *self, const mb_algorithm *algorithm, worker *tested) {
    const problem_kind *kind = kind_for(algorithm, self->set->rule);
    const answer_summary *truths = oracle_answers(self, kind->oracle(algorithm, self->set));
    fault wrong;
    for (size_t i = 0; truths && i < tested->output->answered; i++)
        if (!kind->agrees(algorithm, is_terrain(self->set), &tested->output->answers[i].summary,
                          &truths[i], &wrong)) {
            reject_answer(tested, i, &wrong);
            tested->output->state.shows_in_answer = true;
        }
    return truths != NULL;
}

void judge_or_abandon(judge *self, const mb_algorithm *algorithm, worker *tested) {
    if (!judge_answers(self, algorithm, tested))
        abandon("%s %s; try a smaller maze", algorithm->name, failure_message());
}

void close_judge(judge *self) {
    begin_judging(self, NULL);
    for (size_t i = 0; i < self->oracle_count; i++)
        stop_worker(&self->oracles[i].process);
    free(self->oracles);
}
