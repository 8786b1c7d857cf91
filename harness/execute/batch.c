#include "execute/batch.h"

#include "execute/count_total.h"
#include "execute/relay.h"
#include "system/digest.h"
#include "system/footprint.h"
#include "workload/variants.h"

#include <math.h>
#include <unistd.h>

/* The parent looks for a hang only now and then, so it misses a short overrun. It would have seen
 * a long one, which therefore means that the whole program was suspended. */
static bool is_overrun(elapsed_time elapsed, double timeout) {
    return timeout > 0 && elapsed.wall_ns > 1e9 * timeout &&
           elapsed.wall_ns < 1e9 * (timeout + 0.25);
}

/* For any status but an answer's. */
static _Noreturn void give_up_with(const worker_context *self, const loaded_solver *loaded,
                                   mb_status status) {
    if (loaded->external)
        give_up(self, loaded->external->status, "%s", loaded->external->wrong.text);
    if (status == MB_NO_MEMORY)
        give_up(self, ROW_CRASHED, "ran out of memory");
    if (status == MB_TOO_LARGE)
        give_up(self, ROW_SKIPPED, "refuses the map, which is past its size limit%s%.200s",
                loaded->algorithm->limit ? ": " : "",
                loaded->algorithm->limit ? loaded->algorithm->limit : "");
    give_up(self, self->result->is_preparing ? ROW_CRASHED : ROW_WRONG, "fails%s with '%s'",
            self->result->is_preparing ? " to prepare" : "", mb_status_text(status));
}

/* A program's own reading leaves out the pipe. It holds other programs' turns, though, so the
 * harness's is taken where that is less. The two clocks may run a little apart. */
static double time_taken(const worker_context *self, const loaded_solver *loaded,
                         elapsed_time elapsed) {
    const double took_ns = loaded->external ? loaded->external->took_ns : NAN;
    if (took_ns > 1.001 * elapsed.wall_ns)
        give_up(self, ROW_WRONG,
                "says 'took %.0f' for work that was over in %.0f ns; read a monotonic clock, in "
                "nanoseconds, just before and after that work",
                took_ns, elapsed.wall_ns);
    return fmax(fmin(took_ns, elapsed.own_ns), 1);
}

void release_map(const worker_context *self, loaded_solver *loaded, size_t map) {
    prepared_map *held = &loaded->maps[map];
    child_beat(self->process);
    if (held->is_prepared)
        loaded->algorithm->release(held->state);
    if (held->shift > 0)
        mb_grid_destroy(&held->grid);
    *held = (prepared_map){0};
}

/* False if a shifted map is past the limits, which is no fault of the solver's. */
static bool prepare_map(const worker_context *self, loaded_solver *loaded, size_t map,
                        int32_t shift, batch_result *done) {
    const mb_algorithm *algorithm = loaded->algorithm;
    const mb_grid *original = &self->set.maps[map];
    prepared_map *held = &loaded->maps[map];
    release_map(self, loaded, map);
    if (shift > 0 && !mb_size_is_valid(original->rows + shift, original->cols + shift))
        return false;
    held->shift = shift;
    held->lent = held->grid = shift > 0 ? shifted_map(original, algorithm, shift) : *original;
    held->lent.costs = algorithm->traits & MB_COSTS ? held->grid.costs : NULL;

    const double timeout = algorithm->traits & MB_PREPROCESSES ? self->options->prepare_timeout
                                                               : self->options->timeout;
    self->process->pulse->timeout = timeout;
    self->result->is_preparing = true;
    start_stopwatch(&loaded->watch);
    const mb_status status =
        loaded->external
            ? prepare_external(loaded->external, &held->lent, self->set.moves, &held->state)
            : algorithm->prepare(&held->lent, self->set.moves, &held->state);
    const elapsed_time elapsed = stop_stopwatch(&loaded->watch);
    if (status != MB_OK && (status != MB_TOO_LARGE || shift == 0))
        give_up_with(self, loaded, status);
    if (is_overrun(elapsed, timeout))
        give_up(self, ROW_TIMEOUT, "did not finish preparing in %g s", timeout);
    child_beat(self->process);
    self->process->pulse->timeout = self->options->timeout;
    self->result->is_preparing = false;
    if (status != MB_OK)
        return false;
    held->is_prepared = true;
    done->preparations++;
    done->prepare_ns += time_taken(self, loaded, elapsed);
    if (loaded->external && !isnan(loaded->external->took_ns))
        self->result->start_ns = 0;
    const size_t index_bytes = algorithm->index_bytes ? algorithm->index_bytes(held->state) : 0;
    if (index_bytes > 0 && shift == 0)
        self->result->index_bytes = fmax(self->result->index_bytes, (double)index_bytes);
    return true;
}

/* Shortest paths on a plain map have equally many moves, since √2 is irrational. On terrain only
 * their costs agree. */
