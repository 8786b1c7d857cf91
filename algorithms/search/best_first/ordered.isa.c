/* A* with 8 moves and Dijkstra's algorithm: one search, in exact order of f, without a heap.
 *
 * A move raises f = g + h by one of six amounts: 0, 2 - sqrt(2), 2 sqrt(2) - 2, sqrt(2), 2 or
 * 2 sqrt(2) under the octile estimate, and 1 or sqrt(2) under none. Cells are expanded in order of
 * f, so a plain queue for each amount stays sorted by itself, and the best cell is at the head of
 * one of them. Moves that leave f alone come first and newest first, which runs through ties
 * straight to the goal.
 *
 * The first arrival at a cell is the best, so no cell stores a cost. Everything waiting lies within
 * 2 sqrt(2) of the current f, so 32 bits of each cost are enough to compare. Only canonical
 * successors are tried, which on open ground reach each cell once. */
#include "memory/block.h"
#include "registry/isa.h"
#include "search/best_first/costs.h"
#include "search/best_first/marks.h"
#include "search/best_first/ring.h"

/* The top three bits of a rise tell it from the others. */
#define QUEUE_FOR(rise) ((rise) >> 29)
enum {
    LEVEL = QUEUE_FOR(0),
    BY_0_6 = QUEUE_FOR(2 * STRAIGHT - DIAGONAL),
    BY_0_8 = QUEUE_FOR(2 * DIAGONAL - 2 * STRAIGHT),
    BY_1 = QUEUE_FOR(STRAIGHT),
    BY_1_4 = QUEUE_FOR(DIAGONAL),
    BY_2 = QUEUE_FOR(2 * STRAIGHT),
    BY_2_8 = QUEUE_FOR(2 * DIAGONAL),
    QUEUES
};
_Static_assert(2 * DIAGONAL < UINT32_MAX, "a rise fits in 32 bits");
_Static_assert(LEVEL < BY_0_6 && BY_0_6 < BY_0_8 && BY_0_8 < BY_1_4 && BY_1 < BY_1_4 &&
                   BY_1_4 < BY_2 && BY_2 < BY_2_8,
               "each rise of one search has its own queue");

typedef struct {
    const mb_grid *grid;
    const canonical_order *order;
    marks board;
    ring queues[QUEUES];
} ordered_search;

static void release(void *state) {
    ordered_search *search = state;
    mb_marks_destroy(&search->board);
    for (size_t i = 0; i < QUEUES; i++)
        mb_block_destroy(search->queues[i].slots);
    free(search);
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    if (moves != 4 && moves != 8)
        return MB_INVALID;
    ordered_search *search = calloc(1, sizeof *search);
    if (!search)
        return MB_NO_MEMORY;
    search->grid = grid;
    search->order = moves == 8 ? &mb_canonical_8 : &mb_canonical_4;
    bool made = mb_marks_create(grid, &search->board);
    for (size_t i = 0; made && i < QUEUES; i++)
        made = mb_ring_grow(&search->queues[i]);
    if (!made) {
        release(search);
        return MB_NO_MEMORY;
    }
    *state = search;
    return MB_OK;
}

/* How far above `f` a queue's head lies, with the queue's number in the lowest bits. */
static inline uint64_t rank_queue(const ring *queues, unsigned number, uint32_t f) {
    const ring *queue = &queues[number];
    return (uint64_t)(ring_oldest(queue)->f - f) << 3 | number | -(uint64_t)ring_is_empty(queue);
}

