#include "execute/relay.h"

#include "execute/protocol.h"
#include "system/clock.h"

typedef struct {
    const worker_context *owner;
    const mb_grid *map;
    int64_t began_cpu_ns;
    size_t count;
    search_step steps[MOST_STEPS];
} step_buffer;

/* An endless search keeps its parent busy, so the timeout is kept here: in CPU time, since a slow
 * reader of the steps is not the solver's fault. */
static void flush_steps(step_buffer *buffer) {
    const worker_context *self = buffer->owner;
    const double timeout = self->options->timeout;
    const int64_t spent_ns = read_clock_ns(CLOCK_PROCESS_CPUTIME_ID) - buffer->began_cpu_ns;
    if (timeout > 0 && (double)spent_ns > 1e9 * timeout)
        give_up(self, ROW_TIMEOUT, "gave no answer in %g s", timeout);
    send_message(self->process, MESSAGE_STEPS, buffer->count);
    child_send(self->process, buffer->steps, buffer->count * sizeof *buffer->steps);
    buffer->count = 0;
}

static void add_step(step_buffer *buffer, mb_cell cell, unsigned move, bool is_known) {
    if (!is_known || (uint32_t)cell.row >= (uint32_t)buffer->map->rows ||
        (uint32_t)cell.col >= (uint32_t)buffer->map->cols)
        give_up(buffer->owner, ROW_WRONG, "reports an impossible step at %d,%d", cell.row,
                cell.col);
    buffer->steps[buffer->count++] = (search_step){cell, move};
    if (buffer->count == MOST_STEPS)
        flush_steps(buffer);
}

static void add_expansion(void *buffer, mb_cell cell) {
    add_step(buffer, cell, STEP_EXPANDS, true);
}

static void add_entry(void *buffer, mb_cell cell, mb_move move) {
    add_step(buffer, cell, move, (unsigned)move <= MB_SE);
}

mb_status relay_steps(const worker_context *self, const loaded_solver *loaded, const query *asked,
                      mb_answer *answer) {
    step_buffer buffer = {.owner = self,
                          .map = &self->set.maps[asked->map],
                          .began_cpu_ns = read_clock_ns(CLOCK_PROCESS_CPUTIME_ID)};
    const mb_observer observer = {add_expansion, add_entry, &buffer};
    const mb_status status = loaded->algorithm->watch(loaded->maps[asked->map].state, asked->start,
                                                      asked->goal, &observer, answer);
    flush_steps(&buffer);
    return status;
}

void relay_answer(const worker_context *self, mb_kind kind, mb_status status, mb_answer answer) {
    if (kind != MB_SEARCH || status != MB_OK || !answer.moves || answer.length > INT32_MAX)
        answer.length = 0;
    if (kind == MB_SEARCH || !answer.limbs || answer.limb_count > INT32_MAX)
        answer.limb_count = 0;
    const size_t size = answer.length + answer.limb_count * sizeof *answer.limbs;
    send_message(self->process, MESSAGE_ANSWER, size);
    child_send(self->process, &answer, sizeof answer);
    child_send(self->process, kind == MB_SEARCH ? (const void *)answer.moves : answer.limbs, size);
}
