/* One sound A* and one sound counter, with a switch for each kind of bug that `check` must catch.
 * They are named after the bug. */
#include <mazebench/plugin.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define SEARCH_BUGS(BUG)                                                                           \
    BUG(sound, MB_MOVES_4 | MB_MOVES_8)                                                            \
    BUG(cuts_corners, MB_MOVES_8)                                                                  \
    BUG(overestimates, MB_MOVES_8)                                                                 \
    BUG(closes_on_push, MB_MOVES_8)                                                                \
    BUG(cheap_diagonals, MB_MOVES_8)                                                               \
    BUG(misses_forced_turns, MB_MOVES_8)                                                           \
    BUG(wrong_stride, MB_MOVES_4)                                                                  \
    BUG(swaps_axes, MB_MOVES_4)                                                                    \
    BUG(skips_border, MB_MOVES_4)                                                                  \
    BUG(fails_equal_ends, MB_MOVES_4)                                                              \
    BUG(leaves_walls, MB_MOVES_4)                                                                  \
    BUG(enters_walls, MB_MOVES_4)                                                                  \
    BUG(always_finds, MB_MOVES_4)                                                                  \
    BUG(stale_state, MB_MOVES_4)                                                                   \
    BUG(stale_static, MB_MOVES_4)                                                                  \
    BUG(lingers, MB_MOVES_4)                                                                       \
    BUG(adds_up_expanded, MB_MOVES_4)                                                              \
    BUG(stamps_8_bits, MB_MOVES_4)                                                                 \
    BUG(costs_16_bits, MB_MOVES_4)                                                                 \
    BUG(shallow_stack, MB_MOVES_4)                                                                 \
    BUG(sound_on_terrain, MB_MOVES_4 | MB_MOVES_8 | MB_COSTS)                                      \
    BUG(diagonal_1_4, MB_MOVES_8)                                                                  \
    BUG(diagonal_1_41, MB_MOVES_8)                                                                 \
    BUG(diagonal_1_4142, MB_MOVES_8)                                                               \
    BUG(diagonal_1_415, MB_MOVES_8)                                                                \
    BUG(adds_floats, MB_MOVES_8)                                                                   \
    BUG(compares_loosely, MB_MOVES_8 | MB_COSTS)                                                   \
    BUG(inflates_estimate, MB_MOVES_8)                                                             \
    BUG(squeezes_past, MB_MOVES_8)                                                                 \
    BUG(stops_on_sight, MB_MOVES_8 | MB_COSTS)                                                     \
    BUG(wraps_rows, MB_MOVES_4)                                                                    \
    BUG(small_open_list, MB_MOVES_4)                                                               \
    BUG(small_infinity, MB_MOVES_4)                                                                \
    BUG(stays_near_ends, MB_MOVES_4)                                                               \
    BUG(keys_collide, MB_MOVES_4)                                                                  \
    BUG(columns_16_bits, MB_MOVES_4)                                                               \
    BUG(swaps_moves, MB_MOVES_4)                                                                   \
    BUG(charges_cell_left, MB_MOVES_8 | MB_COSTS)                                                  \
    BUG(costs_8_bits, MB_MOVES_4 | MB_COSTS)                                                       \
    BUG(sums_32_bits, MB_MOVES_4 | MB_COSTS)                                                       \
    BUG(caps_at_200_000, MB_MOVES_4)                                                               \
    BUG(caps_at_4_million, MB_MOVES_4)                                                             \
    BUG(searches_a_window, MB_MOVES_4)                                                             \
    BUG(half_a_path_buffer, MB_MOVES_8)                                                            \
    BUG(rounds_keys, MB_MOVES_4 | MB_COSTS)                                                        \
    BUG(keys_32_bits, MB_MOVES_4 | MB_MOVES_8 | MB_COSTS)                                          \
    BUG(global_grid, MB_MOVES_4)                                                                   \
    BUG(global_width, MB_MOVES_4)                                                                  \
    BUG(first_least_cost, MB_MOVES_4 | MB_COSTS)                                                   \
    BUG(has_four_faults, MB_MOVES_4 | MB_MOVES_8)                                                  \
    BUG(alters_maze, MB_MOVES_4)                                                                   \
    BUG(crashes, MB_MOVES_4)                                                                       \
    BUG(exits, MB_MOVES_4)                                                                         \
    BUG(hangs, MB_MOVES_4)
