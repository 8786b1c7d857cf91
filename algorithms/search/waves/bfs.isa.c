/* Breadth-first search: one wave from the start, level by level, in two forms.
 *
 * It begins as a queue of walkers (walkers.h), which suits corridors, where the frontier is a few
 * cells far apart. Between stints it looks at its frontier, and once that is wide it hands the wave
 * to tiles (tiles.h), which advance 1,024 cells at a time. A walker's tag is its level. */
#include "search/waves/tiles.h"
#include "search/waves/walkers.h"

#ifndef WIDE
#define WIDE 12
#endif
#ifndef STEEP
#define STEEP 8
#endif
enum { FIRST_STINT = 16, LONGEST_STINT = 256 };

typedef struct {
    fan_table fans;
    doors map;
    walker_queue queue;
    path_buffer path;
    tile_wave *tiles;
} bfs;

static void release(void *state) {
    bfs *search = state;
    doors_destroy(&search->map);
    tiles_destroy(search->tiles);
    free(search->queue.slots);
    free(search->path.moves);
    mb_block_destroy(search);
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    if (moves != 4)
        return MB_INVALID;
    bfs *search = mb_block_create(1, sizeof *search);
    if (!search)
        return MB_NO_MEMORY;
    search->tiles = tiles_create(grid);
    if (!search->tiles || !doors_create(grid, &search->map) ||
        !queue_make_room(&search->queue, FIRST_STINT)) {
        release(search);
        return MB_NO_MEMORY;
    }
    fan_table_fill(&search->fans, &search->map, (const int[]){1, 1, 1, 1});
    *state = search;
    return MB_OK;
}

/* Moves up to `stint` walkers, and stops at one that stands before the goal. With few walkers each
 * step waits for the last; `bets_on_straight` then lets the processor run ahead. */
SPECIALISED void walk(bfs *search, size_t stint, size_t goal, bool bets_on_straight,
                      uint64_t *expanded) {
    const doors map = search->map;
    walker *head = search->queue.head, *tail = search->queue.tail;
    uint64_t entered = 0;
    for (const walker *stop = head + stint;
         head < stop && head < tail && walker_index(*head) != goal; head++) {
        const walker one = *head;
        const move_set ahead = 1U << opposite(walker_back(one));
        if (bets_on_straight &&
            doors_of(&map, walker_index(one)) == (ahead | 1U << walker_back(one))) {
            doors_shut(&map, walker_index(one), ahead);
            *tail++ = (one & WITHOUT_BACK) + search->fans.changes[ahead][0];
            entered++;
        } else {
            tail = fan_out(&search->fans, one, walker_enter(&map, one, &entered), tail);
        }
    }
    search->queue.head = head;
    search->queue.tail = tail;
    *expanded += entered;
}

static bool is_wide(const walker_queue *queue) {
    const size_t width = queue_length(queue);
    return width >= WIDE && width * STEEP >= walker_tag(*queue->head);
}

static size_t rest_of_level(const walker_queue *queue) {
    size_t count = 0;
    while (count < queue_length(queue) &&
           walker_tag(queue->head[count]) == walker_tag(*queue->head))
        count++;
    return count;
}

/* The queue holds one whole level. All walkers of a new cell bar a way back, though only one can
 * enter it. */
static mb_status finish_in_tiles(bfs *search, mb_cell goal, mb_answer *answer) {
    const doors *map = &search->map;
    const walker_queue *queue = &search->queue;
    for (const walker *one = queue->head; one < queue->tail; one++)
        if (walker_is_first(map, *one))
            tiles_seed(search->tiles, doors_cell(map, walker_index(*one)), walker_back(*one));
    uint64_t seeds = 0;
    for (const walker *one = queue->head; one < queue->tail; one++)
        walker_enter(map, *one, &seeds);
    const size_t walked = walker_tag(*queue->head);
    size_t levels;
    mb_status status = MB_NO_PATH;
    if (tiles_spread(search->tiles, goal, &levels))
        status = path_answer(&search->path, walked + levels, answer);
    if (status == MB_OK) {
        uint8_t *const joint = search->path.moves + walked;
        doors_trace(map, doors_index(map, tiles_trace(search->tiles, goal, levels, joint)), joint);
    }
    answer->expanded += tiles_reset(search->tiles);
    return status;
}

/* Walks until the queue is empty, or the goal is next, or a wide frontier is one whole level. */
static bool walk_while_narrow(bfs *search, size_t goal, uint64_t *expanded) {
    walker_queue *queue = &search->queue;
    for (size_t stint = FIRST_STINT; queue_length(queue) > 0 && walker_index(*queue->head) != goal;
         stint += stint < LONGEST_STINT ? stint / 2 : 0) {
        const bool is_last = is_wide(queue);
        if (is_last)
            stint = rest_of_level(queue);
        if (!queue_make_room(queue, stint))
            return false;
        if (queue_length(queue) == 1)
            walk(search, stint, goal, true, expanded);
        else
            walk(search, stint, goal, false, expanded);
        if (is_last)
            break;
    }
    return true;
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    bfs *search = state;
    const doors *map = &search->map;
    walker_queue *queue = &search->queue;
    if (!ends_are_free(map->grid, start, goal))
        return MB_NO_PATH;
    const size_t source = doors_index(map, start), target = doors_index(map, goal);
    if (source == target)
        return MB_OK;
    queue_begin(queue, &search->fans, map, walker_at(source, 0));
    answer->expanded = 1;
    const bool had_room = walk_while_narrow(search, target, &answer->expanded);
    const size_t reach = answer->expanded;
    const mb_status status =
        !had_room                  ? MB_NO_MEMORY
        : queue_length(queue) == 0 ? MB_NO_PATH
        : walker_index(*queue->head) == target
            ? walker_answer(map, *queue->head, walker_tag(*queue->head), &search->path, answer)
            : finish_in_tiles(search, goal, answer);
    doors_reopen(map, start, reach);
    return status;
}

const mb_algorithm MB_PER_ISA(mb_bfs) = {
    .name = "bfs",
    .summary = "Breadth-first search, branch-free in corridors and on bit tiles in the open",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_OPTIMAL,
    .textbook = "bfs-textbook",
    .prepare = prepare,
    .query = query,
    .release = release,
};
