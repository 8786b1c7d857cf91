/* libtcod's A* and Dijkstra map as a plugin, under libtcod's own rule: a diagonal has length 1.41
 * and may squeeze between two walls. */
#include "path.h"

#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    mb_grid grid;
    TCOD_map_t map; /* quicker than a cost function, but it has no costs */
    TCOD_path_t astar;
    TCOD_dijkstra_t dijkstra;
    uint8_t *path;
    double *field;
} peer;

static void release(void *state) {
    peer *self = state;
    if (self->astar)
        TCOD_path_delete(self->astar);
    if (self->dijkstra)
        TCOD_dijkstra_delete(self->dijkstra);
    if (self->map)
        TCOD_map_delete(self->map);
    free(self->path);
    free(self->field);
    free(self);
}

static peer *create_peer(const mb_grid *grid) {
    peer *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (peer){.grid = *grid, .map = TCOD_map_new(grid->cols, grid->rows)};
    if (!self->map) {
        release(self);
        return NULL;
    }
    for (int32_t row = 0; row < grid->rows; row++)
        for (int32_t col = 0; col < grid->cols; col++)
            TCOD_map_set_properties(self->map, col, row, true, mb_is_free(grid, row, col));
    return self;
}

/* To libtcod, 0 forbids diagonals. */
static float diagonal_cost(int moves) {
    return moves == 8 ? 1.41F : 0;
}

static float forward_cost(int from_x, int from_y, int to_x, int to_y, void *grid) {
    (void)from_x, (void)from_y;
    return (float)mb_cell_cost(grid, to_y, to_x);
}

static mb_status prepare_astar(const mb_grid *grid, int moves, void **state) {
    peer *self = *state = create_peer(grid);
    if (!self)
        return MB_NO_MEMORY;
    self->path = malloc(cell_count(grid));
    self->astar = grid->costs ? TCOD_path_new_using_function(grid->cols, grid->rows, forward_cost,
                                                             &self->grid, diagonal_cost(moves))
                              : TCOD_path_new_using_map(self->map, diagonal_cost(moves));
    if (self->path && self->astar)
        return MB_OK;
    release(self);
    return MB_NO_MEMORY;
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    const peer *self = state;
    if (!ends_are_free(&self->grid, start, goal) ||
        !TCOD_path_compute(self->astar, start.col, start.row, goal.col, goal.row))
        return MB_NO_PATH;
    for (mb_cell next; TCOD_path_walk(self->astar, &next.col, &next.row, false);)
        walk_to(&self->grid, self->path, &start, next, answer);
    return MB_OK;
}

/* A field spreads from its goal, against the way that paths go, so a step pays for the cell that
 * it leaves. */
static float backward_cost(int from_x, int from_y, int to_x, int to_y, void *grid) {
    return mb_cell_cost(grid, to_y, to_x) ? (float)mb_cell_cost(grid, from_y, from_x) : 0;
}

static mb_status prepare_field(const mb_grid *grid, int moves, void **state) {
    peer *self = *state = create_peer(grid);
    if (!self)
        return MB_NO_MEMORY;
    self->field = malloc(cell_count(grid) * sizeof *self->field);
    self->dijkstra = grid->costs
                         ? TCOD_dijkstra_new_using_function(grid->cols, grid->rows, backward_cost,
                                                            &self->grid, diagonal_cost(moves))
                         : TCOD_dijkstra_new(self->map, diagonal_cost(moves));
    if (self->field && self->dijkstra)
        return MB_OK;
    release(self);
    return MB_NO_MEMORY;
}

/* libtcod takes one goal at a time, and counts hundredths in 32 bits, so costs over 42 million
 * come out wrong. */
static mb_status fill(void *state, const mb_cell *goals, size_t goal_count, mb_answer *answer) {
    const peer *self = state;
    const size_t cells = cell_count(&self->grid);
    for (size_t i = 0; i < cells; i++)
        self->field[i] = INFINITY;
    for (const mb_cell *goal = goals; goal < goals + goal_count; goal++) {
        if (!mb_is_free(&self->grid, goal->row, goal->col))
            continue;
        TCOD_dijkstra_compute(self->dijkstra, goal->col, goal->row);
        const unsigned *hundredths = self->dijkstra->distances;
        for (size_t i = 0; i < cells; i++)
            if (hundredths[i] != UINT_MAX && hundredths[i] * 0.01 < self->field[i])
                self->field[i] = hundredths[i] * 0.01;
    }
    answer->field = self->field;
    return MB_OK;
}

/* It stops when it first touches the goal, so it cannot promise the shortest path. */
static const mb_algorithm astar = {.name = "libtcod-astar",
                                   .summary = "libtcod's A*",
                                   .kind = MB_SEARCH,
                                   .traits = MB_MOVES_4 | MB_MOVES_8 | MB_COSTS,
                                   .corner_rules = 1 << MB_CORNERS_SQUEEZE,
                                   .diagonal = {141, 100},
                                   .prepare = prepare_astar,
                                   .query = query,
                                   .release = release};

static const mb_algorithm field = {.name = "libtcod-field",
                                   .summary = "libtcod's Dijkstra map",
                                   .kind = MB_FIELD,
                                   .traits = MB_MOVES_4 | MB_MOVES_8 | MB_COSTS,
                                   .corner_rules = 1 << MB_CORNERS_SQUEEZE,
                                   .diagonal = {141, 100},
                                   .prepare = prepare_field,
                                   .fill = fill,
                                   .release = release};

MB_PLUGIN(&astar, &field);
