/* Textbook algorithms that are given a private copy of the grid, with a bug in what passes between
 * the two. They are named after the bug. */
#include <mazebench/mazebench.h>

#include <stdlib.h>

#define GRID_MOVES (MB_MOVES_4 | MB_MOVES_8 | MB_COSTS)
#define BUGS(BUG)                                                                                  \
    BUG(sound_with_edits, "astar-textbook", MB_SEARCH, GRID_MOVES, 0)                              \
    BUG(misses_openings, "astar-textbook", MB_SEARCH, MB_MOVES_4, 0)                               \
    BUG(misses_closings, "astar-textbook", MB_SEARCH, MB_MOVES_4, 0)                               \
    BUG(misses_new_costs, "astar-textbook", MB_SEARCH, GRID_MOVES, 0)                              \
    BUG(updates_one_word, "astar-textbook", MB_SEARCH, MB_MOVES_4, 0)                              \
    BUG(remembers_no_path, "astar-textbook", MB_SEARCH, MB_MOVES_4, 0)                             \
    BUG(squeezes_for_cut, "astar-textbook", MB_SEARCH, MB_MOVES_8, 7)                              \
    BUG(has_another_rule, "astar-textbook", MB_SEARCH, MB_MOVES_8, 0)                              \
    BUG(takes_one_goal, "field-textbook", MB_FIELD, MB_MOVES_4, 0)                                 \
    BUG(takes_three_goals, "field-textbook", MB_FIELD, MB_MOVES_8, 0)                              \
    BUG(slips_between_walls, "visibility-textbook", MB_SEARCH, MB_MOVES_ANY, 0)                    \
    BUG(theta_as_optimal, "theta-textbook", MB_SEARCH, MB_MOVES_ANY, 0)

#define ENUMERATE(name, ...) name,
typedef enum { BUGS(ENUMERATE) } bug;

typedef struct {
    bug bug;
    const mb_algorithm *inner;
    void *state;
    const mb_grid *grid;
    mb_grid copy;
    int moves;
    mb_cell ends[2];
    bool found_none;
} wrapper;

static void release(void *state) {
    wrapper *self = state;
    if (self->state)
        self->inner->release(self->state);
    mb_grid_destroy(&self->copy);
    free(self);
}

static void copy_cell(wrapper *self, int32_t row, int32_t col) {
    const size_t word = (size_t)row * self->grid->stride + (size_t)col / 64,
                 cell = (size_t)row * (size_t)self->grid->cols + (size_t)col;
    self->copy.bits[word] ^=
        (self->copy.bits[word] ^ self->grid->bits[word]) & UINT64_C(1) << (unsigned)col % 64;
    if (self->grid->costs)
        self->copy.costs[cell] = self->grid->costs[cell];
}

static bool misses(const wrapper *self, mb_cell first, int32_t row, int32_t col) {
    const bool is_free = mb_is_free(self->grid, row, col);
    return self->bug == (is_free ? misses_openings : misses_closings) ||
           (self->bug == misses_new_costs && is_free && mb_is_free(&self->copy, row, col)) ||
           (self->bug == updates_one_word && col / 64 != first.col / 64);
}

static mb_status update(void *state, mb_cell first, mb_cell last) {
    wrapper *self = state;
    for (int32_t row = first.row; row <= last.row; row++)
        for (int32_t col = first.col; col <= last.col; col++)
            if (!self->state || !misses(self, first, row, col))
                copy_cell(self, row, col);
    if (self->state)
        self->inner->release(self->state);
    self->state = NULL;
    return self->inner->prepare(&self->copy, self->moves, &self->state);
}

static mb_status prepare(wrapper made, void **state) {
    wrapper *self = *state = malloc(sizeof *self);
    if (!self)
        return MB_NO_MEMORY;
    *self = made;
    const mb_grid *grid = self->grid;
    if (mb_grid_create(grid->rows, grid->cols, &self->copy) != MB_OK ||
        (grid->costs && mb_grid_add_costs(&self->copy) != MB_OK))
        return MB_NO_MEMORY;
    const bool squeezes = self->bug == has_another_rule ||
                          (self->bug == squeezes_for_cut && grid->corners == MB_CORNERS_CUT);
    self->copy.corners = squeezes ? MB_CORNERS_SQUEEZE : grid->corners;
    self->copy.diagonal = self->bug == has_another_rule ? (mb_diagonal){141, 100} : grid->diagonal;
    return update(self, (mb_cell){0, 0}, (mb_cell){grid->rows - 1, grid->cols - 1});
}

static bool is_free_diagonal(const mb_grid *grid, mb_cell start, mb_cell goal) {
    bool is_free = goal.row > start.row && goal.row - start.row == goal.col - start.col;
    for (int32_t i = 0; is_free && i <= goal.row - start.row; i++)
        is_free = mb_is_free(grid, start.row + i, start.col + i);
    return is_free;
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    wrapper *self = state;
    const bool is_repeat = start.row == self->ends[0].row && start.col == self->ends[0].col &&
                           goal.row == self->ends[1].row && goal.col == self->ends[1].col;
    if (self->bug == remembers_no_path && is_repeat && self->found_none)
        return MB_NO_PATH;
    self->ends[0] = start;
    self->ends[1] = goal;
    if (self->bug == slips_between_walls && is_free_diagonal(self->grid, start, goal)) {
        *answer = (mb_answer){.waypoints = self->ends,
                              .waypoint_count = 2,
                              .cost = MB_SQRT2 * (goal.row - start.row)};
        return MB_OK;
    }
    const mb_status status = self->inner->query(self->state, start, goal, answer);
    self->found_none = status == MB_NO_PATH;
    answer->expanded = 0;
    return status;
}

static mb_status fill(void *state, const mb_cell *goals, size_t count, mb_answer *answer) {
    const wrapper *self = state;
    const size_t most = self->bug == takes_one_goal ? 1 : 3;
    return self->inner->fill(self->state, goals, count < most ? count : most, answer);
}

#define DEFINE(called, wrapped, of_kind, promises, corners)                                        \
    static mb_status prepare_##called(const mb_grid *grid, int moves, void **state) {              \
        return prepare(                                                                            \
            (wrapper){called, mb_find_algorithm(wrapped), .grid = grid, .moves = moves}, state);   \
    }                                                                                              \
    static const mb_algorithm called##_entry = {.name = #called,                                   \
                                                .kind = (of_kind),                                 \
                                                .traits = (promises) | MB_OPTIMAL,                 \
                                                .prepare = prepare_##called,                       \
                                                .query = (of_kind) == MB_FIELD ? NULL : query,     \
                                                .release = release,                                \
                                                .corner_rules = (corners),                         \
                                                .update = update,                                  \
                                                .fill = (of_kind) == MB_FIELD ? fill : NULL};
BUGS(DEFINE)

#define LIST(name, ...) &name##_entry,
MB_PLUGIN(BUGS(LIST) NULL);
