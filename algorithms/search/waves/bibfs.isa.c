/* Breadth-first search from both ends: two waves (wave.h). The narrower one moves, a stint at a
 * time, until it enters a cell that the other has entered. Both change form together.
 *
 * Stints need not end with a level. Say that the first such cell is on level a of one wave, while
 * the other is on level b. The finished levels share no cell, so no path is shorter than a + b - 1.
 * The one found has that length or one more, and all paths between two cells have one parity. */
#include "search/waves/path.h"
#include "search/waves/wave.h"

enum { WALKERS_A_STINT = 32 };

typedef struct {
    wave waves[2]; /* from the start and from the goal */
    path_buffer path;
    mb_cell meeting;
} bibfs;

typedef enum { APART, MET, DIED_OUT, OUT_OF_MEMORY } progress;

static void release(void *state) {
    bibfs *search = state;
    wave_destroy(&search->waves[0]);
    wave_destroy(&search->waves[1]);
    free(search->path.moves);
    mb_block_destroy(search);
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    if (moves != 4)
        return MB_INVALID;
    bibfs *search = mb_block_create(1, sizeof *search);
    if (!search)
        return MB_NO_MEMORY;
    if (!wave_create(grid, &search->waves[0]) || !wave_create(grid, &search->waves[1])) {
        release(search);
        return MB_NO_MEMORY;
    }
    *state = search;
    return MB_OK;
}

/* The other wave's entry shows as a shut door. A dead end has none to shut, but waves meet before
 * they get to one. */
static inline bool meets(const doors *map, const doors *other, walker one) {
    return doors_of(map, walker_index(one)) & ~doors_of(other, walker_index(one));
}

static progress meet_at(bibfs *search, const doors *map, walker one) {
    walker_enter_first(map, one);
    search->meeting = doors_cell(map, walker_index(one));
    return MET;
}

SPECIALISED progress walk(bibfs *search, bool side, size_t stint, const mb_observer *observer,
                          uint64_t *expanded) {
    wave *self = &search->waves[side];
    if (!queue_make_room(&self->queue, stint))
        return OUT_OF_MEMORY;
    const doors map = self->map, other = search->waves[!side].map;
    walker *head = self->queue.head, *tail = self->queue.tail;
    uint64_t entered = 0;
    const walker *stop = head + stint;
    for (; head < stop && head < tail && !meets(&map, &other, *head); head++) {
        walker_report(&map, *head, observer);
        tail = wave_step(self, &map, *head, tail, &entered);
    }
    wave_end_stint(self, head, tail, entered);
    *expanded += entered;
    return head == tail ? DIED_OUT : head < stop ? meet_at(search, &self->map, *head) : APART;
}

/* Leaves both queues with one whole level, unless the search ends first. */
SPECIALISED progress walk_while_narrow(bibfs *search, const mb_observer *observer,
                                       uint64_t *expanded) {
    const wave *waves = search->waves;
    progress now = APART;
    for (bool side = true; now == APART;) {
        side ^= queue_length(&waves[!side].queue) <= queue_length(&waves[side].queue);
        if (wave_is_wide(&waves[side]))
            break;
        now = walk(search, side, WALKERS_A_STINT, observer, expanded);
    }
    for (int side = 0; side < 2 && now == APART; side++)
        now = walk(search, side, wave_rest_of_level(&waves[side]), observer, expanded);
    return now;
}

static progress go_to_tiles(bibfs *search, bool side, const mb_observer *observer) {
    wave *self = &search->waves[side];
    for (const walker *one = self->queue.head; one < self->queue.tail; one++)
        if (meets(&self->map, &search->waves[!side].map, *one))
            return meet_at(search, &self->map, *one);
    wave_go_to_tiles(self, observer);
    return APART;
}

typedef struct {
    const tile_wave *tiles;
    const mb_observer *observer;
} watched_tiles;

static void report(void *context, mb_cell cell) {
    const watched_tiles *watched = context;
    const mb_observer *observer = watched->observer;
    observer->entered(observer->context, cell, opposite(tiles_way_back(watched->tiles, cell)));
    observer->expanded(observer->context, cell);
}

/* Returns APART with both waves as walkers again. */
static progress spread_in_tiles(bibfs *search, const mb_observer *observer) {
    wave *waves = search->waves;
    bool side;
    do {
        side = tiles_width(waves[1].tiles) < tiles_width(waves[0].tiles);
        for (int level = 0; level < TILE_STINT; level++) {
            tiles_advance(waves[side].tiles);
            if (observer)
                tiles_visit(waves[side].tiles, report,
                            &(watched_tiles){waves[side].tiles, observer});
            if (tiles_meet(waves[side].tiles, waves[!side].tiles, &search->meeting))
                return MET;
        }
    } while (!wave_is_thin(&waves[side]));
    return wave_go_to_walkers(&waves[0]) && wave_go_to_walkers(&waves[1]) ? APART : OUT_OF_MEMORY;
}

SPECIALISED progress spread(bibfs *search, const mb_observer *observer, uint64_t *expanded) {
    progress now = APART;
    while (now == APART) {
        now = walk_while_narrow(search, observer, expanded);
        for (int side = 0; side < 2 && now == APART; side++)
            now = go_to_tiles(search, side, observer);
        if (now == APART)
            now = spread_in_tiles(search, observer);
    }
    return now;
}

/* Both halves are traced towards the meeting, so the second is then turned round. */
static mb_status join(bibfs *search, mb_answer *answer) {
    const wave *waves = search->waves;
    const size_t room = wave_level(&waves[0]) + wave_level(&waves[1]);
    if (!path_make_room(&search->path, room))
        return MB_NO_MEMORY;
    uint8_t *const end = search->path.moves + room;
    uint8_t *const joint = wave_trace(&waves[1], search->meeting, end);
    for (uint8_t *low = joint, *high = end - 1; low <= high; low++, high--) {
        const uint8_t move = *low;
        *low = (uint8_t)opposite(*high);
        *high = (uint8_t)opposite(move);
    }
    answer_with_path(answer, wave_trace(&waves[0], search->meeting, joint), end, 0);
    return MB_OK;
}

SPECIALISED mb_status run(bibfs *search, mb_cell start, mb_cell goal, const mb_observer *observer,
                          mb_answer *answer) {
    const mb_cell ends[] = {start, goal};
    if (!ends_are_free(search->waves[0].map.grid, start, goal))
        return MB_NO_PATH;
    if (start.row == goal.row && start.col == goal.col)
        return MB_OK;
    for (int side = 0; side < 2; side++, answer->expanded++) {
        wave_begin(&search->waves[side], ends[side]);
        if (observer)
            observer->expanded(observer->context, ends[side]);
    }
    const progress now = spread(search, observer, &answer->expanded);
    const mb_status status = now == MET        ? join(search, answer)
                             : now == DIED_OUT ? MB_NO_PATH
                                               : MB_NO_MEMORY;
    for (int side = 0; side < 2; side++) {
        answer->expanded += tiles_reset(search->waves[side].tiles);
        doors_reopen(&search->waves[side].map, ends[side], answer->expanded);
    }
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
