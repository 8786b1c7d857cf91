/* A*: a binary heap ordered by g + h, and among equals by nearness to the goal. A cell whose cost
 * improves is pushed again, and its older entry is ignored when it comes up. */
#include "textbook/board.h"

#include "memory/block.h"

#include <stdlib.h>

/* straight + diagonal·√2, kept as two integers so that no rounding can misjudge a path. */
typedef struct {
    int32_t straight, diagonal;
} cost;

typedef struct {
    cost estimate; /* g + h */
    int32_t nearness, cell;
} entry;

typedef struct {
    board *map;
    cost *costs; /* g, for reached cells */
    entry *heap;
    size_t count, capacity;
} astar;

/* Has the sign of a - b. As x·|x| keeps order, s + d·√2 has the sign of s·|s| + 2·d·|d|. */
static int64_t compare(cost a, cost b) {
    const int64_t straight = a.straight - b.straight, diagonal = a.diagonal - b.diagonal;
    return straight * llabs(straight) + 2 * diagonal * llabs(diagonal);
}

static bool comes_before(const entry *a, const entry *b) {
    const int64_t order = compare(a->estimate, b->estimate);
    return order < 0 || (order == 0 && a->nearness < b->nearness);
}

static bool push(astar *self, entry item) {
    if (self->count == self->capacity) {
        entry *larger = reallocarray(self->heap, 2 * self->capacity + 16, sizeof *larger);
        if (!larger)
            return false;
        self->heap = larger;
        self->capacity = 2 * self->capacity + 16;
    }
    size_t hole = self->count++;
    for (; hole > 0 && comes_before(&item, &self->heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        self->heap[hole] = self->heap[(hole - 1) / 2];
    self->heap[hole] = item;
    return true;
}

static entry pop(astar *self) {
    entry *heap = self->heap;
    const entry best = heap[0], last = heap[--self->count];
    size_t hole = 0;
    for (size_t child = 1; child < self->count; hole = child, child = 2 * hole + 1) {
        if (child + 1 < self->count && comes_before(&heap[child + 1], &heap[child]))
            child++;
        if (!comes_before(&heap[child], &last))
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = last;
    return best;
}

/* The heuristic is the Manhattan distance for 4 moves and the octile distance for 8. */
static entry entry_for(const astar *self, mb_cell at, mb_cell goal) {
    const int32_t cell = board_index(self->map, at);
    const int32_t down = abs(goal.row - at.row), across = abs(goal.col - at.col);
    const int32_t diagonal = self->map->moves == 4 ? 0 : down < across ? down : across;
    const cost so_far = self->costs[cell];
    return (entry){{so_far.straight + down + across - 2 * diagonal, so_far.diagonal + diagonal},
                   down + across,
                   cell};
}

static bool relax_neighbours(astar *self, mb_cell at, mb_cell goal, const mb_observer *observer) {
    board *map = self->map;
    const int32_t cell = board_index(map, at);
    for (mb_move move = MB_N; (int)move < map->moves; move++) {
        const int32_t next = cell + map->offsets[move];
        if (map->marks[next] == MARK_WALL || board_cuts_corner(map, cell, move))
            continue;
        const cost through = {self->costs[cell].straight + (move < MB_NW),
                              self->costs[cell].diagonal + (move >= MB_NW)};
        if (map->marks[next] != MARK_UNSEEN && compare(through, self->costs[next]) >= 0)
            continue;
        self->costs[next] = through;
        board_enter(map, next, move, observer);
        if (!push(self, entry_for(self, mb_step(at, move), goal)))
            return false;
    }
    return true;
}

static mb_status search(void *state, mb_cell start, mb_cell goal, const mb_observer *observer,
                        mb_answer *answer) {
    astar *self = state;
    board *map = self->map;
    if (!mb_board_begin(map, start, goal))
        return MB_NO_PATH;
    self->count = 0;
    self->costs[board_index(map, start)] = (cost){0, 0};
    if (!push(self, entry_for(self, start, goal)))
        return MB_NO_MEMORY;
    while (self->count > 0) {
        const entry best = pop(self);
        if (best.cell == board_index(map, goal))
            return mb_board_trace_back(map, best.cell, answer);
        const mb_cell at = board_cell(map, best.cell);
        if (compare(best.estimate, entry_for(self, at, goal).estimate) > 0)
            continue;
        board_expand(map, best.cell, observer, answer);
        if (!relax_neighbours(self, at, goal, observer))
            return MB_NO_MEMORY;
    }
    return MB_NO_PATH;
}

UNWATCHED(query, search)

static void release(void *state) {
    astar *self = state;
    if (self->map)
        mb_board_release(self->map);
    mb_block_destroy(self->costs);
    free(self->heap);
    free(self);
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    astar *self = calloc(1, sizeof *self);
    if (!self)
        return MB_NO_MEMORY;
    void *map = NULL;
    const mb_status status = mb_board_prepare(grid, moves, &map);
    self->map = map;
    self->costs =
        mb_block_create(((size_t)grid->rows + 2) * ((size_t)grid->cols + 2), sizeof *self->costs);
    if (status != MB_OK || !self->costs) {
        release(self);
        return MB_NO_MEMORY;
    }
    *state = self;
    return MB_OK;
}

const mb_algorithm mb_astar_textbook = {
    .name = "astar-textbook",
    .summary = "A* with a binary heap",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_OPTIMAL,
    .prepare = prepare,
    .query = query,
    .release = release,
    .watch = search,
};
