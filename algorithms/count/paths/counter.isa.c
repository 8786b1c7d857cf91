/* Chooses the method for a count, and offers the three kinds to the registry. */
#include "count/paths/counter.h"

#include "count/answer.h"
#include "count/paths/monotone.h"

/* binomial(66, 33) < MB_MAX_MODULUS, so up to here the quicker count modulo that is exact. */
enum { WORD_MOVES = 66 };

static mb_status count_monotone(mb_counter *counter, mpz_t count, const mb_region *region) {
    const mb_count_options options = counter->options;
    if (options.modulus || region->height + region->width <= WORD_MOVES)
        return MB_PER_ISA(mb_monotone_modulo)(
            count, region, options.modulus ? options.modulus : MB_MAX_MODULUS, &counter->monotone);
    return MB_PER_ISA(mb_monotone_exact)(count, region, options.two_threads, &counter->monotone);
}

mb_status MB_PER_ISA(mb_counter_run)(mb_counter *counter, mpz_t count, mb_kind kind, mb_cell start,
                                     mb_cell goal, uint64_t *expanded) {
    const mb_grid *grid = counter->grid;
    mpz_set_ui(count, 0);
    if (!mb_is_free(grid, start.row, start.col) || !mb_is_free(grid, goal.row, goal.col) ||
        (kind != MB_COUNT_SHORTEST && (goal.row < start.row || goal.col < start.col)))
        return MB_OK;

    /* Where there is a path that never steps away from the goal, those are the shortest paths. */
    const mb_region region =
        region_between(grid, start, goal, kind == MB_COUNT_CATALAN ? BELOW_LINE : ANYWHERE);
    if (MB_PER_ISA(mb_monotone_exists)(&region, expanded))
        return count_monotone(counter, count, &region);
    if (kind != MB_COUNT_SHORTEST)
        return MB_OK;
    return mb_shortest_count(count, grid, start, goal, counter->options.modulus, &counter->shortest,
                             expanded);
}

typedef struct {
    mb_counter counter;
    mpz_t count;
} entry_state;

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    if (moves != 4)
        return MB_INVALID;
    entry_state *entry = *state = calloc(1, sizeof *entry);
    if (!entry)
        return MB_NO_MEMORY;
    entry->counter.grid = grid;
    mpz_init(entry->count);
    return MB_OK;
}

static void release(void *state) {
    entry_state *entry = state;
    counter_release(&entry->counter);
    mpz_clear(entry->count);
    free(entry);
}

static mb_status query(entry_state *entry, mb_kind kind, mb_cell start, mb_cell goal,
                       mb_answer *answer) {
    const mb_status status = MB_PER_ISA(mb_counter_run)(&entry->counter, entry->count, kind, start,
                                                        goal, &answer->expanded);
    answer_with_count(answer, entry->count);
    return status;
}

static mb_status query_catalan(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    return query(state, MB_COUNT_CATALAN, start, goal, answer);
}

static mb_status query_monotone(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    return query(state, MB_COUNT_MONOTONE, start, goal, answer);
}

static mb_status query_shortest(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    return query(state, MB_COUNT_SHORTEST, start, goal, answer);
}

const mb_algorithm MB_PER_ISA(mb_catalan) = {
    .name = "catalan",
    .summary = "Paths of S and E moves that never pass above the line to the goal",
    .kind = MB_COUNT_CATALAN,
    .traits = MB_MOVES_4,
    .textbook = "catalan-textbook",
    .prepare = prepare,
    .query = query_catalan,
    .release = release};

const mb_algorithm MB_PER_ISA(mb_count_monotone) = {.name = "count-monotone",
                                                    .summary = "Paths of S and E moves",
                                                    .kind = MB_COUNT_MONOTONE,
                                                    .traits = MB_MOVES_4,
                                                    .prepare = prepare,
                                                    .query = query_monotone,
                                                    .release = release};

const mb_algorithm MB_PER_ISA(mb_count_shortest) = {.name = "count-shortest",
                                                    .summary = "Shortest paths",
                                                    .kind = MB_COUNT_SHORTEST,
                                                    .traits = MB_MOVES_4,
                                                    .prepare = prepare,
                                                    .query = query_shortest,
                                                    .release = release};
