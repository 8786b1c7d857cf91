/* A breadth-first wave, in whichever of two forms is faster for its frontier.
 *
 *     queue (frontier.h)   -- the frontier is wide -->   tiles (level_tiles.h)
 *     a cell at a time,    <-- it has thinned out ---    1,024 cells at a time,
 *     for corridors                                      for open ground and clutter
 *
 * It begins as a queue, and changes form between levels. Neither form is told of all that the other
 * has reached, only of the latest cells, which wall off the rest. So a path is traced through the
 * two forms in turn. */
#pragma once

#include "search/unit_cost/frontier.h"
#include "search/unit_cost/level_tiles.h"
#include "search/unit_cost/path.h"

/* A wave has MET when it comes to a cell of the other side: the goal, or a cell of another wave. */
typedef enum { UNDER_WAY, MET, DIED_OUT, OUT_OF_MEMORY } wave_status;

typedef struct {
    successor_table successors;
    const move_masks *masks;
    search_side side;
    entry_queue queue; /* an entry's tag is the low bits of its level */
    level_tiles *tiles;

    int32_t *field; /* or NULL; gets the level of each cell that the queue enters */
    size_t field_cols;

    const mb_observer *observer;
    mb_cell origin;
    size_t level;      /* of the queue's first entry, or the tiles' latest */
    uint64_t expanded; /* by the queue */
    size_t batch;      /* the number of entries to take next */
    move_history history;
    bool is_crowded;    /* in the last batch, many entries found their cells taken */
    size_t tiles_until; /* the level before which the wave is not called thin */
    mb_cell meeting;    /* once MET: that cell, which is on `level`, and the move into it */
    mb_move last_move;
} wave;

/* The state of a search with one wave or two, which share the masks. */
typedef struct {
    wave waves[2]; /* from the start and from the goal */
    bool moving;   /* the one that moved last */
    const mb_grid *grid;
    move_masks masks;
    path_buffer path;
} wave_search;

/* With TILES_ALONE there are no masks, so only the tiles of the first wave may be used. */
typedef enum { TILES_ALONE, ONE_WAVE, TWO_WAVES } wave_plan;

#define wave_search_prepare MB_PER_ISA(mb_wave_search_prepare)
#define wave_search_update MB_PER_ISA(mb_wave_search_update)
#define wave_search_release MB_PER_ISA(mb_wave_search_release)
#define wave_begin MB_PER_ISA(mb_wave_begin)
#define wave_advance_queue MB_PER_ISA(mb_wave_advance_queue)
#define wave_finish_level MB_PER_ISA(mb_wave_finish_level)
#define wave_go_to_tiles MB_PER_ISA(mb_wave_go_to_tiles)
#define wave_advance_tiles MB_PER_ISA(mb_wave_advance_tiles)
#define wave_is_thin MB_PER_ISA(mb_wave_is_thin)
#define wave_go_to_queue MB_PER_ISA(mb_wave_go_to_queue)
#define wave_spread MB_PER_ISA(mb_wave_spread)
#define wave_trace MB_PER_ISA(mb_wave_trace)
#define wave_trace_meeting MB_PER_ISA(mb_wave_trace_meeting)
#define wave_reset MB_PER_ISA(mb_wave_reset)

/* As mb_algorithm's `prepare`, `update` and `release`. */
mb_status wave_search_prepare(const mb_grid *grid, int moves, wave_plan plan, void **state);
mb_status wave_search_update(void *state, mb_cell first, mb_cell last);
void wave_search_release(void *state);

/* The observer may be NULL. */
void wave_begin(wave *self, mb_cell origin, const mb_observer *observer);

/* Takes a batch of entries from the queue. */
wave_status wave_advance_queue(wave *self);

/* Leaves the queue with one whole level, which wave_go_to_tiles needs. */
wave_status wave_finish_level(wave *self);
wave_status wave_go_to_tiles(wave *self);

/* Takes a batch of levels towards another wave that is in tiles, or if that is NULL, the goal. */
wave_status wave_advance_tiles(wave *self, const wave *other, mb_cell goal);

/* Whether the queue would be faster than the tiles, as it is for a wave that has died out. */
bool wave_is_thin(const wave *self);
wave_status wave_go_to_queue(wave *self);

/* In bfs.isa.c: advances a lone wave, in one form or the other, until it has met the goal or ended.
 * A wave with a `field` has no goal. */
wave_status wave_spread(wave *self, mb_cell goal);

/* Write the moves from the origin: to a cell that was reached on `level`, and to the meeting. */
void wave_trace(const wave *self, mb_cell cell, size_t level, uint8_t *moves);
void wave_trace_meeting(const wave *self, uint8_t *moves);

/* Forgets the wave, and returns the number of cells that it expanded. */
uint64_t wave_reset(wave *self);

/* Tiles pay where the frontier's cells lie close together. They do in a wave that has widened fast,
 * and on open ground, where entries crowd. MOST_ENTRIES bounds the queue's memory. */
enum { LEAST_WIDTH = 8, MOST_LEVELS_AN_ENTRY = 10, LEAST_CROWD = 32, MOST_ENTRIES = 4096 };

static inline bool wave_is_wide(const wave *self) {
    const size_t width = queue_length(&self->queue);
    return (width >= LEAST_WIDTH && width * MOST_LEVELS_AN_ENTRY >= self->level) ||
           (width >= LEAST_CROWD && self->is_crowded) || width >= MOST_ENTRIES;
}
