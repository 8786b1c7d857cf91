/* Inside a runner's process: the checked first lap, and the timed passes. */
#include "sweep/runner.h"

#include "system/clock.h"
#include "system/footprint.h"
#include "system/memory.h"

#include <gmp.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHORTEST_PASS_NS = 500000, /* thousands of times the cost of reading the clock */
    MOST_EXACT_DIGITS = 100
};

/* A maze's state, and the last answer that it gave. */
typedef struct {
    void *state;
    mb_answer answer;
    size_t query;
} slot;

typedef struct {
    child *process;
    const mb_algorithm *algorithm;
    const course *laid;
    logbook *log;
    slot *slots;
    uint64_t *signatures; /* of each query's checked answer */
} laps;

/* Cheap enough to compare inside the timer. */
static uint64_t sign(mb_status status, const mb_answer *answer) {
    uint64_t cost_bits;
    memcpy(&cost_bits, &answer->cost, sizeof cost_bits);
    return status + 4 * (answer->length + answer->limb_count) + (answer->expanded << 32) +
           cost_bits;
}

static inline slot *take_up(const laps *self, size_t query) {
    slot *held = &self->slots[self->laid->queries[query].grid - self->laid->mazes];
    self->log->query = held->query = query;
    held->answer = (mb_answer){0};
    child_beat(self->process);
    return held;
}

static bool give_up(logbook *log, row_status status, const char *cause) {
    log->status = status;
    return blame(&log->cause, "%s", cause);
}

static bool prepare_maze(const laps *self, const question *asked, slot *held) {
    const int64_t began = now_ns();
    const mb_status status = self->algorithm->prepare(asked->grid, asked->moves, &held->state);
    self->log->prepare_ns += (double)(now_ns() - began) / (double)self->laid->maze_count;
    child_beat(self->process);
    return status == MB_OK ||
           give_up(self->log, ROW_CRASHED,
                   status == MB_NO_MEMORY ? "ran out of memory" : "refused to prepare the maze");
}

static bool ask_and_inspect(const laps *self, size_t query, slot *held) {
    const question *asked = &self->laid->queries[query];
    logbook *log = self->log;
    const mb_status status =
        self->algorithm->query(held->state, asked->start, asked->goal, &held->answer);
    self->signatures[query] = sign(status, &held->answer);
    if (status == MB_NO_MEMORY)
        return give_up(log, ROW_CRASHED, "ran out of memory");
    if (!inspect_answer(asked, self->algorithm->kind, status, &held->answer, &log->findings[query],
                        &log->cause))
        log->status = ROW_WRONG;
    return log->status == ROW_OK;
}

static void write_count(logbook *log, const mpz_t total) {
    OWNED char *digits = allocate(mpz_sizeinbase(total, 10) + 2, 1);
    const size_t length = strlen(mpz_get_str(digits, 10, total));
    if (length <= MOST_EXACT_DIGITS)
        snprintf(log->count, sizeof log->count, "%s", digits);
    else
        snprintf(log->count, sizeof log->count, "%zu digits (%lu mod %lu)", length,
                 mpz_fdiv_ui(total, COUNT_PRIME), (unsigned long)COUNT_PRIME);
}

/* Memory is measured on the first maze, while it is the only one. */
static bool run_checked_lap(const laps *self) {
    const course *laid = self->laid;
    const size_t queries_a_maze = laid->query_count / laid->maze_count;
    const double resident_before = resident_bytes();
    mpz_t total, view;
    mpz_init(total);
    for (size_t query = 0; query < laid->query_count; query++) {
        slot *held = take_up(self, query);
        if ((query % queries_a_maze == 0 && !prepare_maze(self, &laid->queries[query], held)) ||
            !ask_and_inspect(self, query, held))
            return false;
        if (query + 1 == queries_a_maze)
            self->log->peak_bytes = fmax(0, resident_bytes() - resident_before) + returned_bytes();
        if (self->algorithm->kind != MB_SEARCH && held->answer.limb_count > 0)
            mpz_add(total, total,
                    mpz_roinit_n(view, held->answer.limbs, (mp_size_t)held->answer.limb_count));
    }
    if (self->algorithm->kind != MB_SEARCH)
        write_count(self->log, total);
    mpz_clear(total);
    return true;
}

static bool answers_differently(logbook *log, mb_status status) {
    return status == MB_NO_MEMORY
               ? give_up(log, ROW_CRASHED, "ran out of memory")
               : give_up(log, ROW_WRONG, "answers differently when asked the same again");
}

static bool time_group(const laps *self, size_t group, timed_pass *pass) {
    const course *laid = self->laid;
    const size_t *first = laid->order + group_start(laid, group);
    const size_t *end = laid->order + group_start(laid, group + 1);
    const int64_t began = now_ns();
    for (uint64_t left = pass->repeats; left > 0; left--)
        for (const size_t *query = first; query < end; query++) {
            const question *asked = &laid->queries[*query];
            slot *held = take_up(self, *query);
            const mb_status status =
                self->algorithm->query(held->state, asked->start, asked->goal, &held->answer);
            if (sign(status, &held->answer) != self->signatures[*query])
                return answers_differently(self->log, status);
        }
    pass->group_ns[group] = (uint64_t)(now_ns() - began);
    return true;
}

/* A pass too short to time is thrown away, and it and all later ones get more repeats. */
static bool run_timed_pass(const laps *self) {
    timed_pass *pass = &self->log->last_pass;
    for (;; pass->repeats *= 2) {
        uint64_t elapsed = 0;
        for (size_t group = 0; group < self->laid->group_count; group++) {
            if (!time_group(self, group, pass))
                return false;
            elapsed += pass->group_ns[group];
        }
        if (elapsed >= SHORTEST_PASS_NS)
            return true;
    }
}

/* A signature leaves out the moves themselves, so the answers still at hand are walked again. */
static void inspect_last_answers(const laps *self) {
    logbook *log = self->log;
    for (const slot *held = self->slots; held < self->slots + self->laid->maze_count; held++) {
        const finding *first = &log->findings[log->query = held->query];
        finding again;
        if (first->found &&
            !(inspect_answer(&self->laid->queries[held->query], self->algorithm->kind, MB_OK,
                             &held->answer, &again, &log->cause) &&
              again.fingerprint == first->fingerprint)) {
            answers_differently(log, MB_OK);
            return;
        }
    }
}

static bool report_and_wait(child *process) {
    char order;
    return child_send(process, "", 1) && child_receive(process, &order, 1, 0) == CHILD_OK;
}

/* The process is killed when the sweep is done with it, so nothing is released. */
void run_laps(child *process, void *runner_itself) {
    const runner *owner = runner_itself;
    const course *laid = owner->laid;
    const laps self = {process,
                       owner->algorithm,
                       laid,
                       owner->log,
                       shared_allocate(laid->maze_count * sizeof(slot)),
                       shared_allocate(laid->query_count * sizeof(uint64_t))};
    self.log->last_pass.repeats = 1;
    run_checked_lap(&self);
    for (bool is_first = true; report_and_wait(process); is_first = false)
        if (run_timed_pass(&self) && is_first)
            inspect_last_answers(&self);
}
