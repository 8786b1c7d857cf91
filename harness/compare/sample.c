#include "compare/sample.h"

#include "check/checker.h"
#include "system/clock.h"
#include "timing/warm_up.h"
#include "workload/variants.h"

#include <math.h>
#include <sys/param.h>

enum {
    /* Short batches leave the machine little time to change between the two builds' turns. */
    BATCH_NS = 100000,
    /* For each build. A program's start costs far more than a sample, and its collector pauses. */
    SHORT_SAMPLE_NS = 6000000,
    SHORT_PROGRAM_SAMPLE_NS = 15000000,
    LONG_SAMPLE_NS = 50000000,
    /* A sample ends early once it has lasted this many times as long as each build was to get, as
     * when preparing takes far longer than the queries. */
    MOST_DURATION = 8,
    MOST_BATCH_QUERIES = 4096
};

typedef struct {
    const paired_case *of;
    worker_pair *pair;
    bool preprocesses;
    const query_set *set; /* the case's queries, and after them those to warm up on */
    /* The queries are gone through map by map from a random one on, and then again with the maps
     * shifted further each time. */
    size_t first_map, maps_done, next_query;
    int32_t shift;

    double total_ns[SIDE_COUNT], prepare_ns, queries, pairs;
    double unshifted_ns, unshifted_queries; /* of the old build, since a shift can add work */
} sampler;

static size_t queries_a_map_of(const sampler *self) {
    return self->of->queries.count / self->of->queries.map_count;
}

static size_t current_map(const sampler *self) {
    return (self->first_map + self->maps_done) % self->of->queries.map_count;
}

/* An online solver gets each batch on the next map, with a state that lives for the batch alone, so
 * that both builds get the same memory from the allocator. A search that preprocesses stays on a
 * map until it has had all its queries. */
static batch next_batch(sampler *self, size_t size) {
    const size_t offered = self->of->times_preparation ? 1 : queries_a_map_of(self);
    const size_t count = MIN(size, offered - self->next_query), maps = self->of->queries.map_count;
    const bool stays = self->preprocesses && self->next_query + count < offered;
    const batch next = {current_map(self) * queries_a_map_of(self) + self->next_query, count,
                        .mode = self->of->times_preparation ? BATCH_PREPARE : BATCH_UNCHECKED,
                        .shift = self->shift, .keeps_states = stays};
    self->maps_done += !stays;
    if (self->preprocesses || self->maps_done % maps == 0)
        self->next_query = (self->next_query + count) % offered;
    self->shift += self->maps_done % maps == 0 && self->next_query == 0;
    return next;
}

/* For a batch whose answers differ. Neither need be wrong, if only one of the builds promises
 * shortest paths. The new build is checked first, so that it is blamed when both are. */
static void check_batch(sampler *self, batch differing) {
    query_set asked = copy_queries(self->set, differing.first, differing.count);
    shift_set(&asked, self->of->entry->algorithm, differing.shift);
    judge referee = {.most_queries = asked.count};
    begin_judging(&referee, &asked);
    for (size_t turn = 0; turn < SIDE_COUNT && is_sound(&self->pair->process); turn++) {
        const size_t suspect = self->pair->new_place ^ turn;
        send_checked_set(&self->pair->process, suspect, &asked);
        await_batches(&self->pair->process);
        judge_or_abandon(&referee, self->pair->solvers[suspect].algorithm, &self->pair->process);
    }
    close_judge(&referee);
    clear_query_set(&asked);
    load_queries(&self->pair->process, self->set);
}

static void add_batch(sampler *self, batch asked, batch_result done) {
    const double time_ns = self->of->times_preparation ? done.prepare_ns : done.query_ns;
    self->total_ns[asked.solver] += time_ns;
    if (asked.solver == self->pair->new_place)
        return;
    self->pairs++;
    self->queries += (double)asked.count;
    self->prepare_ns += self->preprocesses ? 0 : done.prepare_ns;
    self->unshifted_ns += asked.shift ? 0 : time_ns;
    self->unshifted_queries += asked.shift ? 0 : (double)asked.count;
}

/* Whoever runs second finds the map in the cache, so every two pairs take both orders. False once a
 * build fails, or refuses a shifted map. */
