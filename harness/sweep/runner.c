#include "sweep/runner.h"

#include <malloc.h>

static size_t logbook_size(const course *laid) {
    return sizeof(logbook) + laid->query_count * sizeof(finding);
}

static void await_report(runner *self) {
    char done;
    const child_outcome outcome = child_receive(&self->process, &done, 1, self->timeout);
    if (outcome != CHILD_OK) {
        self->log->status = outcome == CHILD_TIMED_OUT ? ROW_TIMEOUT : ROW_CRASHED;
        snprintf(self->log->cause.text, sizeof self->log->cause.text, "%s", self->process.fate);
    }
    if (!runner_is_sound(self))
        child_stop(&self->process);
}

bool runner_open(runner *self, const mb_algorithm *algorithm, const course *laid, double timeout) {
    *self = (runner){algorithm, laid, timeout, {0}, shared_allocate(logbook_size(laid))};
    malloc_trim(0); /* or the solver would reuse resident pages, and seem to need no memory */
    if (!child_start(&self->process, run_laps, self))
        return false;
    await_report(self);
    return true;
}

/* If the order cannot be sent, the wait finds out why. */
void runner_time_pass(runner *self) {
    child_send(&self->process, "", 1);
    await_report(self);
}

void runner_close(runner *self) {
    child_stop(&self->process);
    if (self->log)
        shared_free(self->log, logbook_size(self->laid));
    *self = (runner){0};
}