static inline uint64_t lower(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* The queue whose head comes next after `f`, or NULL if all are empty. */
SPECIALISED ring *best_queue(ring *queues, uint32_t f, bool guided) {
    uint64_t best =
        lower(rank_queue(queues, guided ? BY_0_8 : BY_1, f), rank_queue(queues, BY_1_4, f));
    if (guided)
        best = lower(lower(best, rank_queue(queues, BY_0_6, f)),
                     lower(rank_queue(queues, BY_2, f), rank_queue(queues, BY_2_8, f)));
    return best == UINT64_MAX ? NULL : &queues[best & 7];
}

SPECIALISED uint32_t estimate(spot from, mb_cell goal, bool guided) {
    return guided ? (uint32_t)open_distance(cell_of(from), goal, STRAIGHT, DIAGONAL) : 0;
}

/* Marks cells until it has marked the goal, and counts them in `expanded`. */
SPECIALISED mb_status explore(ordered_search *search, mb_cell start, mb_cell goal, bool guided,
                              const mb_observer *observer, uint64_t *expanded) {
    const marks board = search->board;
    const canonical_order *const order = search->order;
    ring *const queues = search->queues, *current = &queues[BY_1_4];
    arrival here = {estimate(spot_of(start), goal, guided), 0, spot_of(start), NO_MOVE};
    for (;;) {
        const size_t index = index_of(&board.map, here.to);
        const uint8_t *const cell = &board.cells[index];
        if (is_unmarked(*cell) || here.move == NO_MOVE) {
            move_set moves = successors(order, here.move, *cell);
            mark(&board, index, here.move, (*expanded)++);
            if (observer && here.move != NO_MOVE)
                observer->entered(observer->context, cell_of(here.to), (mb_move)here.move);
            if (observer)
                observer->expanded(observer->context, cell_of(here.to));
            if (here.to == spot_of(goal))
                return MB_OK;
            for (; moves; moves &= moves - 1) {
                const unsigned move = first_move(moves);
                const spot to = here.to + spot_step(move);
                const uint32_t g = here.g + (uint32_t)move_cost(move);
                const uint32_t f = g + estimate(to, goal, guided);
                if (!ring_add_if(&queues[QUEUE_FOR(f - here.f)],
                                 is_unmarked(cell[board.steps[move]]), (arrival){f, g, to, move}))
                    return MB_NO_MEMORY;
            }
        }
        if (guided && !ring_is_empty(&queues[LEVEL])) {
            here = ring_take_newest(&queues[LEVEL]);
            continue;
        }
        if (ring_is_empty(current) || ring_oldest(current)->f != here.f)
            current = best_queue(queues, here.f, guided);
        if (!current)
            return MB_NO_PATH;
        here = ring_take_oldest(current);
    }
}

SPECIALISED mb_status solve(ordered_search *search, mb_cell start, mb_cell goal, bool guided,
                            const mb_observer *observer, mb_answer *answer) {
    if (!ends_are_free(search->grid, start, goal))
        return MB_NO_PATH;
    for (size_t i = 0; i < QUEUES; i++)
        search->queues[i].head = search->queues[i].tail = 0;
    uint64_t expanded = 0;
    const mb_status status = explore(search, start, goal, guided, observer, &expanded);
    if (status == MB_OK)
        mb_marks_trace(&search->board, spot_of(goal), answer);
    mb_marks_erase(&search->board, expanded);
    answer->expanded = expanded;
    return status;
}

static mb_status query_astar(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    return solve(state, start, goal, true, NULL, answer);
}

static mb_status query_dijkstra(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    return solve(state, start, goal, false, NULL, answer);
}

static mb_status watch_dijkstra(void *state, mb_cell start, mb_cell goal,
                                const mb_observer *observer, mb_answer *answer) {
    return solve(state, start, goal, false, observer, answer);
}

/* Not in the registry: the `astar` entry hands its 8-move queries to this one. */
const mb_algorithm MB_PER_ISA(mb_astar8) = {
    .name = "astar8",
    .summary = "A* with 8 moves, on one sorted queue for each rise in f",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_8 | MB_OPTIMAL,
    .textbook = "astar-textbook",
    .prepare = prepare,
    .query = query_astar,
    .release = release,
};

const mb_algorithm MB_PER_ISA(mb_dijkstra) = {
    .name = "dijkstra",
    .summary = "Dijkstra's algorithm, on one sorted queue for each cost of a move",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_OPTIMAL,
    .prepare = prepare,
    .query = query_dijkstra,
    .release = release,
    .watch = watch_dijkstra,
};