#define COUNTER_BUGS(BUG) BUG(counts_32_bits, MB_MOVES_4) BUG(counts_64_bits, MB_MOVES_4)

#define ENUMERATE(name, moves) name,
typedef enum { SEARCH_BUGS(ENUMERATE) COUNTER_BUGS(ENUMERATE) } bug;

typedef struct {
    uint32_t reached, closed; /* the numbers of the queries that last did so */
    uint8_t move;
    double cost;
    uint64_t count;
} node;

typedef struct {
    double priority;
    mb_cell cell;
} opening;

typedef struct {
    bug bug;
    const mb_grid *grid;
    int moves;
    mb_cell start;
    uint32_t stamp;
    uint64_t expanded;
    node *nodes;
    uint8_t *path;
    opening *open;
    size_t open_count;
} solver;

static int states_made;
static const mb_grid *latest_grid;
static int32_t latest_width;
static uint32_t least_cost;

static void release(void *state) {
    solver *self = state;
    free(self->nodes);
    free(self->path);
    free(self->open);
    free(self);
}

static uint32_t least_cost_of(const mb_grid *grid) {
    uint32_t least = grid->costs ? UINT16_MAX : 1;
    for (ptrdiff_t i = 0; grid->costs && i < (ptrdiff_t)grid->rows * grid->cols; i++)
        least = grid->costs[i] && grid->costs[i] < least ? grid->costs[i] : least;
    return least;
}

static mb_status prepare(bug chosen, const mb_grid *grid, int moves, void **state) {
    const size_t longer = (size_t)(grid->rows > grid->cols ? grid->rows : grid->cols);
    const size_t cells =
        (size_t)grid->rows * (chosen == wrong_stride ? longer : (size_t)grid->cols);
    solver *self = malloc(sizeof *self);
    if (!self)
        return MB_NO_MEMORY;
    *self = (solver){.bug = chosen,
                     .grid = grid,
                     .moves = moves,
                     .nodes = calloc(cells, sizeof(node)),
                     .path = malloc(cells),
                     .open = malloc(8 * cells * sizeof(opening))};
    if (!self->nodes || !self->path || !self->open) {
        release(self);
        return MB_NO_MEMORY;
    }
    latest_grid = grid;
    latest_width = grid->cols;
    least_cost = states_made++ ? least_cost : least_cost_of(grid);
    *state = self;
    return MB_OK;
}

static node *node_at(const solver *self, mb_cell cell) {
    const int32_t stride = self->bug == wrong_stride ? self->grid->rows : self->grid->cols;
    const bool is_narrow = self->bug == keys_collide && stride > 1000;
    return &self->nodes[cell.row * (is_narrow ? 1000 : stride) + cell.col];
}

static bool is_same(mb_cell one, mb_cell other) {
    return one.row == other.row && one.col == other.col;
}

static void push(solver *self, opening added) {
    if (self->bug == small_open_list && self->open_count == 1024)
        return;
    if (self->bug == keys_32_bits && added.priority >= 0x1p32)
        added.priority -= 0x1p32;
    if (self->bug == rounds_keys)
        added.priority = (float)added.priority;
    size_t place = self->open_count++;
    for (; place > 0 && added.priority < self->open[(place - 1) / 2].priority;
         place = (place - 1) / 2)
        self->open[place] = self->open[(place - 1) / 2];
    self->open[place] = added;
}

static mb_cell pop(solver *self) {
    const mb_cell best = self->open->cell;
    const opening last = self->open[--self->open_count];
    size_t place = 0;
    for (size_t below = 1; below < self->open_count; place = below, below = 2 * place + 1) {
        below += self->open[below + 1].priority < self->open[below].priority;
        if (last.priority <= self->open[below].priority)
            break;
        self->open[place] = self->open[below];
    }
    self->open[place] = last;
    return best;
}

/* The length that the search gives a diagonal. */
static double diagonal(const solver *self) {
    static const double wrong[] = {[cheap_diagonals] = 1,
                                   [diagonal_1_4] = 1.4,
                                   [diagonal_1_41] = 1.41,
                                   [diagonal_1_4142] = 1.4142,
                                   [diagonal_1_415] = 1.415};
    return self->bug <= diagonal_1_415 && wrong[self->bug] > 0 ? wrong[self->bug] : MB_SQRT2;
}

