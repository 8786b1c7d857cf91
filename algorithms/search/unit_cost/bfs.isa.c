/* Breadth-first search: one wave from the start, level by level, until it comes to the goal. Each
 * level is the cells next to the one before that no earlier level has:
 *
 *     2 1 2 # 8       C. Y. Lee, "An algorithm for path connections and its applications",
 *     1 0 # 8 7       IRE Transactions on Electronic Computers EC-10(3), 1961.
 *     2 1 2 # 6
 *     3 2 3 4 5       The path is found backwards, by stepping to the level before.
 *
 * wave.h has the wave, which is a queue of cells in corridors and tiles of bits where it is wide.
 * This file only chooses when it changes form. */
#include "search/unit_cost/wave.h"

/* The queue's masks take a byte a cell, four times what the tiles do. On a larger grid the memory
 * matters more than their speed in corridors. */
enum { MOST_MASKS = 1 << 28 };

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    const bool is_huge = (size_t)grid->rows * (size_t)grid->cols > MOST_MASKS;
    return wave_search_prepare(grid, moves, is_huge ? TILES_ALONE : ONE_WAVE, state);
}

static wave_status spread_in_tiles(wave *self, mb_cell goal) {
    wave_status status = wave_finish_level(self);
    if (status == UNDER_WAY)
        status = wave_go_to_tiles(self);
    while (status == UNDER_WAY && !wave_is_thin(self))
        status = wave_advance_tiles(self, NULL, goal);
    return status == UNDER_WAY ? wave_go_to_queue(self) : status;
}

wave_status wave_spread(wave *self, mb_cell goal) {
    wave_status now = UNDER_WAY;
    while (now == UNDER_WAY)
        now = wave_is_wide(self) ? spread_in_tiles(self, goal) : wave_advance_queue(self);
    return now;
}

static mb_status search_tiles_alone(wave_search *search, mb_cell start, mb_cell goal,
                                    const mb_observer *observer, mb_answer *answer) {
    level_tiles *tiles = search->waves[0].tiles;
    uint64_t seeds = 1;
    report_expanded(observer, start);
    for (mb_move move = MB_N; move <= MB_E; move++) {
        const mb_cell next = mb_step(start, move);
        if (mb_is_free(search->grid, next.row, next.col)) {
            tiles_seed(tiles, next, move, 1);
            report_visit(observer, next, move);
            seeds++;
        }
    }
    bool has_met = false;
    while (!has_met && tiles_width(tiles) > 0)
        has_met = observer ? tiles_reach(tiles, goal, observer) : tiles_walk(tiles, goal);
    const mb_status status =
        has_met ? path_answer(&search->path, tiles_level(tiles), answer) : MB_NO_PATH;
    if (status == MB_OK)
        tiles_trace(tiles, &goal, answer->length, search->path.moves);
    answer->expanded = seeds + tiles_reset(tiles);
    return status;
}

static mb_status watch(void *state, mb_cell start, mb_cell goal, const mb_observer *observer,
                       mb_answer *answer) {
    wave_search *search = state;
    wave *self = &search->waves[0];
    if (!ends_are_free(search->grid, start, goal))
        return MB_NO_PATH;
    if (is_same_cell(start, goal))
        return MB_OK;
    if (!search->masks.cells)
        return search_tiles_alone(search, start, goal, observer, answer);
    masks_make_root(&search->masks, masks_index(&search->masks, goal), GOAL_SIDE);
    wave_begin(self, start, observer);
    const wave_status now = wave_spread(self, goal);
    const mb_status status = now == MET        ? path_answer(&search->path, self->level, answer)
                             : now == DIED_OUT ? MB_NO_PATH
                                               : MB_NO_MEMORY;
    if (status == MB_OK)
        wave_trace_meeting(self, search->path.moves);
    answer->expanded = wave_reset(self);
    masks_unmark(&search->masks, goal, 0);
    return status;
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    return watch(state, start, goal, NULL, answer);
}

const mb_algorithm MB_PER_ISA(mb_bfs) = {
    .name = "bfs",
    .summary = "Breadth-first search, on tiles of bits where it is wide",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_OPTIMAL,
    .textbook = "bfs-textbook",
    .prepare = prepare,
    .query = query,
    .release = wave_search_release,
    .watch = watch,
    .update = wave_search_update,
};
