#include "timing/timer.h"

#include "system/clock.h"
#include "system/memory.h"
#include "timing/warm_up.h"
#include "workload/variants.h"

#include <math.h>
#include <stdlib.h>

enum {
    FEWEST_READINGS = 4, /* of a workload, unless they would take longer than the next */
    LONGEST_SECONDS = 10,
    MEASURED_QUERIES = 100
};

/* A user's solver may pause now and then, as a collector does. It gets the time to show that. */
#define USERS_SECONDS 0.2

/* Rows of wall cost some solvers time, so a map grows by an eighth at most. */
static int32_t most_shift(const timer *self) {
    return self->timed.algorithm->traits & MB_OPEN_SQUARE ? 0 : self->set->maps->rows / 8;
}

void give_set(timer *self, const query_set *set, bool is_only_set) {
    free(self->total_ns);
    free(self->edit_ns);
    self->set = set;
    self->is_only_set = is_only_set;
    self->total_ns = allocate(set->count, sizeof *self->total_ns);
    self->edit_ns = allocate(set->count, sizeof *self->edit_ns);
    self->set_passes = 0;
    self->spent_ns = 0;
    self->was_refused = false;
}

/* The process of a workload with several sets holds its total count, and so is never replaced. */
bool wants_pass(const timer *self, pass_budget budget) {
    const double seconds = 1e-9 * (double)self->spent_ns;
    const bool has_too_few = self->is_only_set && seconds < LONGEST_SECONDS &&
                             self->set_passes * self->set->count < FEWEST_READINGS;
    if (self->timed.origin != ORIGIN_BUILT_IN && self->is_only_set)
        budget.seconds = fmax(budget.seconds, USERS_SECONDS);
    return is_sound(&self->process) && !self->was_refused && self->set_passes <= budget.most &&
           (self->is_only_set || self->shift < most_shift(self)) &&
           (has_too_few || seconds < budget.seconds);
}

static bool add_result(timer *self, const batch_result *done) {
    self->was_refused |= done->was_refused;
    self->prepare_ns += done->prepare_ns;
    self->preparations += done->preparations;
    return is_sound(&self->process) && !self->was_refused;
}

/* The two go in one request, so that the worker does not idle between them. */
static bool ask_after_lead_in(timer *self, batch warming, size_t first, size_t count) {
    const batch both[] = {lead_in(warming, self->warm_ns),
                          {.first = first, .count = count, .shift = self->shift}};
    send_batches(&self->process, both, COUNT_OF(both));
    await_batches(&self->process);
    return add_result(self, &self->process.output->batches[1]);
}

/* The map for warming up is shifted like the timed one, so that both states lie in the same memory.
 * Otherwise the first shifted pass would pay for page faults that only the harness has caused. */
static void time_online_solver(timer *self) {
    const batch warming = {self->set->count, self->warm_up_count, .mode = BATCH_UNCHECKED,
                           .shift = self->shift};
    if (self->warm_ns == 0)
        self->warm_ns = warm_up(&self->process, warming, self->timed.origin);
    ask_after_lead_in(self, warming, 0, self->set->count);
}

/* Each index is new to the caches, and is warmed up by itself. Preprocessing is too slow to do
 * again for its memory, so that is measured here. */
static void time_preprocessing_search(timer *self) {
    const size_t share = self->warm_up_count / self->set->map_count;
    batch warming = {self->set->count, share, .mode = BATCH_PREPARE, .shift = self->shift,
                     .keeps_states = true};
    for (size_t first = 0, end; first < self->set->count; first = end, warming.first += share) {
        end = end_of_map(self->set, first);
        batch preparing = warming;
        preparing.first = first;
        preparing.count = 1;
        preparing.mode = BATCH_PREPARE;
        preparing.measures_memory = self->preparations == 0;
        run_batch(&self->process, preparing);
        if (preparing.measures_memory)
            self->peak_bytes = self->process.output->batches->peak_bytes;
        if (!add_result(self, self->process.output->batches))
            return;
        warming.mode = BATCH_UNCHECKED;
        self->warm_ns = warm_up(&self->process, warming,
                                self->warm_ns == 0 ? self->timed.origin : ORIGIN_BUILT_IN);
        if (!ask_after_lead_in(self, warming, first, end - first))
            return;
    }
}

