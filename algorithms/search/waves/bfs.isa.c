/* Breadth-first search: one wave from the start, level by level (wave.h). */
#include "search/waves/wave.h"

/* Stints begin short, so that a small grid's wide frontier is seen in time. */
enum { FIRST_STINT = 12, LONGEST_STINT = 256 };

typedef struct {
    wave wave;
    path_buffer path;
} bfs;

static void release(void *state) {
    bfs *search = state;
    wave_destroy(&search->wave);
    free(search->path.moves);
    mb_block_destroy(search);
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    if (moves != 4)
        return MB_INVALID;
    bfs *search = mb_block_create(1, sizeof *search);
    if (!search)
        return MB_NO_MEMORY;
    if (!wave_create(grid, &search->wave)) {
        release(search);
        return MB_NO_MEMORY;
    }
    *state = search;
    return MB_OK;
}

/* Moves up to `stint` walkers, but not one that stands before the goal. Returns the number of cells
 * entered. */
static uint64_t walk(wave *self, size_t stint, size_t goal) {
    const doors map = self->map;
    walker *head = self->queue.head, *tail = self->queue.tail;
    uint64_t entered = 0;
    for (const walker *stop = head + stint;
         head < stop && head < tail && walker_index(*head) != goal; head++)
        tail = fan_out(&self->fans, *head, walker_enter(&map, *head, &entered), tail);
    wave_end_stint(self, head, tail, entered);
    return entered;
}

/* A lone walker has no others to overlap with, so each branch-free step would wait for the last.
 * Here it follows its corridor with branches, and the processor runs ahead along each straight. */
static uint64_t walk_alone(wave *self, size_t goal) {
    const doors map = self->map;
    const walker first = *self->queue.head;
    size_t index = walker_index(first), entered = 0;
    mb_move back = walker_back(first);
    for (move_set open = doors_of(&map, index);
         index != goal && open >> back & 1 && self->fans.counts[open] == 2;) {
        const move_set onward = open ^ 1U << back;
        const size_t step = (size_t)self->map.steps[first_move(onward)];
        back = opposite(first_move(onward));
        const move_set straight = onward | 1U << back;
        do {
            doors_shut(&map, index, onward);
            index += step;
            entered++;
            open = doors_of(&map, index);
        } while (open == straight && index != goal);
    }
    *self->queue.head = walker_at(index, walker_tag(first) + entered) | (walker)back << BACK_SHIFT;
    return entered;
}

/* Walks until the queue is empty, or the goal is next, or a wide frontier is one whole level. False
 * if memory ran out. */
static bool walk_while_narrow(wave *self, size_t goal, uint64_t *expanded) {
    walker_queue *queue = &self->queue;
    bool is_last = false;
    for (size_t stint = FIRST_STINT;
         !is_last && queue_length(queue) > 0 && walker_index(*queue->head) != goal;
         stint += stint < LONGEST_STINT ? stint / 2 : 0) {
        if (queue_length(queue) == 1)
            *expanded += walk_alone(self, goal);
        is_last = wave_is_wide(self);
        if (is_last)
            stint = wave_rest_of_level(self);
        if (!queue_make_room(queue, stint))
            return false;
        *expanded += walk(self, stint, goal);
    }
    return true;
}

static mb_status finish(bfs *search, mb_cell goal, mb_answer *answer) {
    wave *self = &search->wave;
    if (queue_length(&self->queue) == 0)
        return MB_NO_PATH;
    if (walker_index(*self->queue.head) == doors_index(&self->map, goal))
        return walker_answer(&self->map, *self->queue.head, wave_level(self), &search->path,
                             answer);
    wave_hand_over(self, NULL);
    mb_status status = MB_NO_PATH;
    if (tiles_reach(self->tiles, goal))
        status = path_answer(&search->path, wave_level(self) + tiles_level(self->tiles), answer);
    if (status == MB_OK)
        wave_trace(self, goal, search->path.moves + answer->length);
    answer->expanded += tiles_reset(self->tiles);
    return status;
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    bfs *search = state;
    const doors *map = &search->wave.map;
    if (!ends_are_free(map->grid, start, goal))
        return MB_NO_PATH;
    if (doors_index(map, start) == doors_index(map, goal))
        return MB_OK;
    wave_begin(&search->wave, start);
    answer->expanded = 1;
    const bool had_room =
        walk_while_narrow(&search->wave, doors_index(map, goal), &answer->expanded);
    const size_t reach = answer->expanded;
    const mb_status status = had_room ? finish(search, goal, answer) : MB_NO_MEMORY;
    doors_reopen(map, start, reach);
    return status;
}

const mb_algorithm MB_PER_ISA(mb_bfs) = {
    .name = "bfs",
    .summary = "Breadth-first search, on tiles of bits where it is wide",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_OPTIMAL,
    .textbook = "bfs-textbook",
    .prepare = prepare,
    .query = query,
    .release = release,
};
