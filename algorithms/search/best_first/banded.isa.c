/* A* with 8 moves and Dijkstra's algorithm: one search, with an estimate or without.
 *
 * A move raises f = g + h by at most 2 sqrt(2), so the open list is a few stacks, each for a band
 * of f narrower than any rise but 0. The newest cells of the lowest band are expanded as a batch,
 * in two loops with no branch to mispredict: one lists their canonical moves, the other makes them.
 * Order within a band costs no accuracy: labels are exact, a cell whose label improves waits again,
 * and the search ends only when nothing waiting could improve the goal's. */
#include "memory/block.h"
#include "registry/isa.h"
#include "search/best_first/bands.h"
#include "search/best_first/members.h"

/* A band is 2 to this power wide. */
enum { GUIDED_BAND_BITS = 29, BLIND_BAND_BITS = 30 };
_Static_assert(2 * DIAGONAL <= (BANDS - UINT64_C(1)) << GUIDED_BAND_BITS,
               "no rise goes right round the circle");

enum { BATCH = 64 };

typedef struct {
    labels board;
    bands open;
    const canonical_order *order;
    arrival steps[8]; /* what each move adds to a node */
} banded_search;

/* A query under way. */
typedef struct {
    labels board;
    const canonical_order *order;
    mb_cell goal;
    bool guided;
    const mb_observer *observer;
    uint64_t band, expanded;
    size_t waiting;
} progress;

typedef struct {
    arrival cells[BATCH];
    uint32_t moves[BATCH * MOST_MEMBERS]; /* a cell's number times 8, plus a move */
} batch;

static void release(void *state) {
    banded_search *search = state;
    mb_labels_destroy(&search->board);
    mb_block_destroy(search->open.slots);
    free(search);
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    if (moves != 4 && moves != 8)
        return MB_INVALID;
    banded_search *search = calloc(1, sizeof *search);
    if (!search)
        return MB_NO_MEMORY;
    if (!mb_labels_create(grid, &search->board) || !mb_bands_grow(&search->open, MOST_MEMBERS)) {
        release(search);
        return MB_NO_MEMORY;
    }
    search->order = moves == 8 ? &mb_canonical_8 : &mb_canonical_4;
    for (unsigned move = MB_N; move <= MB_SE; move++)
        search->steps[move] = arrival_at(label_of(move_cost(move), move), search->board.steps[move],
                                         (int32_t)spot_step(move));
    *state = search;
    return MB_OK;
}

SPECIALISED uint64_t f_of(const progress *now, arrival node) {
    return cost_of(node.way) +
           (now->guided ? open_distance(arrival_cell(node), now->goal, STRAIGHT, DIAGONAL) : 0);
}

SPECIALISED unsigned band_bits(const progress *now) {
    return now->guided ? GUIDED_BAND_BITS : BLIND_BAND_BITS;
}

SPECIALISED uint64_t band_of(const progress *now, arrival node) {
    return f_of(now, node) >> band_bits(now);
}

/* Counts the cell as expanded if `wanted`, and then returns the moves worth making from it. */
SPECIALISED move_set expand(progress *now, arrival node, unsigned entered_by, bool wanted) {
    if (now->observer && wanted)
        now->observer->expanded(now->observer->context, arrival_cell(node));
    now->expanded += wanted;
    return successors(now->order, entered_by, now->board.map.legal[arrival_index(node)]) &
           -(move_set)wanted;
}

SPECIALISED void tell_entered(const progress *now, arrival node) {
    if (now->observer)
        now->observer->entered(now->observer->context, arrival_cell(node),
                               (mb_move)move_of(node.way));
}

/* Makes `node` the batch's cell `number`, lists its moves at `end`, and returns the new end. */
static inline uint32_t *add_cell(batch *work, size_t number, arrival node, move_set moves,
                                 uint32_t *end) {
    work->cells[number] = (arrival){without_move(node.way), node.where};
    return list_members(end, moves, (uint32_t)number * 8);
}

static inline arrival moved(const banded_search *search, arrival from, unsigned move) {
    return (arrival){from.way + search->steps[move].way, from.where + search->steps[move].where};
}

/* Lists the moves of the nodes that are current and whose f is below `bound`. */
SPECIALISED uint32_t *list_moves(progress *now, const arrival *nodes, size_t count, uint64_t bound,
                                 batch *work) {
    uint32_t *end = work->moves;
    for (size_t i = 0; i < count; i++) {
        const arrival node = nodes[i];
        bool wanted = is_current(&now->board, arrival_index(node), node.way);
        if (bound < UNREACHED)
            wanted &= f_of(now, node) < bound;
        end = add_cell(work, i, node, expand(now, node, move_of(node.way), wanted), end);
    }
    return end;
}

