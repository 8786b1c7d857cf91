/* Breadth-first search from both ends: two queues of walkers (walkers.h), each with its own doors.
 * The shorter queue moves, a stint at a time, until it enters a cell that the other has entered.
 *
 * Stints need not end with a level. Say that the first such cell is on level a of one wave, while
 * the other is on level b. The finished levels share no cell, so no path is shorter than a + b - 1.
 * The one found has that length or one more, and all paths between two cells have one parity. */
#include "search/waves/walkers.h"

enum { STINT = 32 };

typedef struct {
    doors map;
    walker_queue queue;
} wave;

typedef struct {
    fan_table fans;
    wave waves[2]; /* from the start and from the goal */
    path_buffer path;
} bibfs;

static void release(void *state) {
    bibfs *search = state;
    for (size_t side = 0; side < 2; side++) {
        doors_destroy(&search->waves[side].map);
        free(search->waves[side].queue.slots);
    }
    free(search->path.moves);
    mb_block_destroy(search);
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    if (moves != 4)
        return MB_INVALID;
    bibfs *search = mb_block_create(1, sizeof *search);
    if (!search)
        return MB_NO_MEMORY;
    for (wave *each = search->waves; each < search->waves + 2; each++)
        if (!doors_create(grid, &each->map) || !queue_make_room(&each->queue, STINT)) {
            release(search);
            return MB_NO_MEMORY;
        }
    fan_table_fill(&search->fans, &search->waves[0].map, (const int[]){1, 1, 1, 1});
    *state = search;
    return MB_OK;
}

/* Moves a stint of walkers. True if it stopped at one whose cell the other wave has entered, which
 * shows as a door shut there. A dead end has none to shut, but waves meet before it. */
SPECIALISED bool walk(const fan_table *fans, wave *own, const wave *other,
                      const mb_observer *observer, uint64_t *expanded) {
    const doors map = own->map, other_map = other->map;
    walker *head = own->queue.head, *tail = own->queue.tail;
    uint64_t entered = 0;
    bool have_met = false;
    for (const walker *stop = head + STINT; head < stop && head < tail; head++) {
        const walker one = *head;
        const size_t index = walker_index(one);
        const bool is_first = walker_is_first(&map, one);
        if (observer && is_first)
            observer->entered(observer->context, doors_cell(&map, index),
                              opposite(walker_back(one)));
        have_met = doors_of(&map, index) & ~doors_of(&other_map, index);
        if (have_met)
            break;
        if (observer && is_first)
            observer->expanded(observer->context, doors_cell(&map, index));
        tail = fan_out(fans, one, walker_enter(&map, one, &entered), tail);
    }
    own->queue.head = head;
    own->queue.tail = tail;
    *expanded += entered;
    return have_met;
}

/* Both halves are traced towards the meeting place, so the second is then turned round. */
static mb_status join(bibfs *search, wave *arriving, mb_answer *answer) {
    const walker arrived = *arriving->queue.head;
    uint64_t meetings = 0;
    walker_enter(&arriving->map, arrived, &meetings);
    const mb_status status = path_answer(&search->path, answer->expanded, answer);
    if (status != MB_OK)
        return status;
    uint8_t *const end = search->path.moves + answer->length;
    uint8_t *const joint = doors_trace(&search->waves[1].map, walker_index(arrived), end);
    for (uint8_t *low = joint, *high = end; low < high--; low++) {
        const uint8_t move = *low;
        *low = (uint8_t)opposite(*high);
        *high = (uint8_t)opposite(move);
    }
    answer_with_path(answer, doors_trace(&search->waves[0].map, walker_index(arrived), joint), end,
                     0);
    return MB_OK;
}

SPECIALISED mb_status meet(bibfs *search, const mb_observer *observer, mb_answer *answer) {
    for (wave *waves = search->waves;;) {
        const bool side = queue_length(&waves[1].queue) < queue_length(&waves[0].queue);
        if (queue_length(&waves[side].queue) == 0)
            return MB_NO_PATH;
        if (!queue_make_room(&waves[side].queue, STINT))
            return MB_NO_MEMORY;
        if (walk(&search->fans, &waves[side], &waves[!side], observer, &answer->expanded))
            return join(search, &waves[side], answer);
    }
}

SPECIALISED mb_status run(bibfs *search, mb_cell start, mb_cell goal, const mb_observer *observer,
                          mb_answer *answer) {
    const mb_cell ends[] = {start, goal};
    if (!ends_are_free(search->waves[0].map.grid, start, goal))
        return MB_NO_PATH;
    if (start.row == goal.row && start.col == goal.col)
        return MB_OK;
    for (size_t side = 0; side < 2; side++) {
        wave *each = &search->waves[side];
        queue_begin(&each->queue, &search->fans, &each->map,
                    walker_at(doors_index(&each->map, ends[side]), 0));
        if (observer)
            observer->expanded(observer->context, ends[side]);
        answer->expanded++;
    }
    const mb_status status = meet(search, observer, answer);
    for (size_t side = 0; side < 2; side++)
        doors_reopen(&search->waves[side].map, ends[side], answer->expanded);
    return status;
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    return run(state, start, goal, NULL, answer);
}

static mb_status watch(void *state, mb_cell start, mb_cell goal, const mb_observer *observer,
                       mb_answer *answer) {
    return run(state, start, goal, observer, answer);
}

const mb_algorithm MB_PER_ISA(mb_bibfs) = {
    .name = "bibfs",
    .summary = "Breadth-first search from both ends",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_OPTIMAL,
    .prepare = prepare,
    .query = query,
    .release = release,
    .watch = watch,
};
