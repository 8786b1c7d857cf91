/* The registry's `astar` and `dijkstra`. Each passes a map to the kernel for its costs and moves:
 *
 *                 plain, 4 moves          plain, 8 moves   terrain
 *     astar       unit_cost/astar.isa.c   banded.isa.c     terrain.isa.c
 *     dijkstra    unit_cost/bfs.isa.c     banded.isa.c     terrain.isa.c
 *
 * Where every move costs 1, cells leave Dijkstra's open list level by level: it is breadth-first
 * search. */
#include "registry/isa.h"
#include "search/rule.h"

#include <stdlib.h>

extern const mb_algorithm MB_PER_ISA(mb_astar4), MB_PER_ISA(mb_astar8),
    MB_PER_ISA(mb_astar_terrain), MB_PER_ISA(mb_bfs), MB_PER_ISA(mb_dijkstra8),
    MB_PER_ISA(mb_dijkstra_terrain);

#define TERRAIN_LIMIT "a path on terrain, with diagonals of √2, would cost over 2.1e12"

typedef struct {
    const mb_algorithm *kernel;
    void *state;
} chosen;

typedef struct {
    const mb_algorithm *four_moves, *eight_moves, *terrain;
} kernels;

static mb_status prepare(kernels choices, const mb_grid *grid, int moves, void **state) {
    if (!rule_is_valid(grid, moves))
        return MB_INVALID;
    const mb_algorithm *kernel = choices.terrain;
    if (!grid->costs) {
        moves = moves_needed(grid, moves);
        kernel = moves == 4 ? choices.four_moves : choices.eight_moves;
    }
    chosen *search = malloc(sizeof *search);
    if (!search)
        return MB_NO_MEMORY;
    search->kernel = kernel;
    const mb_status status = kernel->prepare(grid, moves, &search->state);
    if (status == MB_OK)
        *state = search;
    else
        free(search);
    return status;
}

static mb_status prepare_astar(const mb_grid *grid, int moves, void **state) {
    const kernels choices = {&MB_PER_ISA(mb_astar4), &MB_PER_ISA(mb_astar8),
                             &MB_PER_ISA(mb_astar_terrain)};
    return prepare(choices, grid, moves, state);
}

static mb_status prepare_dijkstra(const mb_grid *grid, int moves, void **state) {
    const kernels choices = {&MB_PER_ISA(mb_bfs), &MB_PER_ISA(mb_dijkstra8),
                             &MB_PER_ISA(mb_dijkstra_terrain)};
    return prepare(choices, grid, moves, state);
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    const chosen *search = state;
    return search->kernel->query(search->state, start, goal, answer);
}

static mb_status update(void *state, mb_cell first, mb_cell last) {
    const chosen *search = state;
    return search->kernel->update(search->state, first, last);
}

static void release(void *state) {
    chosen *search = state;
    search->kernel->release(search->state);
    free(search);
}

static mb_status watch(void *state, mb_cell start, mb_cell goal, const mb_observer *observer,
                       mb_answer *answer) {
    const chosen *search = state;
    return search->kernel->watch(search->state, start, goal, observer, answer);
}

const mb_algorithm MB_PER_ISA(mb_astar) = {
    .name = "astar",
    .summary = "A* on buckets in place of a heap",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_OPTIMAL | MB_COSTS | MB_ANY_DIAGONAL,
    .textbook = "astar-textbook",
    .prepare = prepare_astar,
    .query = query,
    .release = release,
    .watch = watch,
    .limit = TERRAIN_LIMIT,
    .corner_rules = EVERY_CORNER_RULE,
    .update = update,
};

const mb_algorithm MB_PER_ISA(mb_dijkstra) = {
    .name = "dijkstra",
    .summary = "Dijkstra's algorithm on buckets in place of a heap",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_OPTIMAL | MB_COSTS | MB_ANY_DIAGONAL,
    .textbook = "dijkstra-textbook",
    .prepare = prepare_dijkstra,
    .query = query,
    .release = release,
    .watch = watch,
    .limit = TERRAIN_LIMIT,
    .corner_rules = EVERY_CORNER_RULE,
    .update = update,
};