SPECIALISED void make_moves(progress *now, banded_search *search, const batch *work,
                            const uint32_t *end) {
    for (const uint32_t *move = work->moves; move < end; move++) {
        const arrival to = moved(search, work->cells[*move / 8], *move % 8);
        const bool better = offer_label(&now->board, arrival_index(to), to.way);
        bands_add_if(&search->open, better, band_of(now, to), to);
        now->waiting += better;
        if (better)
            tell_entered(now, to);
    }
}

/* Given a batch with one move, goes on expanding cells for as long as each has one move and would
 * come straight back off the open list. Leaves the last cell's moves as the batch. */
SPECIALISED uint32_t *follow_corridor(progress *now, const banded_search *search, size_t goal,
                                      batch *work) {
    arrival here = work->cells[work->moves[0] / 8];
    move_set moves = 1U << work->moves[0] % 8;
    while (moves && !(moves & (moves - 1))) {
        const arrival to = moved(search, here, first_move(moves));
        const uint64_t band = band_of(now, to);
        if ((now->waiting && band != now->band) || arrival_index(to) == goal ||
            !is_unseen(&now->board, (ptrdiff_t)arrival_index(to)))
            break;
        now->band = band;
        set_label(&now->board, arrival_index(to), to.way);
        tell_entered(now, to);
        moves = expand(now, to, move_of(to.way), true);
        here = (arrival){without_move(to.way), to.where};
    }
    return add_cell(work, 0, here, moves, work->moves);
}

static inline size_t at_most(size_t count, size_t limit) {
    return count < limit ? count : limit;
}

/* Where ties lead to the goal, one cell a step would do and the rest of a batch is wasted. So
 * batches grow only as the work done outgrows the distance to go, which is near 2^`distance_bits`.
 */
SPECIALISED size_t batch_limit(const progress *now, unsigned distance_bits) {
    return now->guided ? at_most(1 + (4 * now->expanded >> distance_bits), BATCH) : BATCH;
}

SPECIALISED mb_status explore(progress *now, banded_search *search, mb_cell start) {
    const arrival first =
        arrival_at(0, (int64_t)index_of(&now->board.map, spot_of(start)), spot_of(start));
    const size_t goal = index_of(&now->board.map, spot_of(now->goal));
    const uint64_t least = f_of(now, first);
    const unsigned distance_bits = 64 - (unsigned)__builtin_clzll(least / STRAIGHT | 1);

    bands *const open = &search->open;
    bands_empty(open);
    now->band = band_of(now, first);
    batch work;
    set_label(&now->board, arrival_index(first), first.way);
    const uint32_t *end = add_cell(&work, 0, first, expand(now, first, NO_MOVE, true), work.moves);
    for (;;) {
        const size_t needed = now->waiting + (size_t)(end - work.moves);
        if (needed > open->capacity && !mb_bands_grow(open, needed))
            return MB_NO_MEMORY;
        make_moves(now, search, &work, end);
        const uint64_t cost = cost_of(label_at(&now->board, goal));
        if (!now->waiting || cost == least)
            return cost < UNREACHED ? MB_OK : MB_NO_PATH;
        while (!band_height(open, now->band))
            now->band++;
        if (now->band > cost >> band_bits(now))
            return MB_OK;
        const size_t count = at_most(band_height(open, now->band), batch_limit(now, distance_bits));
        now->waiting -= count;
        const arrival *const nodes = bands_take(open, now->band, count);
        if (cost < UNREACHED) {
            end = list_moves(now, nodes, count, cost, &work);
        } else {
            end = list_moves(now, nodes, count, UNREACHED, &work);
            if (end == work.moves + 1)
                end = follow_corridor(now, search, goal, &work);
        }
    }
}

SPECIALISED mb_status solve(banded_search *search, mb_cell start, mb_cell goal, bool guided,
                            const mb_observer *observer, mb_answer *answer) {
    if (!ends_are_free(search->board.grid, start, goal))
        return MB_NO_PATH;
    if (spot_of(start) == spot_of(goal))
        return MB_OK;
    progress now = {.board = search->board,
                    .order = search->order,
                    .goal = goal,
                    .guided = guided,
                    .observer = observer};
    const mb_status status = explore(&now, search, start);
    if (status == MB_OK)
        mb_labels_trace(&search->board, start, goal, answer);
    mb_labels_forget(&search->board, (now.band + BANDS) << band_bits(&now));
    answer->expanded = now.expanded;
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
    .summary = "A* with 8 moves, on canonical moves and a circle of stacks",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_8 | MB_OPTIMAL,
    .textbook = "astar-textbook",
    .prepare = prepare,
    .query = query_astar,
    .release = release,
};

const mb_algorithm MB_PER_ISA(mb_dijkstra) = {
    .name = "dijkstra",
    .summary = "Dijkstra's algorithm on canonical moves",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_OPTIMAL,
    .prepare = prepare,
    .query = query_dijkstra,
    .release = release,
    .watch = watch_dijkstra,
};