static bool time_pairs(sampler *self, size_t pairs, size_t size) {
    batch batches[MOST_BATCHES] = {0};
    for (size_t i = 0, first = 0; i < pairs; i++) {
        first = i % 2 ? !first : rng_next(&self->pair->random) % SIDE_COUNT;
        batches[2 * i] = batches[2 * i + 1] = next_batch(self, size);
        batches[2 * i].solver = first;
        batches[2 * i + 1].solver = !first;
    }
    send_batches(&self->pair->process, batches, 2 * pairs);
    bool is_over = !await_batches(&self->pair->process);
    const batch_result *done = self->pair->process.output->batches;
    const batch *differing = NULL;
    for (size_t i = 0;
         i < 2 * pairs && !(is_over |= done[i].was_refused || done[i + 1].was_refused); i += 2) {
        add_batch(self, batches[i], done[i]);
        add_batch(self, batches[i + 1], done[i + 1]);
        if (!differing && done[i].checksum != done[i + 1].checksum)
            differing = &batches[i];
    }
    if (differing)
        check_batch(self, *differing);
    return !is_over && is_sound(&self->pair->process);
}

/* Returns the time of a query. Timing preprocessing needs no warm process. */
static double warm_builds_up(sampler *self) {
    if (self->preprocesses && self->of->times_preparation)
        return BATCH_NS;
    const size_t timed = self->of->queries.count;
    const size_t share =
        (self->set->count - timed) / (self->preprocesses ? self->set->map_count : 1);
    const batch warming = {timed + (self->preprocesses ? self->first_map * share : 0), share,
                           .mode = BATCH_UNCHECKED, .keeps_states = self->preprocesses};
    const bool is_cold_program = is_program(self->of->entry) && !self->pair->is_warm;
    self->pair->is_warm = true;
    return warm_up_in_turns(&self->pair->process, warming, SIDE_COUNT,
                            is_cold_program ? PROGRAM_WARM_UP_NS : NATIVE_WARM_UP_NS);
}

/* The times are summed, since a median would miss a slowdown in a few of the queries. A batch's
 * queries get at least the time that preparing for them takes. */
static void time_sample(sampler *self, double wanted_ns) {
    load_queries(&self->pair->process, self->set);
    double query_ns = warm_builds_up(self), batch_ns = BATCH_NS;
    const int64_t began = now_ns();
    for (size_t pairs = self->preprocesses ? 1 : 2;;) {
        const size_t size = (size_t)fmin(ceil(batch_ns / query_ns), MOST_BATCH_QUERIES);
        if (!time_pairs(self, pairs, size))
            return;
        const double done = fmax(fmin(self->total_ns[0], self->total_ns[1]),
                                 (double)(now_ns() - began) / MOST_DURATION) /
                            wanted_ns;
        if (done >= 1)
            return;
        query_ns = self->total_ns[!self->pair->new_place] / self->queries;
        batch_ns = fmax(BATCH_NS, self->prepare_ns / self->pairs);
        pairs = 2 * (size_t)fmin(ceil(self->pairs * fmin(1 / done - 1, 4) / 2), MOST_BATCHES / 4.0);
    }
}

/* The solver that is loaded first is a few parts in a thousand slower or faster. Over a long
 * history of commits that would add up, so the order is drawn at random. */
void start_pair(worker_pair *pair, const solver *solvers, double timeout) {
    *pair = (worker_pair){.random = new_rng((uint64_t)now_ns(), 0)};
    pair->new_place = rng_next(&pair->random) % SIDE_COUNT;
    pair->solvers[pair->new_place] = solvers[NEW];
    pair->solvers[!pair->new_place] = solvers[OLD];
    const worker_options options = {.most_queries = MOST_BATCH_QUERIES,
                                    .timeout = timeout,
                                    .prepare_timeout = PREPROCESSING_SECONDS,
                                    .placement_seed = rng_next(&pair->random)};
    start_worker(&pair->process, pair->solvers, SIDE_COUNT, options);
}

paired_sample take_sample(worker_pair *pair, const paired_case *of, query_set *kept, bool is_long) {
    const size_t new_place = pair->new_place;
    mb_algorithm either = *of->entry->algorithm;
    either.traits |= pair->solvers[!new_place].algorithm->traits & MB_PREPROCESSES;
    if (kept->count == 0)
        *kept = with_warm_up(&of->queries, &either);
    sampler self = {.of = of,
                    .pair = pair,
                    .preprocesses = either.traits & MB_PREPROCESSES,
                    .set = kept,
                    .first_map = rng_next(&pair->random) % of->queries.map_count};
    time_sample(&self, is_long                 ? LONG_SAMPLE_NS
                       : is_program(of->entry) ? SHORT_PROGRAM_SAMPLE_NS
                       : SHORT_SAMPLE_NS);

    const worker_state *ending = &pair->process.output->state;
    return (paired_sample){is_long,
                           !is_sound(&pair->process),
                           ending->solver == new_place ? NEW : OLD,
                           ending->cause,
                           self.total_ns[new_place] / self.total_ns[!new_place],
                           self.unshifted_ns / self.unshifted_queries};
}
