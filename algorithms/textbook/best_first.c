/* Dijkstra's search and A*: a binary heap of cells ordered by g + h, the cost so far plus an
 * estimate of the rest. Dijkstra's estimate is 0. A*'s is the distance over open ground at the
 * map's least cost, and among equals it takes the cell nearest the goal. A cell whose cost improves
 * is pushed again, and its older entry is ignored when it comes up.
 *
 * A distance field is Dijkstra's search backwards from all the goals at once, run until the heap is
 * empty. */
#include "textbook/board.h"

#include "grid/terrain.h"
#include "memory/block.h"
#include "search/exact_cost.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    exact_cost estimate; /* g + h */
    int32_t nearness, cell;
} entry;

typedef struct {
    board *map;
    move_lengths lengths;
    mb_cost_tree terrain; /* h charges its least cost for a cell; zeroed for Dijkstra's search */
    double *field;        /* NULL in a search for a path */
    exact_cost *costs;    /* g, for reached cells */
    entry *heap;
    size_t count, capacity;
} best_first;

/* Estimates are whole numbers, so adding 1 breaks only ties. */
static bool comes_before(const entry *a, const entry *b) {
    return a->estimate < b->estimate + (a->nearness < b->nearness);
}

static bool push(best_first *self, entry item) {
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

static entry pop(best_first *self) {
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

/* The distance is Manhattan for 4 moves and octile for 8. */
static entry entry_for(const best_first *self, mb_cell at, mb_cell goal) {
    const int32_t cell = board_index(self->map, at);
    if (self->terrain.range.least == 0)
        return (entry){self->costs[cell], 0, cell};
    const int32_t down = abs(goal.row - at.row), across = abs(goal.col - at.col);
    const int32_t diagonal = self->map->moves == 4 ? 0 : down < across ? down : across;
    const uint64_t distance = (uint64_t)(down + across - 2 * diagonal) * self->lengths.straight +
                              (uint64_t)diagonal * self->lengths.diagonal;
    return (entry){self->costs[cell] + (exact_cost)distance * self->terrain.range.least,
                   down + across, cell};
}

/* Searching backwards, each move stands for its opposite, which enters the cell that it leaves. */
static bool relax_neighbours(best_first *self, mb_cell at, mb_cell goal, bool is_backwards,
                             const mb_observer *observer) {
    board *map = self->map;
    const int32_t cell = board_index(map, at);
    for (mb_move move = MB_N; (int)move < map->moves; move++) {
        const int32_t next = cell + map->offsets[move];
        if (map->marks[next] == MARK_WALL || board_cuts_corner(map, cell, move))
            continue;
        const mb_cell to = mb_step(at, move), entered = is_backwards ? at : to;
        const uint64_t step =
            length_of(self->lengths, move) * mb_cell_cost(map->grid, entered.row, entered.col);
        const exact_cost through = self->costs[cell] + step;
        if (map->marks[next] != MARK_UNSEEN && through >= self->costs[next])
            continue;
        self->costs[next] = through;
        board_enter(map, next, move, observer);
        if (!push(self, entry_for(self, to, goal)))
            return false;
    }
    return true;
}

static mb_status trace_back(const board *map, mb_cell start, int32_t goal, mb_answer *answer) {
    mb_board_trace_back(map, goal, answer);
    if (map->grid->costs)
        answer->cost = mb_path_cost(map->grid, start, answer->moves, answer->length);
    return MB_OK;
}

static mb_status search(void *state, mb_cell start, mb_cell goal, const mb_observer *observer,
                        mb_answer *answer) {
    best_first *self = state;
    board *map = self->map;
    if (!mb_board_begin(map, start, goal))
        return MB_NO_PATH;
    self->count = 0;
    self->costs[board_index(map, start)] = 0;
    if (!push(self, entry_for(self, start, goal)))
        return MB_NO_MEMORY;
    while (self->count > 0) {
        const entry best = pop(self);
        if (best.cell == board_index(map, goal))
            return trace_back(map, start, best.cell, answer);
        const mb_cell at = board_cell(map, best.cell);
        if (best.estimate > entry_for(self, at, goal).estimate)
            continue;
        board_expand(map, best.cell, observer, answer);
        if (!relax_neighbours(self, at, goal, false, observer))
            return MB_NO_MEMORY;
    }
    return MB_NO_PATH;
}

DEFINE_QUERY_AND_WATCH(search, ((best_first *)state)->map)

static mb_status spread(best_first *self, const mb_cell *goals, size_t goal_count,
                        mb_answer *answer) {
    board *map = self->map;
    const size_t cols = (size_t)map->grid->cols;
    for (size_t i = 0; i < (size_t)map->grid->rows * cols; i++)
        self->field[i] = INFINITY;
    self->count = 0;
    for (size_t i = 0; i < goal_count; i++) {
        const int32_t cell = board_index(map, goals[i]);
        if (map->marks[cell] != MARK_UNSEEN)
            continue;
        mb_board_begin(map, goals[i], goals[i]);
        self->costs[cell] = 0;
        if (!push(self, (entry){.cell = cell}))
            return MB_NO_MEMORY;
    }
    while (self->count > 0) {
        const entry best = pop(self);
        if (best.estimate > self->costs[best.cell])
            continue;
        const mb_cell at = board_cell(map, best.cell);
        self->field[(size_t)at.row * cols + (size_t)at.col] =
            (double)best.estimate / (double)self->lengths.straight;
        board_expand(map, best.cell, NULL, answer);
        if (!relax_neighbours(self, at, at, true, NULL))
            return MB_NO_MEMORY;
    }
    answer->field = self->field;
    return MB_OK;
}

__attribute__((flatten)) static mb_status fill(void *state, const mb_cell *goals, size_t goal_count,
                                               mb_answer *answer) {
    best_first *self = state;
    const mb_status status = spread(self, goals, goal_count, answer);
    mb_board_clear(self->map);
    return status;
}

static mb_status update(void *state, mb_cell first, mb_cell last) {
    best_first *self = state;
    if (self->terrain.grid)
        mb_cost_tree_update(&self->terrain, first, last);
    return mb_board_update(self->map, first, last);
}

static void release(void *state) {
    best_first *self = state;
    mb_board_release(self->map);
    mb_block_destroy(self->costs);
    mb_block_destroy(self->field);
    mb_cost_tree_destroy(&self->terrain);
    free(self->heap);
    free(self);
}

typedef enum { DIJKSTRA, ASTAR, FIELD } method;

static mb_status prepare(const mb_grid *grid, int moves, method wanted, void **state) {
    void *map;
    const mb_status status = mb_board_prepare(grid, moves, &map);
    if (status != MB_OK)
        return status;
    best_first *self = calloc(1, sizeof *self);
    if (!self) {
        mb_board_release(map);
        return MB_NO_MEMORY;
    }
    const size_t rows = (size_t)grid->rows, cols = (size_t)grid->cols;
    self->map = map;
    self->lengths = exact_lengths(grid->diagonal);
    self->costs = mb_block_create((rows + 2) * (cols + 2), sizeof *self->costs);
    self->field = wanted == FIELD ? mb_block_create(rows * cols, sizeof *self->field) : NULL;
    if (!self->costs || (wanted == FIELD && !self->field) ||
        (wanted == ASTAR && !mb_cost_tree_create(grid, &self->terrain))) {
        release(self);
        return MB_NO_MEMORY;
    }
    *state = self;
    return MB_OK;
}

static mb_status prepare_dijkstra(const mb_grid *grid, int moves, void **state) {
    return prepare(grid, moves, DIJKSTRA, state);
}

static mb_status prepare_astar(const mb_grid *grid, int moves, void **state) {
    return prepare(grid, moves, ASTAR, state);
}

static mb_status prepare_field(const mb_grid *grid, int moves, void **state) {
    return prepare(grid, moves, FIELD, state);
}

const mb_algorithm mb_dijkstra_textbook = {
    .name = "dijkstra-textbook",
    .summary = "Dijkstra's search with a binary heap",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_OPTIMAL | MB_COSTS | MB_ANY_DIAGONAL,
    .prepare = prepare_dijkstra,
    .query = query,
    .release = release,
    .watch = watch,
    .corner_rules = EVERY_CORNER_RULE,
    .update = update,
};

const mb_algorithm mb_astar_textbook = {
    .name = "astar-textbook",
    .summary = "A* with a binary heap",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_OPTIMAL | MB_COSTS | MB_ANY_DIAGONAL,
    .prepare = prepare_astar,
    .query = query,
    .release = release,
    .watch = watch,
    .corner_rules = EVERY_CORNER_RULE,
    .update = update,
};

const mb_algorithm mb_field_textbook = {
    .name = "field-textbook",
    .summary = "Every cell's cost to the nearest goal, by Dijkstra's search with a binary heap",
    .kind = MB_FIELD,
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_COSTS | MB_ANY_DIAGONAL,
    .prepare = prepare_field,
    .release = release,
    .corner_rules = EVERY_CORNER_RULE,
    .update = update,
    .fill = fill,
};
