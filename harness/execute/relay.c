#include "execute/relay.h"

#include "system/clock.h"
#include "system/failure.h"

#include <unistd.h>

void end_worker(const worker_context *self, run_status status) {
    self->output->state.status = status;
    fflush(stdout);
    _exit(EXIT_NO);
}

typedef struct {
    const worker_context *owner;
    const mb_grid *map;
    int64_t began_cpu_ns;
    size_t count;
    search_event events[MOST_EVENTS];
} event_buffer;

/* An endless search keeps its parent busy, so the timeout is kept here: in CPU time, since a slow
 * reader of the events is not the solver's fault. */
static void flush_events(event_buffer *buffer) {
    const worker_context *self = buffer->owner;
    const double timeout = self->options->timeout;
    const int64_t spent_ns = read_clock_ns(CLOCK_PROCESS_CPUTIME_ID) - buffer->began_cpu_ns;
    if (timeout > 0 && (double)spent_ns > 1e9 * timeout)
        give_up(self, RAN_TIMEOUT, "gave no answer in %g s", timeout);
    send_message(self->process, MESSAGE_EVENTS, buffer->count);
    child_send(self->process, buffer->events, buffer->count * sizeof *buffer->events);
    buffer->count = 0;
}

static void add_event(event_buffer *buffer, mb_cell cell, unsigned move, bool is_known) {
    if (!is_known || (uint32_t)cell.row >= (uint32_t)buffer->map->rows ||
        (uint32_t)cell.col >= (uint32_t)buffer->map->cols)
        give_up(buffer->owner, RAN_WRONG, "reports an impossible step at %d,%d", cell.row,
                cell.col);
    buffer->events[buffer->count++] = (search_event){cell, move};
    if (buffer->count == MOST_EVENTS)
        flush_events(buffer);
}

static void add_expansion(void *buffer, mb_cell cell) {
    add_event(buffer, cell, CELL_EXPANDED, true);
}

static void add_entry(void *buffer, mb_cell cell, mb_move move) {
    add_event(buffer, cell, move, (unsigned)move <= MB_SE);
}

void relay_search(const worker_context *self, void *state, given_answer *given) {
    event_buffer buffer = {
        .owner = self, .map = given->map, .began_cpu_ns = read_clock_ns(CLOCK_PROCESS_CPUTIME_ID)};
    const mb_observer observer = {add_expansion, add_entry, &buffer};
    given->status = given->algorithm->watch(state, given->asked.start, given->asked.goal, &observer,
                                            &given->answer);
    flush_events(&buffer);
}

void relay_answer(const worker_context *self, const given_answer *given) {
    mb_answer answer = given->answer;
    answer_array array = kind_for(given->algorithm, given->rule)->array(given);
    if (given->status != MB_OK || array.size == 0)
        array.size = answer.length = answer.limb_count = answer.waypoint_count = 0;
    send_message(self->process, MESSAGE_ANSWER, array.size);
    child_send(self->process, &answer, sizeof answer);
    child_send(self->process, array.bytes, array.size);
}
