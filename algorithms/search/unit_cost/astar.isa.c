/* A* with 4 moves on a plain map, without a heap: best first on f = g + h, the moves made plus an
 * estimate of those left.
 *
 * Under the Manhattan estimate a move towards the goal leaves f alone, and any other adds
 * 2. So the open list is two layers, for this value of f and the next:
 *
 *     2 1 1 1 1 1 1       The layers of a search from s to g, as the number of moves away from the
 *     1 s 0 0 # 1 1       goal. That is the detour number of F. O. Hadlock, "A shortest path
 *     1 0 0 0 # 1 g       algorithm for grid graphs", Networks 7(4), 1977.
 *     2 1 1 1 # 2 2
 *
 * In corridors the layers are two queues of cells (astar_queues.isa.c). Where the search branches
 * widely they are flooded on tiles of bits (layer_tiles.h), until those stop paying.
 *
 * Within a layer any order is right. Oldest first is faster, as cells need not wait for each other.
 * Newest first dives at the goal, which cuts the last layer short. Nothing tells which layer is
 * last, so each goes oldest first until it has cost half as much as all the earlier ones. */
#include "search/unit_cost/astar.h"

enum {
    MOST_ENTRIES = 16384, /* that may be queued before the tiles are tried, to save memory */
    LEAST_FLOODS = 16,    /* of tiles, between two looks at their yield */
    LEAST_YIELD = 5,      /* in cells a flood, for tiles to be faster than the queues */
    CHANGE_COST = 16      /* of taking an entry to the tiles and back, in cells expanded */
};

static void release(void *state) {
    astar *search = state;
    masks_destroy(&search->masks);
    free(search->queues[0].slots);
    free(search->queues[1].slots);
    layers_destroy(search->tiles);
    free(search->path.moves);
    mb_block_destroy(search);
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    if (moves != 4)
        return MB_INVALID;
    astar *search = mb_block_create(1, sizeof *search);
    if (!search)
        return MB_NO_MEMORY;
    search->grid = grid;
    search->tiles = layers_create(grid);
    if (!search->tiles || !masks_create(grid, &search->masks) ||
        !queue_create(&search->queues[0]) || !queue_create(&search->queues[1])) {
        release(search);
        return MB_NO_MEMORY;
    }
    successors_fill(&search->successors, &search->masks, START_SIDE,
                    (const int[]){[MB_W] = -1, [MB_E] = 1});
    *state = search;
    return MB_OK;
}

static mb_status update(void *state, mb_cell first, mb_cell last) {
    astar *search = state;
    masks_update(&search->masks, search->grid, first, last);
    layers_update(search->tiles, search->grid, first, last);
    return MB_OK;
}

/* The first dive needs no open list if it gets to the goal without a dead end. If it does not, the
 * full search begins with the same moves, and counts their cells. */
static bool first_dive(const move_masks *masks, mb_cell start, mb_cell goal, uint8_t *moves) {
    const mb_move vertical = goal.row < start.row ? MB_N : MB_S;
    const mb_move horizontal = goal.col < start.col ? MB_W : MB_E;
    const ptrdiff_t down = masks->steps[vertical], across = masks->steps[horizontal];
    int32_t rows = abs(goal.row - start.row), cols = abs(goal.col - start.col);
    for (const uint8_t *at = masks->cells + masks_index(masks, start); rows + cols > 0;) {
        const move_set legal = *at;
        if (cols > 0 && legal >> horizontal & 1 && (cols >= rows || !(legal >> vertical & 1))) {
            *moves++ = (uint8_t)horizontal;
            at += across;
            cols--;
        } else if (rows > 0 && legal >> vertical & 1) {
            *moves++ = (uint8_t)vertical;
            at += down;
            rows--;
        } else {
            return false;
        }
    }
    return true;
}

static void seed_tiles(astar *search, const progress *now, bool odd) {
    entry_queue *queue = &search->queues[odd];
    for (const entry *one = queue->head; one < queue->tail; one++) {
        const unsigned byte = search->masks.cells[entry_index(*one)];
        if (!is_marked(byte) || entry_meets(*one, byte))
            layers_seed(search->tiles, now->goal, masks_cell(&search->masks, entry_index(*one)),
                        entry_move(*one), odd);
    }
    queue_clear(queue);
}

typedef struct {
    astar *search;
    const progress *now;
} resumption;

static bool resume_from(void *context, mb_cell from, mb_move move, bool odd) {
    const resumption *to = context;
    return push_from_root(to->search, to->now, from, move, odd);
}

/* Floods so many tiles, through as many layers as they last. */
static outcome flood_tiles(layer_tiles *tiles, progress *now, size_t count) {
    for (; count > 0; count--) {
        if (layers_waiting(tiles, is_odd(now->f)) == 0) {
            if (layers_waiting(tiles, !is_odd(now->f)) == 0)
                return EXHAUSTED;
            now->f += 2;
            note_new_layer(now);
        }
        now->expanded += layers_flood(tiles, now->goal, is_odd(now->f),
                                      now->expanded >= now->dives_from, now->observer);
        if (layers_is_closed(tiles, now->goal))
            return ARRIVED_IN_TILES;
    }
    return UNDER_WAY;
}