static double move_cost(const solver *self, mb_cell from, mb_move move) {
    const mb_cell charged = self->bug == charges_cell_left ? from : mb_step(from, move);
    const uint32_t cost = mb_cell_cost(self->grid, charged.row, charged.col);
    return (move < MB_NW ? 1 : diagonal(self)) *
           (self->bug == costs_8_bits ? cost % 256 + 0.5 : cost);
}

static double estimate(const solver *self, mb_cell from, mb_cell goal) {
    const int down = abs(goal.row - from.row), across = abs(goal.col - from.col);
    if (self->bug == first_least_cost)
        return (double)least_cost * (down + across);
    if (self->moves == 4 || self->bug == overestimates)
        return down + across;
    return (down + across - (2 - diagonal(self)) * (down < across ? down : across)) *
           (self->bug == inflates_estimate ? 1.001 : 1);
}

static bool may_move(const solver *self, mb_cell from, mb_move move, mb_cell goal) {
    const mb_grid *grid = self->grid;
    const mb_cell to = mb_step(from, move);
    if ((self->bug == global_grid && !mb_is_free(latest_grid, to.row, to.col)) ||
        (self->bug == global_width && to.col >= latest_width) ||
        (self->bug == searches_a_window && to.row < goal.row - 500 &&
         to.row < self->start.row - 500))
        return false;
    if (self->bug == enters_walls && is_same(to, goal))
        return true;
    if (self->bug == stays_near_ends &&
        abs(to.row - goal.row) > abs(self->start.row - goal.row) + 20)
        return false;
    if (!mb_is_free(grid, to.row, to.col) || (self->bug == columns_16_bits && to.col > INT16_MAX) ||
        (self->bug == skips_border && move == MB_N && to.row == 0))
        return false;
    /* Jump point search's rule for cut corners: a straight move never turns square. */
    const node *here = node_at(self, from);
    if (self->bug == misses_forced_turns && here->cost > 0 && here->move < MB_NW && move < MB_NW)
        return move == here->move;
    const int free_sides = mb_is_free(grid, from.row, to.col) + mb_is_free(grid, to.row, from.col);
    return move < MB_NW || self->bug == cuts_corners || self->bug == has_four_faults ||
           free_sides >= (self->bug == squeezes_past ? 1 : 2);
}

static void expand(solver *self, mb_cell from, mb_cell goal) {
    for (mb_move move = MB_N; (int)move < self->moves; move++) {
        mb_cell to = mb_step(from, move);
        const bool wraps = self->bug == wraps_rows && to.col == self->grid->cols;
        if (wraps)
            to = (mb_cell){to.row + 1, 0};
        if (wraps ? !mb_is_free(self->grid, to.row, to.col) : !may_move(self, from, move, goal))
            continue;
        const double sum = node_at(self, from)->cost + move_cost(self, from, move);
        const double cost = self->bug == adds_floats ? (float)sum : sum;
        const double slack = self->bug == compares_loosely ? 1e-3 : 0;
        if (self->bug == small_infinity && cost >= 99999)
            continue;
        node *next = node_at(self, to);
        if (next->closed == self->stamp ||
            (next->reached == self->stamp &&
             (self->bug == closes_on_push || next->cost <= cost + slack)))
            continue;
        *next = (node){.reached = self->stamp, .move = (uint8_t)move, .cost = cost};
        push(self, (opening){cost + estimate(self, to, goal), to});
    }
}

static bool reaches(solver *self, mb_cell start, mb_cell goal) {
    self->open_count = 0;
    self->start = start;
    *node_at(self, start) = (node){.reached = self->stamp};
    push(self, (opening){0, start});
    while (self->open_count > 0) {
        const mb_cell cell = pop(self);
        if (is_same(cell, goal) ||
            (self->bug == stops_on_sight && node_at(self, goal)->reached == self->stamp))
            return true;
        if ((self->bug == caps_at_200_000 && self->expanded > 200000) ||
            (self->bug == caps_at_4_million && self->expanded > 4000000))
            return false;
        if (node_at(self, cell)->closed != self->stamp) {
            node_at(self, cell)->closed = self->stamp;
            self->expanded++;
            expand(self, cell, goal);
        }
    }
    return false;
}

