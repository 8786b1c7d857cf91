#include "compare/sample.h"

#include "check/checker.h"
#include "system/clock.h"
#include "system/memory.h"
#include "timing/warm_up.h"
#include "workload/variants.h"

#include <math.h>
#include <sys/param.h>

enum {
    /* Short batches leave the machine little time to change between the two builds' turns. */
    BATCH_NS = 100000,
    /* The time of queries that each build gets in a sample. */
    SHORT_SAMPLE_NS = 6000000,
    LONG_SAMPLE_NS = 50000000,
    /* A sample ends early once it has lasted this many times as long as each build was to get, as
     * when preparing takes far longer than the queries. */
    MOST_DURATION = 8,
    MOST_BATCH_QUERIES = 4096
};

/* One map's steps. They are taken in order from a random one, and the first follows the last. Once
 * all have been taken, the map is shifted by one more row, which makes them new again. */
typedef struct {
    size_t first, count;
    size_t start, taken;
} map_steps;

typedef struct {
    const paired_case *of;
    worker_pair *pair;
    bool has_index;       /* a build preprocesses, and no edit undoes that */
    const query_set *set; /* the case's queries, and after them those to warm up on */
    map_steps *maps;
    size_t map; /* the one in hand */

    double total_ns[SIDE_COUNT], prepare_ns, queries, pairs;
    double unshifted_ns, unshifted_queries; /* of the old build, since a shift can add work */
} sampler;

static void choose_first_steps(sampler *self) {
    const query_set *all = &self->of->queries;
    for (size_t map = 0, first = 0; map < all->map_count; map++, first = end_of_map(all, first)) {
        const size_t count = self->of->times_preparation ? 1 : end_of_map(all, first) - first;
        self->maps[map] = (map_steps){
            .first = first, .count = count, .start = rng_next(&self->pair->random) % count};
    }
}

/* Whether a map keeps its state from one batch to the next. An index takes too long to build for
 * each batch, and edits must pile up in a state as they do in use. */
static bool stays_on_maps(const sampler *self) {
    return self->has_index || self->of->queries.edit_count > 0;
}

/* As a rule each batch is on the next map, with a state that lives for the batch alone, so that
 * both builds get the same memory from the allocator. */
static batch next_batch(sampler *self, size_t size) {
    map_steps *on = &self->maps[self->map];
    const size_t place = (on->start + on->taken) % on->count;
    const size_t left = on->count - on->taken % on->count;
    const size_t count = MIN(size, MIN(left, on->count - place));
    const batch next = {.first = on->first + place,
                        .count = count,
                        .mode = self->of->times_preparation ? BATCH_PREPARE : BATCH_UNCHECKED,
                        .shift = (int32_t)(on->taken / on->count),
                        .keeps_states = stays_on_maps(self) && count < left};
    on->taken += count;
    if (!next.keeps_states)
        self->map = (self->map + 1) % self->of->queries.map_count;
    return next;
}

/* Holds both builds against the oracle, on a batch where their answers differed. Neither need be
 * wrong, if one does not promise shortest paths. The new build goes first, so that it is blamed if
 * both are wrong. With edits, the map's earlier steps are asked too, since they may be the cause.
 */
static void check_batch(sampler *self, batch differing) {
    const size_t earlier =
        differing.first - self->maps[self->set->steps[differing.first].map].first;
    const size_t history =
        self->set->edit_count ? MIN(earlier, MOST_BATCH_QUERIES - differing.count) : 0;
    query_set asked = copy_queries(self->set, differing.first - history, history + differing.count);
    shift_set(&asked, self->of->newer->algorithm, differing.shift);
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
    self->prepare_ns += stays_on_maps(self) ? 0 : done.prepare_ns;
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
    if (!await_batches(&self->pair->process))
        return false;
    const batch_result *done = self->pair->process.output->batches;
    const batch *differing = NULL;
    size_t i = 0;
    for (; i < 2 * pairs && !done[i].was_refused && !done[i + 1].was_refused; i += 2) {
        add_batch(self, batches[i], done[i]);
        add_batch(self, batches[i + 1], done[i + 1]);
        if (!differing && done[i].checksum != done[i + 1].checksum)
            differing = &batches[i];
    }
    if (differing)
        check_batch(self, *differing);
    return i == 2 * pairs && is_sound(&self->pair->process);
}

