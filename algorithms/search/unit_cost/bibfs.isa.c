/* Breadth-first search from both ends: two waves (wave.h), which mark one set of move masks. The
 * narrower wave moves, a batch at a time, until it comes to a cell of the other. That is the rule
 * of I. Pohl, "Bi-directional search", Machine Intelligence 6, 1971. Both change form together.
 *
 *     start  0 1 2 3 4 -> 3 2 1 0  goal          a = 5, b = 4: the path has 5 + 3 moves
 *
 * Batches need not end with a level. Say that the meeting cell is on level a of the moving wave,
 * while the other has begun level b. The finished levels share no cell, so no path is shorter than
 * a + b - 1. The one found has that length or one more, and all paths between two cells have the
 * same parity, so it is a shortest one. */
#include "search/unit_cost/wave.h"

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    return wave_search_prepare(grid, moves, TWO_WAVES, state);
}

/* Takes a step with each wave in turn, unless the search has ended or ends. */
static wave_status step_both(wave_search *search, wave_status now,
                             wave_status (*step)(wave *self)) {
    for (int i = 0; i < 2 && now == UNDER_WAY; i++) {
        search->moving = i;
        now = step(&search->waves[i]);
    }
    return now;
}

static wave_status spread_in_tiles(wave_search *search) {
    wave *waves = search->waves;
    wave_status now = step_both(search, UNDER_WAY, wave_finish_level);
    now = step_both(search, now, wave_go_to_tiles);
    for (int i = 0; i < 2; i++) /* long enough to pay for changing the other wave's form too */
        waves[i].tiles_until += queue_length(&waves[!i].queue);
    while (now == UNDER_WAY && !wave_is_thin(&waves[search->moving])) {
        search->moving = tiles_width(waves[1].tiles) < tiles_width(waves[0].tiles);
        const wave *other = &waves[!search->moving];
        now = wave_advance_tiles(&waves[search->moving], other, other->origin);
    }
    return step_both(search, now, wave_go_to_queue);
}

/* Waves of equal width take turns. */
static wave_status spread(wave_search *search) {
    wave *waves = search->waves;
    wave_status now = UNDER_WAY;
    for (search->moving = true; now == UNDER_WAY;) {
        search->moving ^= queue_length(&waves[!search->moving].queue) <=
                          queue_length(&waves[search->moving].queue);
        wave *narrower = &waves[search->moving];
        now = wave_is_wide(narrower) ? spread_in_tiles(search) : wave_advance_queue(narrower);
    }
    return now;
}

/* Makes a path lead from its end to its beginning. */
static void turn_round(uint8_t *moves, size_t length) {
    for (size_t i = 0; i < (length + 1) / 2; i++) {
        const uint8_t move = moves[i];
        moves[i] = (uint8_t)opposite(moves[length - 1 - i]);
        moves[length - 1 - i] = (uint8_t)opposite(move);
    }
}

static mb_status join(wave_search *search, mb_answer *answer) {
    const wave *moving = &search->waves[search->moving], *other = &search->waves[!search->moving];
    /* The meeting is on the other wave's level or the one before: parity tells which. */
    const size_t other_level =
        other->level - (other->level + open_distance(other->origin, moving->meeting, 1, 2)) % 2;
    if (path_answer(&search->path, moving->level + other_level, answer) != MB_OK)
        return MB_NO_MEMORY;
    const size_t first_length = search->moving ? other_level : moving->level;
    uint8_t *const halves[] = {search->path.moves, search->path.moves + first_length};
    wave_trace_meeting(moving, halves[search->moving]);
    wave_trace(other, moving->meeting, other_level, halves[!search->moving]);
    turn_round(halves[1], answer->length - first_length);
    return MB_OK;
}

static mb_status watch(void *state, mb_cell start, mb_cell goal, const mb_observer *observer,
                       mb_answer *answer) {
    wave_search *search = state;
    if (!ends_are_free(search->grid, start, goal))
        return MB_NO_PATH;
    if (is_same_cell(start, goal))
        return MB_OK;
    wave_begin(&search->waves[0], start, observer);
    wave_begin(&search->waves[1], goal, observer);
    const wave_status now = spread(search);
    const mb_status status = now == MET        ? join(search, answer)
                             : now == DIED_OUT ? MB_NO_PATH
                                               : MB_NO_MEMORY;
    answer->expanded = wave_reset(&search->waves[0]) + wave_reset(&search->waves[1]);
    return status;
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    return watch(state, start, goal, NULL, answer);
}

const mb_algorithm MB_PER_ISA(mb_bibfs) = {
    .name = "bibfs",
    .summary = "Breadth-first search from both ends",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_OPTIMAL,
    .prepare = prepare,
    .query = query,
    .release = wave_search_release,
    .watch = watch,
    .update = wave_search_update,
};
