/* A child sends full batches of steps, then a last batch with the answer, then the answer's
 * array. The parent judges it, on a grid that the solver could not touch. */
#include "plugins/reply.h"

#include "system/child.h"
#include "system/clock.h"
#include "system/failure.h"
#include "system/memory.h"

#include <stdlib.h>

enum { BATCH_STEPS = 1024, EXPANSION = MB_SE + 1 };

typedef struct {
    mb_cell cell;
    unsigned move; /* or EXPANSION */
} step;

typedef struct {
    size_t count;
    step steps[BATCH_STEPS];
    mb_status status;
    mb_answer answer;
} batch;

typedef struct {
    const mb_algorithm *algorithm;
    const question *asked;
    const mb_observer *observer;
    child *process;
    batch news;
} errand;

static mb_status ask(const errand *job, const mb_observer *observer, reply *result) {
    const mb_algorithm *algorithm = job->algorithm;
    const question *asked = job->asked;
    const mb_status status = algorithm->prepare(asked->grid, asked->moves, &result->state);
    if (status != MB_OK)
        return status == MB_NO_PATH ? MB_INVALID : status;
    result->state_owner = algorithm;
    return observer ? algorithm->watch(result->state, asked->start, asked->goal, observer,
                                       &result->answer)
                    : algorithm->query(result->state, asked->start, asked->goal, &result->answer);
}

static void send_step(errand *job, step taken) {
    job->news.steps[job->news.count++] = taken;
    if (job->news.count == BATCH_STEPS) {
        child_send(job->process, &job->news, sizeof job->news);
        job->news.count = 0;
    }
}

static void send_expansion(void *job, mb_cell cell) {
    send_step(job, (step){cell, EXPANSION});
}

static void send_entry(void *job, mb_cell cell, mb_move move) {
    send_step(job, (step){cell, move});
}

/* None for an answer that inspect_answer will refuse unseen. */
static size_t array_bytes(mb_kind kind, const batch *last) {
    const mb_answer *answer = &last->answer;
    if (last->status != MB_OK)
        return 0;
    if (kind == MB_SEARCH)
        return answer->moves && answer->length <= INT32_MAX ? answer->length : 0;
    return answer->limbs && answer->limb_count <= INT32_MAX ? answer->limb_count * 8 : 0;
}

static void answer_in_child(child *self, void *context) {
    errand *job = context;
    job->process = self;
    const mb_observer relay = {send_expansion, send_entry, job};
    reply own = {0};
    job->news.status = ask(job, job->observer ? &relay : NULL, &own);
    job->news.answer = own.answer;
    const mb_kind kind = job->algorithm->kind;
    child_send(self, &job->news, sizeof job->news);
    child_send(self, kind == MB_SEARCH ? (const void *)own.answer.moves : own.answer.limbs,
               array_bytes(kind, &job->news));
}

static bool replay_steps(const errand *job, fault *wrong) {
    const mb_grid *grid = job->asked->grid;
    for (size_t i = 0; job->observer && i < job->news.count && i < BATCH_STEPS; i++) {
        const step taken = job->news.steps[i];
        if ((uint32_t)taken.cell.row >= (uint32_t)grid->rows ||
            (uint32_t)taken.cell.col >= (uint32_t)grid->cols || taken.move > EXPANSION)
            return blame(wrong, "reports an impossible step at %d,%d", taken.cell.row,
                         taken.cell.col);
        if (taken.move == EXPANSION)
            job->observer->expanded(job->observer->context, taken.cell);
        else
            job->observer->entered(job->observer->context, taken.cell, (mb_move)taken.move);
    }
    return true;
}

static bool hear_child(errand *job, double timeout, reply *result) {
    double waited = 0; /* a slow reader of the trace is not the solver's fault */
    do {
        const int64_t began = now_ns();
        if (child_receive(job->process, &job->news, sizeof job->news, timeout) != CHILD_OK)
            return blame(&result->wrong, "%s", job->process->fate);
        waited += 1e-9 * (double)(now_ns() - began);
        if (job->news.count == BATCH_STEPS && waited > timeout)
            return blame(&result->wrong, "gave no answer in %g s", timeout);
        if (!replay_steps(job, &result->wrong))
            return false;
    } while (job->news.count == BATCH_STEPS);
    const size_t bytes = array_bytes(job->algorithm->kind, &job->news);
    result->copy = bytes ? allocate(bytes, 1) : NULL;
    result->answer = job->news.answer;
    result->answer.moves = result->copy;
    result->answer.limbs = result->copy;
    return child_receive(job->process, result->copy, bytes, timeout) == CHILD_OK ||
           blame(&result->wrong, "gives an answer whose array cannot be read");
}

bool get_reply(const catalog_entry *solver, const question *asked, const mb_observer *observer,
               double timeout, reply *result) {
    *result = (reply){0};
    child process;
    errand job = {solver->algorithm, asked, observer, &process, {0}};
    if (solver->plugin) {
        if (!child_start(&process, answer_in_child, &job))
            return false;
        const bool has_answered = hear_child(&job, timeout, result);
        child_stop(&process);
        if (!has_answered)
            return true;
    } else {
        job.news.status = ask(&job, observer, result);
        if (job.news.status == MB_NO_MEMORY)
            out_of_memory();
        if (job.news.status == MB_INVALID && job.algorithm->traits & MB_OPEN_SQUARE)
            return failure("%s counts only from corner to corner of an open square; use catalan",
                           job.algorithm->name);
    }
    result->is_sound = inspect_answer(asked, job.algorithm->kind, job.news.status, &result->answer,
                                      &result->found, &result->wrong);
    return true;
}

void free_reply(reply *result) {
    if (result->state_owner)
        result->state_owner->release(result->state);
    free(result->copy);
    *result = (reply){0};
}