void run_pass(timer *self) {
    const int64_t began = now_ns();
    self->shift = self->set_passes > 0 && self->shift < most_shift(self) ? self->shift + 1 : 0;
    if (!self->process.output || (self->set_passes > 0 && self->shift == 0)) {
        stop_worker(&self->process);
        self->warm_ns = 0;
        self->options.returns_memory = preprocesses(&self->timed);
        start_worker(&self->process, &self->timed, 1, self->options);
    }
    if (self->shift == 0) {
        query_set all = with_warm_up(self->set, self->timed.algorithm);
        self->warm_up_count = all.count - self->set->count;
        load_queries(&self->process, &all);
        clear_query_set(&all);
    }
    self->process.output->answered = 0;
    (has_lasting_index(self->timed.algorithm, self->set) ? time_preprocessing_search
                                                         : time_online_solver)(self);
    self->spent_ns += now_ns() - began;
    if (!is_sound(&self->process) || self->was_refused)
        return;
    timed_pass pass = {self->set->count, 0};
    for (size_t i = 0; i < self->set->count; i++) {
        self->total_ns[i] += self->process.output->answers[i].time_ns;
        self->edit_ns[i] += self->process.output->answers[i].edit_ns;
        pass.elapsed_ns += self->process.output->answers[i].time_ns;
    }
    APPEND(self->passes, self->pass_count, pass);
    self->set_passes++;
}

double preparation_ns(const timer *self, size_t maps) {
    return self->prepare_ns / (double)self->preparations +
           self->process.output->facts.start_ns / (double)maps;
}

/* Gives the first query on the map that took longest, if that is the slowest of all sets so far. */
static bool find_slowest_map(timer *self, size_t *first_query) {
    bool is_found = false;
    for (size_t first = 0, end; first < self->set->count; first = end) {
        end = end_of_map(self->set, first);
        double map_ns = 0;
        for (size_t i = first; i < end; i++)
            map_ns += query_time_ns(self, i);
        if (map_ns >= self->slowest_map_ns) {
            self->slowest_map_ns = map_ns;
            *first_query = first;
            is_found = true;
        }
    }
    return is_found;
}

/* Not any map will do: on one whose start is walled in, a solver touches next to nothing. Nor will
 * the timed worker: it keeps what is freed, and its huge pages would count untouched memory. */
void measure_memory(timer *self) {
    size_t first = 0;
    if (has_lasting_index(self->timed.algorithm, self->set) || !find_slowest_map(self, &first))
        return;
    worker_options options = self->options;
    options.returns_memory = options.uses_small_pages = true;
    worker other = {0};
    start_worker(&other, &self->timed, 1, options);
    query_set some = {.rule = self->set->rule};
    add_even_choice(&some, self->set, first, MEASURED_QUERIES);
    load_queries(&other, &some);
    const batch measured = {.count = some.count,
                            .mode = BATCH_UNCHECKED,
                            .keeps_states = true,
                            .measures_memory = true};
    clear_query_set(&some);
    self->peak_bytes = run_batch(&other, measured) ? other.output->batches->peak_bytes : NAN;
    stop_worker(&other);
}

/* The pipes, and the program's parsing and printing, are all that a path of one move takes. */
void measure_pipe(timer *self) {
    self->pipe_ns = NAN;
    if (self->timed.origin != ORIGIN_EXTERNAL || self->process.output->facts.times_itself)
        return;
    worker other = {0};
    start_worker(&other, &self->timed, 1, self->options);
    query_set tiny = {.rule = self->set->rule};
    add_map(&tiny, open_square(2));
    for (size_t i = 0; i < MEASURED_QUERIES; i++)
        add_query(&tiny, (mb_cell){0, 0}, (mb_cell){0, 1});
    load_queries(&other, &tiny);
    clear_query_set(&tiny);
    const batch all = {.count = MEASURED_QUERIES, .mode = BATCH_UNCHECKED, .keeps_states = true};
    const double pipe_ns = warm_up(&other, all, ORIGIN_EXTERNAL);
    if (is_sound(&other))
        self->pipe_ns = pipe_ns;
    stop_worker(&other);
}

query_set failing_queries(const timer *self) {
    const worker_state *result = &self->process.output->state;
    query_set all = with_warm_up(self->set, self->timed.algorithm);
    query_set failing = copy_history(&all, result->step < all.count ? result->step : 0);
    clear_query_set(&all);
    shift_set(&failing, self->timed.algorithm, result->shift);
    return failing;
}

void close_timer(timer *self) {
    stop_worker(&self->process);
    free(self->total_ns);
    free(self->edit_ns);
    free(self->passes);
}