static void trace_path(solver *self, mb_cell goal, mb_answer *answer) {
    static const mb_move back[] = {MB_S, MB_N, MB_E, MB_W, MB_SE, MB_SW, MB_NE, MB_NW};
    uint8_t *first = self->path + (ptrdiff_t)self->grid->rows * self->grid->cols;
    for (mb_cell at = goal; node_at(self, at)->cost > 0 && first > self->path; answer->length++) {
        *--first = node_at(self, at)->move;
        const bool is_floor = mb_is_free(self->grid, at.row, at.col);
        answer->cost += (*first < MB_NW ? 1 : MB_SQRT2) *
                        (is_floor ? mb_cell_cost(self->grid, at.row, at.col) : 1);
        at = mb_step(at, back[*first]);
    }
    answer->moves = first;
    if (self->bug == swaps_moves && answer->length > 1) {
        const uint8_t move = *first;
        *first = first[answer->length - 1];
        first[answer->length - 1] = move;
    }
    if (self->bug == sums_32_bits)
        answer->cost = (uint32_t)(uint64_t)answer->cost;
    if (self->bug == costs_16_bits)
        answer->cost = (uint16_t)answer->length;
    const size_t rows = (size_t)self->grid->rows, cols = (size_t)self->grid->cols;
    if ((self->bug == shallow_stack && answer->length > 4000) ||
        (self->bug == half_a_path_buffer && answer->length > rows * cols / 2 + rows + cols))
        raise(SIGABRT);
}

static void mishandle_no_path(const solver *self) {
    if (self->bug == crashes || self->bug == has_four_faults)
        raise(SIGABRT);
    if (self->bug == exits) {
        puts("no path");
        _Exit(0);
    }
    for (volatile bool waiting = self->bug == hangs; waiting;)
        waiting = true;
    if (self->bug == alters_maze)
        *self->grid->bits = 0;
}

static mb_status search(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    solver *self = state;
    self->stamp = self->bug == stale_state     ? 1
                  : self->bug == stamps_8_bits ? self->stamp % 255 + 1
                                               : self->stamp + 1;
    self->expanded = self->bug == adds_up_expanded ? self->expanded : 0;
    if (self->bug == swaps_axes)
        goal = (mb_cell){goal.col, goal.row};
    if ((self->bug != leaves_walls && self->bug != has_four_faults &&
         !mb_is_free(self->grid, start.row, start.col)) ||
        ((self->bug == fails_equal_ends || self->bug == has_four_faults) && is_same(start, goal)) ||
        (self->bug == stale_static && states_made > 1) || (self->bug == lingers && states_made > 9))
        return MB_NO_PATH;
    const bool found = reaches(self, start, goal);
    answer->expanded = self->expanded;
    if (found)
        trace_path(self, goal, answer);
    else
        mishandle_no_path(self);
    return found || self->bug == always_finds ? MB_OK : MB_NO_PATH;
}

static mb_status count(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    solver *self = state;
    if (goal.row < start.row || goal.col < start.col)
        return MB_OK;
    for (mb_cell at = start; at.row <= goal.row; at.row++)
        for (at.col = start.col; at.col <= goal.col; at.col++) {
            const uint64_t sum =
                is_same(at, start) +
                (at.row > start.row ? node_at(self, mb_step(at, MB_N))->count : 0) +
                (at.col > start.col ? node_at(self, mb_step(at, MB_W))->count : 0);
            const uint64_t kept = self->bug == counts_32_bits ? (uint32_t)sum : sum;
            node_at(self, at)->count = mb_is_free(self->grid, at.row, at.col) ? kept : 0;
        }
    answer->limbs = &node_at(self, goal)->count;
    answer->limb_count = *answer->limbs > 0;
    return MB_OK;
}

#define DEFINE(called, of_kind, promises, answers)                                                 \
    static mb_status prepare_##called(const mb_grid *grid, int moves, void **state) {              \
        return prepare(called, grid, moves, state);                                                \
    }                                                                                              \
    static const mb_algorithm called##_entry = {.name = #called,                                   \
                                                .kind = (of_kind),                                 \
                                                .traits = (promises),                              \
                                                .prepare = prepare_##called,                       \
                                                .query = (answers),                                \
                                                .release = release};
#define DEFINE_SEARCH(name, moves) DEFINE(name, MB_SEARCH, (moves) | MB_OPTIMAL, search)
#define DEFINE_COUNTER(name, moves) DEFINE(name, MB_COUNT_MONOTONE, moves, count)
SEARCH_BUGS(DEFINE_SEARCH)
COUNTER_BUGS(DEFINE_COUNTER)

#define LIST(name, moves) &name##_entry,
MB_PLUGIN(SEARCH_BUGS(LIST) COUNTER_BUGS(LIST) NULL);
