#include "compare/duel.h"

#include <math.h>

enum { CHECKED_BLOCKS = 4, CHECKED_QUERIES = 4 };

/* Short blocks leave the machine little time to change between one build's turn and the other's. */
enum { BLOCK_NS = 100 * 1000, DUEL_NS = 8 * 1000 * 1000, MOST_STEPS = 64 };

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

/* Times one block on each side, `first` first, and adds the times to `spent_ns`. */
static bool time_pair(const arena *place, const block *asked, const mb_algorithm *const *algorithms,
                      side first, double *spent_ns, fault *wrong) {
    block_time times[SIDE_COUNT];
    for (side turn = 0; turn < SIDE_COUNT; turn++) {
        const side next = *place->running = turn ^ first;
        child_beat(place->self);
        if (!time_block(algorithms[next], asked, &times[next]))
            return blame(wrong, "returns an error");
        spent_ns[next] += times[next].ns;
    }
    if (times[OLD].answers == times[NEW].answers)
        return true;
    /* Neither need be wrong, if only one of the builds promises shortest paths. */
    for (side suspect = 0; suspect < SIDE_COUNT; suspect++)
        if (!check_block(algorithms[ *place->running = suspect], asked, wrong))
            return false;
    return true;
}

static side random_side(const arena *place) {
    return (side)gsl_rng_uniform_int(place->random, SIDE_COUNT);
}

/* Whoever runs second finds the maze in the cache, so every two blocks take both orders. The times
 * are summed, since a median would miss a slowdown in a few of the queries. */
bool duel(const arena *place, const paired_case *of, const mb_algorithm *const *algorithms,
          double *query_ns, fault *wrong) {
    block asked;
    double warm_up_ns[SIDE_COUNT] = {0}, spent_ns[SIDE_COUNT] = {0}, queries = 0;
    draw_block(of, 1, place->random, &asked);
    if (!time_pair(place, &asked, algorithms, random_side(place), warm_up_ns, wrong))
        return false;
    double typical_ns = (warm_up_ns[OLD] + warm_up_ns[NEW]) / 2;
    for (int step = 0; step < MOST_STEPS && spent_ns[OLD] + spent_ns[NEW] < DUEL_NS; step++) {
        const side first = random_side(place);
        const size_t count = (size_t)fmin(ceil(BLOCK_NS / typical_ns), MOST_QUERIES);
        for (side turn = 0; turn < SIDE_COUNT; turn++) {
            draw_block(of, count, place->random, &asked);
            if (!time_pair(place, &asked, algorithms, turn ^ first, spent_ns, wrong))
                return false;
            queries += (double)count;
        }
        typical_ns = (spent_ns[OLD] + spent_ns[NEW]) / 2 / queries;
    }
    for (side each = 0; each < SIDE_COUNT; each++)
        query_ns[each] = spent_ns[each] / queries;
    return true;
}
