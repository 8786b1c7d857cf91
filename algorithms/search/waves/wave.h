/* A breadth-first wave in two forms. A queue of walkers suits corridors, where the frontier is a
 * few cells far apart. Tiles, which advance 1,024 cells at a time, suit a frontier that is wide and
 * dense. The wave begins as walkers, whose tags are their levels, and changes form as it needs. */
#pragma once

#include "search/waves/tiles.h"
#include "search/waves/walkers.h"

/* Tiles advance so many levels at a time. A multiple of four lets them pause (tiles.h). */
enum { TILE_STINT = 32 };

/* A wave is not called thin before its spell in tiles has lasted TILE_STINT levels, doubled for
 * each earlier spell. So neither it nor a partner ends more than 26. */
enum { MOST_SPELLS = 64 };

typedef struct {
    fan_table fans;
    doors map;
    walker_queue queue; /* during a spell in tiles, the level that it began with */
    tile_wave *tiles;
    bool is_crowded; /* in the last stint, many walkers came to cells already entered */
    uint32_t spell_count, spells[MOST_SPELLS]; /* the levels of those that have ended */
} wave;

#define wave_create MB_PER_ISA(mb_wave_create)
#define wave_destroy MB_PER_ISA(mb_wave_destroy)
#define wave_begin MB_PER_ISA(mb_wave_begin)
#define wave_go_to_tiles MB_PER_ISA(mb_wave_go_to_tiles)
#define wave_is_thin MB_PER_ISA(mb_wave_is_thin)
#define wave_go_to_walkers MB_PER_ISA(mb_wave_go_to_walkers)
#define wave_trace MB_PER_ISA(mb_wave_trace)

/* `self` must arrive zeroed. After a failure, wave_destroy frees what was made. */
bool wave_create(const mb_grid *grid, wave *self);
void wave_destroy(wave *self);

void wave_begin(wave *self, mb_cell start);

/* The queue must hold one whole level. The observer may be NULL. */
void wave_go_to_tiles(wave *self, const mb_observer *observer);

/* Whether walkers would be faster than the tiles, as they are for a wave that has died out. */
bool wave_is_thin(const wave *self);

/* False if memory ran out. */
bool wave_go_to_walkers(wave *self);

/* Writes the moves from the start to a cell so that they finish at `end`, and returns the first of
 * them. In tiles, the cell must be on the latest level. */
uint8_t *wave_trace(const wave *self, mb_cell cell, uint8_t *end);

/* The level of the next walker, which must exist, or the tiles' latest. */
static inline size_t wave_level(const wave *self) {
    return walker_tag(*self->queue.head) + tiles_level(self->tiles);
}

/* Moves one walker, and returns the new end of the queue. The branch is a safe bet: where walkers
 * often come late, tiles take over. */
static inline walker *wave_step(const wave *self, const doors *map, walker one, walker *tail,
                                uint64_t *entered) {
    const move_set open = doors_of(map, walker_index(one)), onward = open ^ 1U << walker_back(one);
    if (__builtin_expect(onward > open, 0))
        return tail;
    doors_shut(map, walker_index(one), onward);
    ++*entered;
    return fan_out(&self->fans, one, onward, tail);
}

/* Takes note of a stint that left the queue from `head` to `tail`. */
static inline void wave_end_stint(wave *self, walker *head, walker *tail, uint64_t entered) {
    self->is_crowded = 3 * entered < 2 * (uint64_t)(head - self->queue.head);
    self->queue.head = head;
    self->queue.tail = tail;
}

/* Tiles pay where the frontier's cells lie close together. They do in a wave that has widened fast,
 * and on open ground, where walkers crowd. MOST_WALKERS bounds the queue's memory. */
enum { LEAST_WIDTH = 8, MOST_LEVELS_A_WALKER = 16, LEAST_CROWD = 32, MOST_WALKERS = 4096 };

static inline bool wave_is_wide(const wave *self) {
    const size_t width = queue_length(&self->queue);
    return (width >= LEAST_WIDTH &&
            width * MOST_LEVELS_A_WALKER >= walker_tag(*self->queue.head)) ||
           (width >= LEAST_CROWD && self->is_crowded) || width >= MOST_WALKERS;
}

static inline size_t wave_rest_of_level(const wave *self) {
    const walker *head = self->queue.head, *one = head;
    while (one < self->queue.tail && walker_tag(*one) == walker_tag(*head))
        one++;
    return (size_t)(one - head);
}