/* The tiles are judged over at least their whole open list, which has to be queued again if they
 * are given up. */
static outcome search_in_tiles(astar *search, progress *now) {
    layer_tiles *tiles = search->tiles;
    seed_tiles(search, now, false);
    seed_tiles(search, now, true);
    for (bool pays = true; pays;) {
        const size_t floods =
            LEAST_FLOODS + layers_waiting(tiles, false) + layers_waiting(tiles, true);
        const uint64_t expanded = now->expanded;
        const outcome result = flood_tiles(tiles, now, floods);
        if (result != UNDER_WAY)
            return result;
        pays = now->expanded - expanded >= floods * LEAST_YIELD;
        if (pays)
            now->backoff = 1;
    }
    now->backoff *= 2;
    now->branches_widely = false;
    if (!layers_drain(tiles, resume_from, &(resumption){search, now}))
        return OUT_OF_MEMORY;
    now->tiles_from = now->expanded + now->backoff * (FIRST_BATCH + CHANGE_COST * queued(search));
    return UNDER_WAY;
}

static outcome expand_layers(astar *search, mb_cell start, progress *now) {
    const move_set legal = search->masks.cells[masks_index(&search->masks, start)];
    queue_clear(&search->queues[0]);
    queue_clear(&search->queues[1]);
    report_expanded(now->observer, start);
    const bool is_vertical = abs(now->goal.row - start.row) > abs(now->goal.col - start.col);
    for (unsigned i = 0; i < 4; i++) {
        const mb_move move = is_vertical ? i ^ MB_W : i; /* the longer axis last */
        if (legal >> move & 1 && !push_from_root(search, now, start, move, is_odd(now->f)))
            return OUT_OF_MEMORY;
    }
    outcome result = UNDER_WAY;
    while (result == UNDER_WAY) {
        const bool suits_tiles = (now->branches_widely && now->expanded >= now->tiles_from) ||
                                 queued(search) >= now->backoff * MOST_ENTRIES;
        result = suits_tiles ? search_in_tiles(search, now) : advance_queues(search, now);
    }
    return result;
}

static void trace(astar *search, const progress *now, outcome arrival) {
    uint8_t *const first = search->path.moves, *end = first + now->f;
    mb_cell at = now->goal;
    if (arrival == ARRIVED) {
        report_entered(now->observer, at, now->last_move);
        *--end = (uint8_t)now->last_move;
        at = mb_step(at, opposite(now->last_move));
    }
    while ((end = masks_trace(&search->masks, &at, end)) > first)
        end = layers_trace(search->tiles, now->goal, &at, end);
}

static mb_status search_from(astar *search, mb_cell start, mb_cell goal, size_t estimate,
                             const mb_observer *observer, mb_answer *answer) {
    const move_masks *masks = &search->masks;
    const entry lowest = entry_at(masks_index(masks, (mb_cell){goal.row, 0}), (size_t)goal.col);
    progress now = {.goal = goal,
                    .lowest = lowest,
                    .highest = (lowest + masks->pitch - 1) | (entry)UINT8_MAX << BYTE_SHIFT,
                    .observer = observer,
                    .f = estimate,
                    .expanded = 1,
                    .tiles_from = estimate + estimate / 4,
                    .backoff = 1,
                    .history = NO_HISTORY};
    masks_make_root(masks, masks_index(masks, goal), GOAL_SIDE);
    const outcome result = expand_layers(search, start, &now);
    const mb_status status = result == EXHAUSTED       ? MB_NO_PATH
                             : result == OUT_OF_MEMORY ? MB_NO_MEMORY
                                                       : path_answer(&search->path, now.f, answer);
    if (status == MB_OK)
        trace(search, &now, result);
    answer->expanded = now.expanded;
    layers_reset(search->tiles);
    masks_unmark(masks, start, now.expanded < now.f ? now.expanded : now.f);
    masks_unmark(masks, goal, 0);
    return status;
}

static mb_status watch(void *state, mb_cell start, mb_cell goal, const mb_observer *observer,
                       mb_answer *answer) {
    astar *search = state;
    if (!ends_are_free(search->grid, start, goal))
        return MB_NO_PATH;
    const size_t estimate = open_distance(start, goal, 1, 2);
    if (estimate == 0)
        return MB_OK;
    if (!path_make_room(&search->path, estimate))
        return MB_NO_MEMORY;
    if (!first_dive(&search->masks, start, goal, search->path.moves))
        return search_from(search, start, goal, estimate, observer, answer);
    for (size_t i = 0; observer && i < estimate; i++) {
        report_expanded(observer, start);
        start = mb_step(start, search->path.moves[i]);
        report_entered(observer, start, search->path.moves[i]);
    }
    answer->expanded = estimate;
    return path_answer(&search->path, estimate, answer);
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    return watch(state, start, goal, NULL, answer);
}

/* Not in the registry: `astar` passes its 4-move queries on plain maps to this. */
const mb_algorithm MB_PER_ISA(mb_astar4) = {
    .prepare = prepare, .query = query, .release = release, .watch = watch, .update = update};
