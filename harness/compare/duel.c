#include "compare/duel.h"

#include "system/memory.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { CHECKED_BLOCKS = 4, CHECKED_QUERIES = 4 };

/* Short blocks leave the machine little time to change between one build's turn and the other's. */
enum { BLOCK_NS = 100 * 1000, DUEL_NS = 8 * 1000 * 1000, LEAST_PAIRS = 4, MOST_PAIRS = 128 };

bool qualify(const arena *place, const paired_case *of, const mb_algorithm *algorithm,
             fault *wrong) {
    for (int i = 0; i < CHECKED_BLOCKS; i++) {
        block asked;
        draw_block(of, of->entry->kind == MB_SEARCH ? CHECKED_QUERIES : 1, place->random, &asked);
        child_beat(place->self);
        if (!check_block(algorithm, &asked, wrong))
            return false;
    }
    return true;
}

static bool time_pair(const arena *place, const block *asked, const mb_algorithm *const *algorithms,
                      block_pair *pair, fault *wrong) {
    for (side turn = 0; turn < SIDE_COUNT; turn++) {
        const side next = *place->running = turn ^ pair->first;
        child_beat(place->self);
        if (!time_block(algorithms[next], asked, &pair->times[next]))
            return blame(wrong, "returns an error");
    }
    if (pair->times[OLD].answers == pair->times[NEW].answers)
        return true;
    /* Two right answers may differ, if only one of the builds promises shortest paths. */
    for (side suspect = 0; suspect < SIDE_COUNT; suspect++)
        if (!check_block(algorithms[ *place->running = suspect], asked, wrong))
            return false;
    return true;
}

static double elapsed_ns(const block_time *time) {
    return time->working_ns + time->asleep_ns;
}

static double pair_ns(const block_pair *pair) {
    return elapsed_ns(&pair->times[OLD]) + elapsed_ns(&pair->times[NEW]);
}

/* Whoever runs second finds the maze in the cache, so each order has its own median. */
static double median_for_order(const block_pair *pairs, size_t count, side first) {
    OWNED double *logs = NULL;
    size_t found = 0;
    for (const block_pair *pair = pairs; pair < pairs + count; pair++)
        if (pair->first == first)
            APPEND(logs, found, log(pair->times[NEW].working_ns / pair->times[OLD].working_ns));
    return gsl_stats_median(logs, 1, found);
}

/* From totals, because a median would miss a sleep in every hundredth query. */
static double stretch_by_sleep(const block_pair *pairs, size_t count, side which) {
    double working_ns = 0, total_ns = 0;
    for (const block_pair *pair = pairs; pair < pairs + count; pair++) {
        working_ns += pair->times[which].working_ns;
        total_ns += elapsed_ns(&pair->times[which]);
    }
    return total_ns / working_ns;
}

double pairs_log_ratio(const block_pair *pairs, size_t count) {
    return (median_for_order(pairs, count, OLD) + median_for_order(pairs, count, NEW)) / 2 +
           log(stretch_by_sleep(pairs, count, NEW) / stretch_by_sleep(pairs, count, OLD));
}

bool duel(const arena *place, const paired_case *of, const mb_algorithm *const *algorithms,
          duel_result *result, fault *wrong) {
    block asked;
    block_pair pairs[MOST_PAIRS], warm_up = {.first = (side)gsl_rng_uniform_int(place->random, 2)};
    draw_block(of, 1, place->random, &asked);
    if (!time_pair(place, &asked, algorithms, &warm_up, wrong))
        return false;
    double spent_ns[SIDE_COUNT] = {0}, queries = 0, query_ns = pair_ns(&warm_up) / 2;
    size_t count = 0;
    while (count < LEAST_PAIRS || count % 2 ||
           (count < MOST_PAIRS && spent_ns[OLD] + spent_ns[NEW] < DUEL_NS)) {
        block_pair *pair = &pairs[count];
        pair->first = count % 2 ? !pair[-1].first : (side)gsl_rng_uniform_int(place->random, 2);
        draw_block(of, (size_t)fmin(ceil(BLOCK_NS / query_ns), MOST_QUERIES), place->random,
                   &asked);
        if (!time_pair(place, &asked, algorithms, pair, wrong))
            return false;
        for (side each = 0; each < SIDE_COUNT; each++)
            spent_ns[each] += elapsed_ns(&pair->times[each]);
        queries += (double)asked.count;
        query_ns = (spent_ns[OLD] + spent_ns[NEW]) / 2 / queries;
        count++;
    }
    *result = (duel_result){pairs_log_ratio(pairs, count),
                            {spent_ns[OLD] / queries, spent_ns[NEW] / queries}};
    return true;
}
