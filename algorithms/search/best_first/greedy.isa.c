/* Greedy best-first search: always expands the waiting cell that looks nearest to the goal, and of
 * equals the newest. Its paths need not be shortest.
 *
 * The estimate is a small whole number, so the open list is a bucket for each value. A cell is
 * labelled when first seen, with a cost of 0, and never again; an expanded cell's node is used
 * again. */
#include "registry/isa.h"
#include "search/best_first/buckets.h"
#include "search/best_first/labels.h"
#include "search/costs.h"
#include "search/pool.h"

typedef struct {
    spot at;
    uint32_t link; /* in its bucket, or among the spare nodes */
} node;

typedef struct {
    move_set allowed;
    uint32_t straight, diagonal; /* the estimate's prices */
    labels board;
    buckets open;
    node *nodes;
    size_t capacity;
    uint32_t used, spare;
} greedy_search;

static size_t estimate(const greedy_search *search, mb_cell from, mb_cell goal) {
    return open_distance(from, goal, search->straight, search->diagonal);
}

static void release(void *state) {
    greedy_search *search = state;
    mb_labels_destroy(&search->board);
    mb_block_destroy(search->open.tops);
    free(search->nodes);
    free(search);
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    if (moves != 4 && moves != 8)
        return MB_INVALID;
    greedy_search *search = calloc(1, sizeof *search);
    if (!search)
        return MB_NO_MEMORY;
    search->allowed = moves == 8 ? ALL_MOVES : STRAIGHT_MOVES;
    search->straight = moves == 8 ? 5 : 1;
    search->diagonal = moves == 8 ? 7 : 2;
    const size_t farthest = estimate(search, (mb_cell){0, 0}, (mb_cell){grid->rows, grid->cols});
    if (!mb_labels_create(grid, &search->board) || !buckets_create(&search->open, farthest)) {
        release(search);
        return MB_NO_MEMORY;
    }
    *state = search;
    return MB_OK;
}

/* Labels a cell and makes it wait. False if memory ran out. */
SPECIALISED bool enter(greedy_search *search, spot at, unsigned move, mb_cell goal) {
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
    buckets_add(&search->open, estimate(search, cell_of(at), goal), number, &entered->link);
    set_label(&search->board, index_of(&search->board.map, at), label_of(0, move));
    return true;
}

static inline spot take(greedy_search *search, uint32_t *top) {
    const uint32_t number = *top;
    node *const taken = &search->nodes[number];
    *top = taken->link;
    taken->link = search->spare;
    search->spare = number;
    return taken->at;
}

/* The legal moves that lead to a cell not yet seen. */
static inline move_set fresh_moves(const greedy_search *search, spot at) {
    const labels *const board = &search->board;
    const size_t index = index_of(&board->map, at);
    move_set unseen = 0;
    for (int move = MB_SE; move >= MB_N; move--)
        unseen = 2 * unseen + is_unseen(board, (ptrdiff_t)index + board->steps[move]);
    return unseen & board->map.legal[index] & search->allowed;
}

SPECIALISED mb_status explore(greedy_search *search, mb_cell start, mb_cell goal,
                              const mb_observer *observer, uint64_t *expanded) {
    if (!enter(search, spot_of(start), MB_N, goal))
        return MB_NO_MEMORY;
    for (uint32_t *top; (top = buckets_lowest(&search->open, SIZE_MAX));) {
        const spot here = take(search, top);
        if (here == spot_of(goal))
            return MB_OK;
        ++*expanded;
        if (observer)
            observer->expanded(observer->context, cell_of(here));
        for (move_set moves = fresh_moves(search, here); moves; moves &= moves - 1) {
            const unsigned move = first_move(moves);
            const spot to = here + spot_step(move);
            if (!enter(search, to, move, goal))
                return MB_NO_MEMORY;
            if (observer)
                observer->entered(observer->context, cell_of(to), (mb_move)move);
        }
    }
    return MB_NO_PATH;
}

SPECIALISED mb_status solve(greedy_search *state, mb_cell start, mb_cell goal,
                            const mb_observer *observer, mb_answer *answer) {
    if (!ends_are_free(state->board.grid, start, goal))
        return MB_NO_PATH;
    greedy_search search = *state; /* a local copy stays in registers */
    search.used = search.spare = 0;
    buckets_restart(&search.open, estimate(&search, start, goal));
    uint64_t expanded = 0;
    const mb_status status = explore(&search, start, goal, observer, &expanded);
    *state = search;
    if (status == MB_OK)
        mb_labels_trace(&state->board, start, goal, answer);
    mb_labels_forget(&state->board, 0);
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
    .traits = MB_MOVES_4 | MB_MOVES_8,
    .prepare = prepare,
    .query = query,
    .release = release,
    .watch = watch,
};
