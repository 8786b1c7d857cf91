#include "validate/residue.h"

#include "system/memory.h"
#include "validate/kinds.h"

#include <stdlib.h>

typedef struct {
    const mb_grid *grid;
    uint64_t count; /* that the last answer points to */
} tally;

/* COUNT_PRIME stands for its own multiples, so that 0 always means no path. */
static uint64_t add(uint64_t a, uint64_t b) {
    return a + b > COUNT_PRIME ? a + b - COUNT_PRIME : a + b;
}

static mb_status give(tally *self, uint64_t count, mb_answer *answer) {
    self->count = count;
    answer->limbs = &self->count;
    answer->limb_count = count != 0;
    return MB_OK;
}

static uint64_t count_by_rows(const mb_grid *grid, mb_cell start, mb_cell goal, bool below_line) {
    const int64_t height = goal.row - start.row, width = goal.col - start.col;
    if (height < 0 || width < 0)
        return 0;
    OWNED uint64_t *ways = allocate((size_t)width + 1, sizeof *ways);
    uint64_t any_alive = ways[0] = 1;
    for (int32_t down = 0; down <= height && any_alive; down++) {
        uint64_t from_west = any_alive = 0;
        for (int32_t across = 0; across <= width; across++) {
            const bool allowed = mb_is_free(grid, start.row + down, start.col + across) &
                                 (!below_line || across * height <= down * width);
            from_west = ways[across] = add(ways[across], from_west) & -(uint64_t)allowed;
            any_alive |= from_west;
        }
    }
    return ways[width];
}

static mb_status count_catalan(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    return give(state, count_by_rows(((tally *)state)->grid, start, goal, true), answer);
}

static mb_status count_monotone(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    return give(state, count_by_rows(((tally *)state)->grid, start, goal, false), answer);
}

typedef struct {
    mb_cell cell;
    uint64_t ways; /* the shortest paths that lead there */
} arrival;

/* A breadth-first search, a level at a time. `places` has each reached cell's place in the queue,
 * from 1, so a cell is on the next level if its place lies past the end of this one. */
static mb_status count_shortest(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    const mb_grid *grid = ((tally *)state)->grid;
    OWNED uint32_t *places = allocate(cell_count(grid), sizeof *places);
    OWNED arrival *queue = NULL;
    uint32_t count = 0;
    APPEND(queue, count, (arrival){start, mb_is_free(grid, start.row, start.col)});
    places[cell_index(grid, start)] = count;
    for (uint32_t head = 0, level_end = 0; head < count; head++) {
        const arrival from = queue[head];
        if (is_same_cell(from.cell, goal))
            return give(state, from.ways, answer);
        if (head == level_end)
            level_end = count;
        for (mb_move move = MB_N; move <= MB_E; move++) {
            const mb_cell to = mb_step(from.cell, move);
            if (!mb_is_free(grid, to.row, to.col))
                continue;
            uint32_t *place = &places[cell_index(grid, to)];
            if (*place == 0) {
                APPEND(queue, count, (arrival){to, 0});
                *place = count;
            }
            if (*place > level_end)
                queue[*place - 1].ways = add(queue[*place - 1].ways, from.ways);
        }
    }
    return give(state, 0, answer);
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    (void)moves;
    tally *self = *state = allocate(1, sizeof *self);
    self->grid = grid;
    return MB_OK;
}

#define COUNTER                                                                                    \
    .name = "the count modulo a prime", .traits = MB_MOVES_4, .prepare = prepare, .release = free

const mb_algorithm *residue_counter(mb_kind kind) {
    static const mb_algorithm counters[] = {
        [MB_COUNT_CATALAN] = {COUNTER, .kind = MB_COUNT_CATALAN, .query = count_catalan},
        [MB_COUNT_MONOTONE] = {COUNTER, .kind = MB_COUNT_MONOTONE, .query = count_monotone},
        [MB_COUNT_SHORTEST] = {COUNTER, .kind = MB_COUNT_SHORTEST, .query = count_shortest}};
    return &counters[kind];
}