static uint64_t checksum_of(const mb_algorithm *algorithm, const mb_grid *lent, mb_status status,
                            const mb_answer *answer) {
    if (algorithm->kind != MB_SEARCH)
        return answer->limb_count && answer->limbs ? answer->limbs[0] : 0;
    const uint64_t size = lent->costs ? (uint64_t)llround(answer->cost) : answer->length;
    return status != MB_OK ? 0 : algorithm->traits & MB_OPTIMAL ? 1 + size : 1;
}

/* False, with the cause in the result, for an answer that is wrong by itself. */
static bool check_answer(const worker_context *self, loaded_solver *loaded, query asked,
                         mb_status status, const mb_answer *answer) {
    const mb_algorithm *algorithm = loaded->algorithm;
    const prepared_map *held = &loaded->maps[asked.map];
    worker_result *result = self->result;
    answer_summary *summary = &result->queries[result->query].summary;
    const bool has_path = algorithm->kind == MB_SEARCH && status == MB_OK;
    if (self->options->keeps_answer)
        relay_answer(self, algorithm->kind, status, *answer);
    if (!inspect_answer(&held->grid, self->set.moves, asked, algorithm->kind, status, answer,
                        summary, &result->cause) ||
        (has_path && !loaded->external &&
         !states_its_cost(algorithm, answer, summary, &result->cause)))
        return false;
    if (algorithm->kind != MB_SEARCH && held->shift == 0)
        add_count(loaded->total, answer);
    result->answered = result->query + 1;
    return true;
}

static bool ask(const worker_context *self, loaded_solver *loaded, batch asked, size_t index,
                batch_result *done) {
    const mb_algorithm *algorithm = loaded->algorithm;
    const query one = shifted_query(self->set.queries[index], algorithm, asked.shift);
    const prepared_map *held = &loaded->maps[one.map];
    mb_answer answer = {0};
    self->result->query = index;
    child_beat(self->process);
    start_stopwatch(&loaded->watch);
    const mb_status status = asked.is_watched
                                 ? relay_steps(self, loaded, &one, &answer)
                                 : algorithm->query(held->state, one.start, one.goal, &answer);
    const elapsed_time elapsed = stop_stopwatch(&loaded->watch);
    if (status != MB_OK && (status != MB_NO_PATH || algorithm->kind != MB_SEARCH))
        give_up_with(self, loaded, status);
    if (!asked.is_watched && is_overrun(elapsed, self->options->timeout))
        give_up(self, ROW_TIMEOUT, "gave no answer in %g s", self->options->timeout);
    const double time_ns = time_taken(self, loaded, elapsed);
    done->query_ns += time_ns;
    done->checksum += checksum_of(algorithm, &held->lent, status, &answer);
    self->result->times_itself = loaded->external && !isnan(loaded->external->took_ns);
    if (asked.mode != BATCH_CHECKED)
        return true;
    self->result->queries[index].time_ns = time_ns;
    return check_answer(self, loaded, one, status, &answer);
}

/* The queries are on one map, which is prepared. A solver that alters the map is blamed for that,
 * and not for the answers that follow from it. */
static void ask_all(const worker_context *self, loaded_solver *loaded, batch asked,
                    batch_result *done) {
    const size_t map = self->set.queries[asked.first].map;
    bool is_right = true;
    for (size_t i = asked.first; is_right && i < asked.first + asked.count; i++)
        is_right = ask(self, loaded, asked, i, done);
    if (asked.mode == BATCH_CHECKED &&
        digest_map(DIGEST_START, &self->set.maps[map]) != self->digests[map]) {
        self->result->answered = asked.first;
        give_up(self, ROW_WRONG, "alters the maze");
    }
    self->result->shows_in_answer = !is_right;
    if (!is_right) {
        const fault cause = self->result->cause;
        give_up(self, ROW_WRONG, "%s", cause.text);
    }
}

batch_result answer_batch(const worker_context *self, loaded_solver *loaded, batch asked) {
    batch_result done = {0};
    const pid_t measured = loaded->external ? loaded->external->program.pid : getpid();
    const footprint before = asked.measures_memory ? read_footprint(measured) : (footprint){0};
    const size_t end = asked.first + asked.count;
    self->result->shift = asked.shift;
    for (batch part = asked; part.first < end && !done.was_refused; part.first += part.count) {
        const size_t map = self->set.queries[self->result->query = part.first].map;
        const prepared_map *held = &loaded->maps[map];
        part.count = 1;
        while (part.first + part.count < end &&
               self->set.queries[part.first + part.count].map == map)
            part.count++;
        done.was_refused = !(held->is_prepared && held->shift == asked.shift) &&
                           !prepare_map(self, loaded, map, asked.shift, &done);
        if (asked.mode != BATCH_PREPARE && !done.was_refused)
            ask_all(self, loaded, part, &done);
        if (!asked.keeps_states)
            release_map(self, loaded, map);
    }
    if (asked.measures_memory)
        done.peak_bytes = peak_growth(before, read_footprint(measured));
    if (asked.mode == BATCH_CHECKED && loaded->algorithm->kind != MB_SEARCH && asked.shift == 0)
        write_count(loaded->total, self->result->count, sizeof self->result->count);
    return done;
}
