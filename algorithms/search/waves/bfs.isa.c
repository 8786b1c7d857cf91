/* Breadth-first search: one wave from the start, level by level (wave.h). */
#include "search/waves/path.h"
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
        tail = wave_step(self, &map, *head, tail, &entered);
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

/* True at the goal, and false once the wave is thin. */
static bool spread_in_tiles(wave *self, mb_cell goal) {
    wave_go_to_tiles(self, NULL);
    while (!tiles_reach(self->tiles, goal, TILE_STINT))
        if (wave_is_thin(self))
            return false;
    return true;
}

/* Counts the walkers' cells; the tiles keep their own count. */
static mb_status spread(wave *self, mb_cell goal, uint64_t *expanded) {
    const size_t target = doors_index(&self->map, goal);
    while (walk_while_narrow(self, target, expanded)) {
        if (queue_length(&self->queue) == 0)
            return MB_NO_PATH;
        if (walker_index(*self->queue.head) == target) {
            walker_enter_first(&self->map, *self->queue.head);
            return MB_OK;
        }
        if (spread_in_tiles(self, goal))
            return MB_OK;
        if (!wave_go_to_walkers(self))
            break;
    }
    return MB_NO_MEMORY;
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    bfs *search = state;
    wave *self = &search->wave;
    if (!ends_are_free(self->map.grid, start, goal))
        return MB_NO_PATH;
    if (start.row == goal.row && start.col == goal.col)
        return MB_OK;
    wave_begin(self, start);
    answer->expanded = 1;
    mb_status status = spread(self, goal, &answer->expanded);
    if (status == MB_OK)
        status = path_answer(&search->path, wave_level(self), answer);
    if (status == MB_OK)
        wave_trace(self, goal, search->path.moves + answer->length);
    answer->expanded += tiles_reset(self->tiles);
    doors_reopen(&self->map, start, answer->expanded);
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
