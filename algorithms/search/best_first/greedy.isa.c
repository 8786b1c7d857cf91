/* Greedy best-first search: always expands the waiting cell that looks nearest to the goal, and of
 * equals the newest (J. E. Doran and D. Michie, "Experiments with the Graph Traverser Program",
 * Proc. R. Soc. A 294, 1966). Its paths need not be shortest. Terrain does not steer it, but its
 * answer gives the path's true cost.
 *
 * The estimate is a small whole number, so the open list is a bucket for each value:
 *
 *     estimate   0   1   2   3   4
 *     top        -   -   c   -   b -> a        c is next; b came after a
 *
 * A cell is labelled when first seen, with a cost of 0, and never again; an expanded cell's node is
 * used again. */
#include "registry/isa.h"
#include "search/best_first/buckets.h"
#include "search/best_first/labels.h"
#include "search/costs.h"
#include "search/pool.h"

typedef struct {
    packed_cell at;
    uint32_t link; /* in its bucket, or among the spare nodes */
} node;

typedef struct {
    int moves;
    uint32_t straight, diagonal; /* each move's length in the estimate: fifths, with 8 moves */
    label_map labels;
    buckets open;
    node *nodes;
    size_t capacity;
    uint32_t used, spare;
} greedy_search;

static size_t estimate(const greedy_search *search, mb_cell from, mb_cell goal) {
    return open_distance(from, goal, search->straight, search->diagonal);
}

static uint32_t diagonal_in_fifths(mb_diagonal diagonal) {
    const move_lengths lengths = exact_lengths(diagonal);
    return (uint32_t)((5 * lengths.diagonal + lengths.straight / 2) / lengths.straight);
}

static void release(void *state) {
    greedy_search *search = state;
    mb_labels_destroy(&search->labels);
    mb_block_destroy(search->open.tops);
    free(search->nodes);
    free(search);
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    if (!rule_is_valid(grid, moves))
        return MB_INVALID;
    greedy_search *search = calloc(1, sizeof *search);
    if (!search)
        return MB_NO_MEMORY;
    search->moves = moves;
    search->straight = moves == 8 ? 5 : 1;
    search->diagonal = moves == 8 ? diagonal_in_fifths(grid->diagonal) : 2;
    const size_t farthest = estimate(search, (mb_cell){0, 0}, (mb_cell){grid->rows, grid->cols});
    if (!mb_labels_create(grid, moves, &search->labels) ||
        !buckets_create(&search->open, farthest)) {
        release(search);
        return MB_NO_MEMORY;
    }
    *state = search;
    return MB_OK;
}

static mb_status update(void *state, mb_cell first, mb_cell last) {
    const greedy_search *search = state;
    mb_neighbours_update(&search->labels.map, search->labels.grid, first, last);
    return MB_OK;
}

/* Labels a cell and makes it wait. False if memory ran out. */
SPECIALISED bool enter(greedy_search *search, packed_cell at, unsigned move, mb_cell goal) {
    uint32_t number = search->spare;
    if (number) {
        search->spare = search->nodes[number].link;
    } else {
        number = ++search->used;
        node *nodes = pool_reserve(search->nodes, sizeof *nodes, &search->capacity, number + 1);
        if (!nodes)
            return false;
        search->nodes = nodes;
    }
    node *const entered = &search->nodes[number];
    entered->at = at;
    buckets_add(&search->open, estimate(search, unpack_cell(at), goal), number, &entered->link);
    set_label(&search->labels, index_of(&search->labels.map, at), label_of(0, move));
    return true;
}

static inline packed_cell take(greedy_search *search, uint32_t *top) {
    const uint32_t number = *top;
    node *const taken = &search->nodes[number];
    *top = taken->link;
    taken->link = search->spare;
    search->spare = number;
    return taken->at;
}

/* The legal moves that lead to a cell not yet seen. */
static inline move_set fresh_moves(const greedy_search *search, packed_cell at) {
    const label_map *const labels = &search->labels;
    const ptrdiff_t index = (ptrdiff_t)index_of(&labels->map, at);
    move_set unseen = 0;
    if (search->moves == 8)
        for (int move = MB_SE; move >= MB_NW; move--)
            unseen = 2 * unseen + is_unseen(labels, index + labels->steps[move]);
    for (int move = MB_E; move >= MB_N; move--)
        unseen = 2 * unseen + is_unseen(labels, index + labels->steps[move]);
    return unseen & labels->map.legal[index];
}

SPECIALISED mb_status explore(greedy_search *search, mb_cell start, mb_cell goal,
                              const mb_observer *observer, uint64_t *expanded) {
    if (!enter(search, pack_cell(start), MB_N, goal))
        return MB_NO_MEMORY;
    for (uint32_t *top; (top = buckets_lowest(&search->open, SIZE_MAX));) {
        const packed_cell here = take(search, top);
        if (here == pack_cell(goal))
            return MB_OK;
        ++*expanded;
        if (observer)
            observer->expanded(observer->context, unpack_cell(here));
        for (move_set moves = fresh_moves(search, here); moves; moves &= moves - 1) {
            const unsigned move = first_move(moves);
            const packed_cell to = here + packed_step(move);
            if (!enter(search, to, move, goal))
                return MB_NO_MEMORY;
            if (observer)
                observer->entered(observer->context, unpack_cell(to), (mb_move)move);
        }
    }
    return MB_NO_PATH;
}

SPECIALISED mb_status solve(greedy_search *state, mb_cell start, mb_cell goal,
                            const mb_observer *observer, mb_answer *answer) {
    if (!ends_are_free(state->labels.grid, start, goal))
        return MB_NO_PATH;
    greedy_search search = *state; /* a local copy stays in registers */
    search.used = search.spare = 0;
    buckets_restart(&search.open, estimate(&search, start, goal));
    uint64_t expanded = 0;
    const mb_status status = explore(&search, start, goal, observer, &expanded);
    *state = search;
    if (status == MB_OK)
        mb_labels_trace(&state->labels, start, goal, answer);
    mb_labels_forget(&state->labels, 0);
    answer->expanded = expanded;
    return status;
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    return solve(state, start, goal, NULL, answer);
}

static mb_status watch(void *state, mb_cell start, mb_cell goal, const mb_observer *observer,
                       mb_answer *answer) {
    return solve(state, start, goal, observer, answer);
}

const mb_algorithm MB_PER_ISA(mb_greedy) = {
    .name = "greedy",
    .summary = "Greedy best-first search, on the estimate alone",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_COSTS | MB_ANY_DIAGONAL,
    .prepare = prepare,
    .query = query,
    .release = release,
    .watch = watch,
    .corner_rules = EVERY_CORNER_RULE,
    .update = update,
};
