/* A* with 4 moves, without a heap; 8 moves go to best_first/ordered.isa.c.
 *
 * Under the Manhattan estimate a move towards the goal leaves f = g + h alone, and any other adds
 * 2. So the open list is two queues of walkers (walkers.h): this layer of f and the next. A
 * walker's tag is its column.
 *
 * Within a layer any order is right. Oldest first is the faster, as walkers need not wait for each
 * other. Newest first dives at the goal, which cuts the last layer short. Nothing tells which layer
 * is last, so each goes oldest first until it has cost a share of all the earlier ones. */
#include "search/waves/walkers.h"

#ifndef SHARE
#define SHARE 4
#endif
enum { STINT = 64, LEAST_TO_SIFT = 4096 };

extern const mb_algorithm MB_PER_ISA(mb_astar8);

typedef struct {
    fan_table fans;
    doors map;
    walker_queue layer, next_layer;
    path_buffer path;
    void *eight_moves; /* if not NULL, the state that answers in place of this one */
} astar;

typedef struct {
    size_t index, col, row_begin, row_end;
} target;

static void release(void *state) {
    astar *search = state;
    if (search->eight_moves)
        MB_PER_ISA(mb_astar8).release(search->eight_moves);
    doors_destroy(&search->map);
    free(search->layer.slots);
    free(search->next_layer.slots);
    free(search->path.moves);
    mb_block_destroy(search);
}

static mb_status prepare_4_moves(const mb_grid *grid, astar *search) {
    if (!doors_create(grid, &search->map) || !queue_make_room(&search->layer, STINT) ||
        !queue_make_room(&search->next_layer, STINT))
        return MB_NO_MEMORY;
    fan_table_fill(&search->fans, &search->map, (const int[]){0, 0, -1, 1});
    return MB_OK;
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    astar *search = mb_block_create(1, sizeof *search);
    if (!search)
        return MB_NO_MEMORY;
    const mb_status status = moves == 4
                                 ? prepare_4_moves(grid, search)
                                 : MB_PER_ISA(mb_astar8).prepare(grid, moves, &search->eight_moves);
    if (status == MB_OK)
        *state = search;
    else
        release(search);
    return status;
}

/* The first dive needs no open list, since it ends at the goal or at its first dead end. It takes
 * the moves that `dive` would, which therefore starts again and counts these cells. */
static bool first_dive(const mb_grid *grid, mb_cell cell, mb_cell goal, uint8_t *moves) {
    const mb_grid floor = *grid;
    const int32_t down = goal.row < cell.row ? -1 : 1, right = goal.col < cell.col ? -1 : 1;
    const uint8_t vertical = down < 0 ? MB_N : MB_S, horizontal = right < 0 ? MB_W : MB_E;
    for (int32_t rows = abs(goal.row - cell.row), cols = abs(goal.col - cell.col);
         rows + cols > 0;) {
        if (rows > cols ? mb_is_free(&floor, cell.row + down, cell.col)
                        : !mb_is_free(&floor, cell.row, cell.col + right)) {
            if (rows <= cols && !(rows > 0 && mb_is_free(&floor, cell.row + down, cell.col)))
                return false;
            *moves++ = vertical;
            cell.row += down;
            rows--;
        } else {
            if (rows > cols && !(cols > 0 && mb_is_free(&floor, cell.row, cell.col + right)))
                return false;
            *moves++ = horizontal;
            cell.col += right;
            cols--;
        }
    }
    return true;
}

static inline move_set towards(const target *goal, walker one) {
    const size_t index = walker_index(one), col = walker_tag(one);
    return (move_set)(index >= goal->row_end) << MB_N |
           (move_set)(index < goal->row_begin) << MB_S | (move_set)(col > goal->col) << MB_W |
           (move_set)(col < goal->col) << MB_E;
}

/* The axis on which the goal is farther, which keeps the most ways to it open. */
static inline move_set longer_axis(const target *goal, size_t pitch, walker one) {
    const ptrdiff_t cols = (ptrdiff_t)(goal->col - walker_tag(one));
    const ptrdiff_t rows_by_pitch = (ptrdiff_t)(goal->index - walker_index(one)) - cols;
    const bool is_vertical = labs(rows_by_pitch) > labs(cols) * (ptrdiff_t)pitch;
    return (1U << MB_W | 1U << MB_E) >> 2 * is_vertical;
}

/* Moves up to a stint of this layer's walkers. Returns the one that stands before the goal, or 0.
 */