/* Returns about how long a query takes. Building an index is too slow to need a warm-up. */
static double warm_builds_up(sampler *self) {
    if (self->has_index && self->of->times_preparation)
        return BATCH_NS;
    const size_t timed = self->of->queries.count;
    const size_t share = (self->set->count - timed) / (self->has_index ? self->set->map_count : 1);
    const batch warming = {.first = timed + (self->has_index ? self->map * share : 0),
                           .count = share,
                           .mode = BATCH_UNCHECKED,
                           .keeps_states = self->has_index};
    const bool is_cold_program = is_program(self->of->newer) && !self->pair->is_warm;
    self->pair->is_warm = true;
    return warm_up_in_turns(&self->pair->process, warming, SIDE_COUNT,
                            is_cold_program ? PROGRAM_WARM_UP_NS : NATIVE_WARM_UP_NS);
}

/* Times pairs of batches until each build has had `wanted_ns`. The times are summed, since a median
 * would miss a slowdown in a few of the queries. Batches grow until their queries take as long as
 * preparing for them does, or most of the sample would go into preparing. */
static void time_sample(sampler *self, double wanted_ns) {
    choose_first_steps(self);
    load_queries(&self->pair->process, self->set);
    double query_ns = warm_builds_up(self), batch_ns = BATCH_NS;
    const int64_t began = now_ns();
    for (size_t pairs = self->has_index ? 1 : 2;;) {
        const size_t size = (size_t)fmin(ceil(batch_ns / query_ns), MOST_BATCH_QUERIES);
        if (!time_pairs(self, pairs, size))
            return;
        const double done = fmax(fmin(self->total_ns[0], self->total_ns[1]),
                                 (double)(now_ns() - began) / MOST_DURATION) /
                            wanted_ns;
        if (done >= 1)
            return;
        query_ns = fmax(self->total_ns[0], self->total_ns[1]) / self->queries;
        batch_ns = fmax(BATCH_NS, self->prepare_ns / self->pairs);
        pairs = 2 * (size_t)fmin(ceil(self->pairs * fmin(1 / done - 1, 4) / 2), MOST_BATCHES / 4.0);
    }
}

static solver placed_solver(solver entry, const build *from, size_t round) {
    entry.source = from->placements[round % from->placement_count];
    return entry;
}

/* The solver that is loaded first is a few parts in a thousand slower or faster. Over a long
 * history of commits that would add up, so the order is drawn at random. */
void start_pair(worker_pair *pair, const paired_case *of, const build *builds, size_t round,
                double timeout) {
    *pair = (worker_pair){.random = new_rng((uint64_t)now_ns(), 0)};
    pair->new_place = rng_next(&pair->random) % SIDE_COUNT;
    pair->solvers[pair->new_place] = placed_solver(*of->newer, &builds[NEW], round);
    pair->solvers[!pair->new_place] = placed_solver(*of->older, &builds[OLD], round);
    const worker_options options = {.most_queries = MOST_BATCH_QUERIES,
                                    .timeout = timeout,
                                    .prepare_timeout = PREPROCESSING_SECONDS,
                                    .placement_seed = rng_next(&pair->random)};
    start_worker(&pair->process, pair->solvers, SIDE_COUNT, options);
}

paired_sample take_sample(worker_pair *pair, paired_case *of, query_set *kept, bool is_long) {
    const size_t new_place = pair->new_place;
    mb_algorithm either = *of->newer->algorithm;
    either.traits |= pair->solvers[!new_place].algorithm->traits & MB_PREPROCESSES;
    if (kept->count == 0)
        *kept = with_warm_up(&of->queries, &either);
    OWNED map_steps *maps = allocate(of->queries.map_count, sizeof *maps);
    sampler self = {.of = of,
                    .pair = pair,
                    .has_index = has_lasting_index(&either, &of->queries),
                    .maps = maps,
                    .set = kept,
                    .map = rng_next(&pair->random) % of->queries.map_count};
    time_sample(&self, is_long ? LONG_SAMPLE_NS : SHORT_SAMPLE_NS);
    const worker_state *ending = &pair->process.output->state;
    if (is_sound(&pair->process))
        return (paired_sample){.ratio = self.total_ns[new_place] / self.total_ns[!new_place],
                               .old_ns = self.unshifted_ns / self.unshifted_queries};
    blame_side(&of->judged, ending->solver == new_place ? NEW : OLD, ending->cause.text);
    return (paired_sample){.ratio = NAN};
}
