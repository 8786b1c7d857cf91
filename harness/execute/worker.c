#include "execute/worker.h"

#include "execute/serve.h"
#include "system/memory.h"
#include "system/scratch.h"
#include "text/values.h"

#include <ctype.h>
#include <malloc.h>
#include <math.h>
#include <string.h>
#include <sys/param.h>

static size_t result_size(const worker_options *options) {
    return sizeof(worker_output) + options->most_queries * sizeof(query_result);
}

void start_worker(worker *self, const solver *solvers, size_t count, worker_options options) {
    *self = (worker){.options = options, .output = shared_allocate(result_size(&options))};
    self->output->facts.index_bytes = NAN;
    if (solvers->origin != ORIGIN_BUILT_IN)
        self->scratch = make_scratch_folder();
    if (options.returns_memory)
        malloc_trim(0); /* or the solver would reuse resident pages, and seem to need no memory */
    child_start(&self->process, serve,
                &(worker_setup){solvers, count, options, self->output, self->scratch});
    self->process.echoes = options.echoes;
    await_batches(self);
}

void stop_worker(worker *self) {
    child_stop(&self->process);
    shared_free(self->output, result_size(&self->options));
    remove_scratch_folder(self->scratch);
    *self = (worker){0};
}

void load_queries(worker *self, const query_set *set) {
    if (!is_sound(self))
        return;
    self->output->answered = 0;
    send_query_set(&self->process, set);
}

void send_batches(worker *self, const batch *batches, size_t count) {
    if (!is_sound(self))
        return;
    send_message(&self->process, MESSAGE_BATCHES, count);
    child_send(&self->process, batches, count * sizeof *batches);
}

static child_outcome take_events(worker *self, size_t count) {
    const mb_observer *observer = self->options.observer;
    search_event events[MOST_EVENTS];
    const child_outcome outcome = child_receive(&self->process, events, count * sizeof *events);
    for (const search_event *event = events; outcome == CHILD_OK && event < events + count; event++)
        if (event->move == CELL_EXPANDED)
            observer->expanded(observer->context, event->cell);
        else
            observer->entered(observer->context, event->cell, (mb_move)event->move);
    return outcome;
}

static child_outcome take_answer(worker *self, size_t size) {
    const child_outcome outcome = child_receive(&self->process, &self->answer, sizeof self->answer);
    void *array = KEPT_ARRAY(size, 1);
    self->answer.limbs = array;
    self->answer.moves = array;
    self->answer.waypoints = array;
    self->answer.field = array;
    return outcome == CHILD_OK ? child_receive(&self->process, array, size) : outcome;
}

static void note_ending(worker *self, child_outcome outcome) {
    worker_state *result = &self->output->state;
    if (result->status != RAN_OK)
        return;
    result->status = outcome == CHILD_TIMED_OUT ? RAN_TIMEOUT : RAN_CRASHED;
    const char *unfinished = printable_text(result->unfinished);
    if (*unfinished)
        (void)blame(&result->cause, "%s after the half line \"%s\"", self->process.fate,
                    unfinished);
    else
        (void)blame(&result->cause, "%s%s", self->process.fate,
                    result->is_preparing ? " while preparing" : "");
}

/* A failure that the worker has recorded is followed by its exit, and by the last of its output. */
bool await_batches(worker *self) {
    for (message reply = {MESSAGE_EVENTS, 0};
         self->process.pid > 0 && reply.type != MESSAGE_DONE;) {
        child_outcome outcome = child_receive(&self->process, &reply, sizeof reply);
        if (outcome == CHILD_OK && reply.type == MESSAGE_EVENTS)
            outcome = take_events(self, reply.count);
        else if (outcome == CHILD_OK && reply.type == MESSAGE_ANSWER)
            outcome = take_answer(self, reply.count);
        if (outcome != CHILD_OK)
            note_ending(self, outcome);
    }
    return is_sound(self);
}

bool run_batch(worker *self, batch one) {
    send_batches(self, &one, 1);
    return await_batches(self);
}

void send_checked_set(worker *self, size_t solver_place, const query_set *set) {
    const batch all = {
        .count = set->count, .solver = solver_place, .is_watched = self->options.observer != NULL};
    load_queries(self, set);
    send_batches(self, &all, 1);
}

void answer_once(worker *self, const solver *one, const query_set *set, worker_options options) {
    options.most_queries = set->count;
    start_worker(self, one, 1, options);
    send_checked_set(self, 0, set);
    await_batches(self);
}

void reject_answer(worker *self, size_t index, const fault *wrong) {
    child_stop(&self->process);
    self->output->state.status = RAN_WRONG;
    self->output->state.cause = *wrong;
    self->output->state.shows_in_answer = false;
    self->output->state.step = self->output->answered = index;
}

void skip_worker(worker *self, const char *cause) {
    worker_state *state = &self->output->state;
    child_stop(&self->process);
    state->status = RAN_SKIPPED;
    snprintf(state->cause.text, sizeof state->cause.text, "%s", cause);
}

const char *last_line_printed(const worker *self) {
    const char *start = "";
    for (const char *next = self->process.printed; *next; next += strspn(next, "\r\n")) {
        start = isspace((unsigned char)*next) && *start ? start : next;
        next += strcspn(next, "\r\n");
    }
    const char *line = format_text("%.*s", (int)MIN(strcspn(start, "\r\n"), 200), start);
    return printable_text(line);
}