SPECIALISED const walker *walk(astar *search, const target *aim, bool dives, uint64_t *expanded) {
    const doors map = search->map;
    const target goal = *aim;
    const fan_table *fans = &search->fans;
    walker *head = search->layer.head, *tail = search->layer.tail, *later = search->next_layer.tail;
    uint64_t entered = 0;
    const walker *arrived = NULL;
    for (size_t left = STINT; left > 0 && head < tail; left--) {
        const walker *taken = dives ? --tail : head++;
        const walker one = *taken;
        if (walker_index(one) == goal.index) {
            arrived = taken;
            break;
        }
        const move_set onward = walker_enter(&map, one, &entered),
                       closer = onward & towards(&goal, one);
        later = fan_out(fans, one, onward ^ closer, later);
        const move_set newest = dives ? closer & longer_axis(&goal, map.pitch, one) : closer;
        if (dives)
            tail = fan_out(fans, one, closer ^ newest, tail);
        tail = fan_out(fans, one, newest, tail);
    }
    search->layer.head = head;
    search->layer.tail = tail;
    search->next_layer.tail = later;
    *expanded += entered;
    return arrived;
}

/* On open ground most walkers of the next layer lose their cells to this one. */
static void sift(const doors *map, walker_queue *queue) {
    walker *kept = queue->head;
    for (const walker *one = queue->head, *end = queue->tail; one < end; one++) {
        *kept = *one;
        kept += walker_is_first(map, *kept);
    }
    queue->tail = kept;
}

static mb_status search_layers(astar *search, const target *goal, size_t f, mb_answer *answer) {
    uint64_t dives_from = 0;
    size_t sifts_from = LEAST_TO_SIFT;
    for (;;) {
        if (queue_length(&search->layer) == 0) {
            const walker_queue spent = search->layer;
            search->layer = search->next_layer;
            search->next_layer = spent;
            queue_clear(&search->next_layer);
            if (queue_length(&search->layer) == 0)
                return MB_NO_PATH;
            if (queue_length(&search->layer) > 32)
                sift(&search->map, &search->layer);
            f += 2;
            dives_from = answer->expanded + answer->expanded / SHARE;
        }
        if (queue_length(&search->next_layer) >= sifts_from) {
            sift(&search->map, &search->next_layer);
            sifts_from = LEAST_TO_SIFT + 2 * queue_length(&search->next_layer);
        }
        if (!queue_make_room(&search->layer, STINT) || !queue_make_room(&search->next_layer, STINT))
            return MB_NO_MEMORY;
        const walker *arrived = answer->expanded < dives_from
                                    ? walk(search, goal, false, &answer->expanded)
                                    : walk(search, goal, true, &answer->expanded);
        if (arrived)
            return walker_answer(&search->map, *arrived, f, &search->path, answer);
    }
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    astar *search = state;
    if (search->eight_moves)
        return MB_PER_ISA(mb_astar8).query(search->eight_moves, start, goal, answer);
    const doors *map = &search->map;
    if (!ends_are_free(map->grid, start, goal))
        return MB_NO_PATH;
    const size_t estimate = open_distance(start, goal, 1, 2);
    if (estimate == 0)
        return MB_OK;
    if (!path_make_room(&search->path, estimate))
        return MB_NO_MEMORY;
    if (first_dive(map->grid, start, goal, search->path.moves)) {
        answer->expanded = estimate;
        return path_answer(&search->path, estimate, answer);
    }
    const size_t index = doors_index(map, goal), row_begin = index - (size_t)goal.col;
    const target aim = {index, (size_t)goal.col, row_begin, row_begin + map->pitch};
    const walker first = walker_at(doors_index(map, start), (size_t)start.col);
    const move_set open = walker_begin(map, first), closer = open & towards(&aim, first);
    const move_set newest = closer & longer_axis(&aim, map->pitch, first);
    queue_clear(&search->layer);
    queue_clear(&search->next_layer);
    search->layer.tail = fan_out(&search->fans, first, closer ^ newest, search->layer.tail);
    search->layer.tail = fan_out(&search->fans, first, newest, search->layer.tail);
    search->next_layer.tail = fan_out(&search->fans, first, open ^ closer, search->next_layer.tail);
    answer->expanded = 1;
    const mb_status status = search_layers(search, &aim, estimate, answer);
    doors_reopen(map, start, answer->expanded);
    return status;
}

const mb_algorithm MB_PER_ISA(mb_astar) = {
    .name = "astar",
    .summary = "A* on plain queues in place of a heap",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_OPTIMAL,
    .textbook = "astar-textbook",
    .prepare = prepare,
    .query = query,
    .release = release,
};
