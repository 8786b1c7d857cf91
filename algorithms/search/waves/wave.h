/* A breadth-first wave in two forms. It begins as a queue of walkers, which suits corridors, where
 * the frontier is a few cells far apart. Once its frontier is wide it goes on in tiles, which
 * advance 1,024 cells at a time. A walker's tag is its level. */
#pragma once

#include "search/waves/tiles.h"
#include "search/waves/walkers.h"

typedef struct {
    fan_table fans;
    doors map;
    walker_queue queue;
    tile_wave *tiles;
    bool is_crowded; /* in the last stint, many walkers came to cells already entered */
} wave;

/* `self` must arrive zeroed. After a failure, wave_destroy frees what was made. */
static inline bool wave_create(const mb_grid *grid, wave *self) {
    self->tiles = tiles_create(grid);
    if (!self->tiles || !doors_create(grid, &self->map) || !queue_create(&self->queue))
        return false;
    fan_table_fill(&self->fans, &self->map, (const int[]){1, 1, 1, 1});
    return true;
}

static inline void wave_destroy(wave *self) {
    tiles_destroy(self->tiles);
    doors_destroy(&self->map);
    free(self->queue.slots);
}

static inline void wave_begin(wave *self, mb_cell start) {
    const walker first = walker_at(doors_index(&self->map, start), 0);
    self->is_crowded = false;
    queue_clear(&self->queue);
    self->queue.tail =
        fan_out(&self->fans, first, walker_begin(&self->map, first), self->queue.tail);
}

/* The level of the next walker; there must be one. */
static inline size_t wave_level(const wave *self) {
    return walker_tag(*self->queue.head);
}

/* Takes note of a stint that left the queue from `head` to `tail`. */
static inline void wave_end_stint(wave *self, walker *head, walker *tail, uint64_t entered) {
    self->is_crowded = 3 * entered < 2 * (uint64_t)(head - self->queue.head);
    self->queue.head = head;
    self->queue.tail = tail;
}

/* Tiles pay where the frontier's cells lie close together. They do in a wave that has widened fast,
 * and on open ground, where walkers crowd. The last rule bounds the queue's memory. */
static inline bool wave_is_wide(const wave *self) {
    enum { LEAST_WIDTH = 8, MOST_LEVELS_A_WALKER = 16, LEAST_CROWD = 48, MOST_WALKERS = 4096 };
    const size_t width = queue_length(&self->queue);
    return (width >= LEAST_WIDTH && width * MOST_LEVELS_A_WALKER >= wave_level(self)) ||
           (width >= LEAST_CROWD && self->is_crowded) || width >= MOST_WALKERS;
}

static inline size_t wave_rest_of_level(const wave *self) {
    const walker *one = self->queue.head;
    while (one < self->queue.tail && walker_tag(*one) == wave_level(self))
        one++;
    return (size_t)(one - self->queue.head);
}

/* Makes the queue, which must hold one whole level, the tiles' level 0. All walkers of a new cell
 * bar a way back, though only one can enter it. */
static inline void wave_hand_over(wave *self, const mb_observer *observer) {
    const doors *map = &self->map;
    for (const walker *one = self->queue.head; one < self->queue.tail; one++)
        if (walker_is_first(map, *one))
            tiles_seed(self->tiles, doors_cell(map, walker_index(*one)), walker_back(*one));
    uint64_t seeds = 0;
    for (const walker *one = self->queue.head; one < self->queue.tail; one++) {
        walker_report(map, *one, observer);
        walker_enter(map, *one, &seeds);
    }
}

/* Writes the moves from the start to a cell so that they finish at `end`, and returns the first of
 * them. The cell is on the tiles' latest level, or was entered before they advanced. */
static inline uint8_t *wave_trace(const wave *self, mb_cell cell, uint8_t *end) {
    uint8_t *const joint = end - tiles_level(self->tiles);
    const mb_cell seed = tiles_trace(self->tiles, cell, joint);
    return doors_trace(&self->map, doors_index(&self->map, seed), joint);
}
