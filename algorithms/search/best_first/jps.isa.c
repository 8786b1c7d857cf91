/* Jump point search, online: A* over just the cells where a canonical path may turn.
 *
 * Walls and corners are bits (lanes.h), and a sweep scans eight steps at a time (jumps.h). The open
 * list has a bucket for each 1.6 of f. The newest nodes of the lowest bucket are expanded as a
 * batch, in short loops with few branches to mispredict. Order within a bucket costs no accuracy:
 * labels are exact, a cell whose label improves gets a new node, and the search ends only when
 * nothing waiting could improve the goal's. */
#include "registry/isa.h"
#include "search/best_first/buckets.h"
#include "search/best_first/jumps.h"
#include "search/best_first/labels.h"
#include "search/best_first/members.h"
#include "search/pool.h"

enum { BUCKET_BITS = 31, BATCH = 32, START_NODE = 1 };

/* A node has at most three scans and two sweeps; the start has more, but a batch to itself. */
enum { MOST_JUMPS = BATCH * (3 + 2 * (2 * LONGEST_SWEEP + 1)) + BLOCK };

typedef struct {
    label way;
    spot at;
    uint32_t index, parent, link;
} node;

typedef struct {
    int moves;
    labels board;
    lane lanes[4];
    buckets open;
    node *nodes; /* all that a query made, in order */
    size_t count, capacity;
} jump_search;

typedef struct {
    label way;
    spot at;
    uint32_t number;
} source;

/* `scans` and `sweeps` hold a source's place in the batch times 8, plus a move. */
typedef struct {
    source sources[BATCH];
    uint32_t scans[BATCH * MOST_MEMBERS], sweeps[BATCH * MOST_MEMBERS];
    const uint32_t *scans_end, *sweeps_end;
    size_t size;
    jump jumps[MOST_JUMPS];
} batch;

static void release(void *state) {
    jump_search *search = state;
    mb_labels_destroy(&search->board);
    mb_lanes_destroy(search->lanes);
    mb_block_destroy(search->open.tops);
    free(search->nodes);
    free(search);
}

static bool reserve(jump_search *search, size_t more) {
    node *nodes =
        pool_reserve(search->nodes, sizeof *nodes, &search->capacity, search->count + more);
    if (nodes)
        search->nodes = nodes;
    return nodes;
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    if (moves != 4 && moves != 8)
        return MB_INVALID;
    jump_search *search = calloc(1, sizeof *search);
    if (!search)
        return MB_NO_MEMORY;
    search->moves = moves;
    const uint64_t greatest_rise = 2 * (LONGEST_SWEEP * DIAGONAL + LONGEST_SCAN * STRAIGHT);
    if (!mb_labels_create(grid, &search->board) || !mb_lanes_create(grid, search->lanes) ||
        !buckets_create(&search->open, (greatest_rise >> BUCKET_BITS) + 1) ||
        !reserve(search, BATCH)) {
        release(search);
        return MB_NO_MEMORY;
    }
    *state = search;
    return MB_OK;
}

SPECIALISED uint64_t estimate(mb_cell from, mb_cell goal, int moves) {
    return open_distance(from, goal, STRAIGHT, moves == 8 ? DIAGONAL : 2 * STRAIGHT);
}

/* Takes the current nodes off the `top` of a bucket, and lists their canonical moves. */
SPECIALISED void take_batch(const jump_search *search, int moves, uint32_t *top, batch *work) {
    const canonical_order *const order = moves == 8 ? &mb_canonical_8 : &mb_canonical_4;
    const labels board = search->board;
    const node *const nodes = search->nodes;
    uint32_t *scans = work->scans, *sweeps = work->sweeps, number = *top, size = 0;
    for (; number && size < BATCH; number = nodes[number].link) {
        const node taken = nodes[number];
        const bool current = is_current(&board, taken.index, taken.way);
        const unsigned entered_by = number == START_NODE ? NO_MOVE : move_of(taken.way);
        const move_set ways =
            successors(order, entered_by, board.map.legal[taken.index]) & -(move_set)current;
        scans = list_members(scans, ways & ~sweeping_moves(moves), size * 8);
        sweeps = list_members(sweeps, ways & sweeping_moves(moves), size * 8);
        work->sources[size] = (source){without_move(taken.way), taken.at, number};
        size += current;
    }
    *top = number;
    work->scans_end = scans;
    work->sweeps_end = sweeps;
    work->size = size;
}

/* Returns how many jumps there are. */
SPECIALISED size_t find_jumps(const lane lanes[4], int moves, mb_cell goal, batch *work) {
    jump *end = work->jumps;
    for (const uint32_t *scan = work->scans, *last = work->scans_end; scan < last; scan++)
        end = jump_straight(lanes, *scan / 8, work->sources[*scan / 8].at, *scan % 8, end);
    for (const uint32_t *sweep = work->sweeps, *last = work->sweeps_end; sweep < last; sweep++)
        end = jump_sweeping(lanes, moves, *sweep / 8, work->sources[*sweep / 8].at, *sweep % 8,
                            goal, end);
    return (size_t)(end - work->jumps);
}

/* Makes a node of each jump that improves a label, and returns how many did. */
SPECIALISED size_t land(const jump_search *search, int moves, const batch *work, size_t count) {
    const labels board = search->board;
    node *const fresh = &search->nodes[search->count];
    for (size_t i = 0; i < count; i++) {
        const source *const from = &work->sources[source_of(work->jumps[i])];
        const legs way = legs_of(work->jumps[i]);
        const spot at =
            from->at + way.steps * spot_step(way.sweep) + way.length * spot_step(way.move);
        const uint64_t cost =
            way.steps * (moves == 8 ? DIAGONAL : STRAIGHT) + way.length * STRAIGHT;
        fresh[i] = (node){from->way + label_of(cost, way.move), at,
                          (uint32_t)index_of(&board.map, at), from->number, 0};
        __builtin_prefetch(&board.stored[fresh[i].index]);
    }
    node *kept = fresh;
    for (size_t i = 0; i < count; i++) {
        *kept = (node){fresh[i].way, fresh[i].at, fresh[i].index, fresh[i].parent, 0};
        kept += offer_label(&board, kept->index, kept->way);
    }
    return (size_t)(kept - fresh);
}

/* Puts the next `count` nodes in the open list. */
SPECIALISED void make_wait(jump_search *search, int moves, mb_cell goal, size_t count) {
    buckets open = search->open;
    node *const nodes = search->nodes;
    for (size_t i = search->count, end = i + count; i < end; i++) {
        const uint64_t f = cost_of(nodes[i].way) + estimate(cell_of(nodes[i].at), goal, moves);
        buckets_add(&open, f >> BUCKET_BITS, (uint32_t)i, &nodes[i].link);
    }
    search->open = open;
    search->count += count;
}

/* The jump from a node's parent to it. */
static inline legs legs_to(const jump_search *search, const node *to) {
    const mb_cell a = cell_of(search->nodes[to->parent].at), b = cell_of(to->at);
    const unsigned rows = (unsigned)abs(b.row - a.row), cols = (unsigned)abs(b.col - a.col);
    const unsigned south = b.row > a.row, east = b.col > a.col, both = rows < cols ? rows : cols;
    if (search->moves == 4)
        return (legs){MB_N + south, rows, move_of(to->way), cols};
    return (legs){MB_NW + 2 * south + east, both, move_of(to->way), rows + cols - 2 * both};
}

/* Tells of a batch, and of every cell on the way to the `landed` nodes that it made. */
static void tell(const jump_search *search, const batch *work, size_t landed,
                 const mb_observer *observer) {
    for (size_t i = 0; i < work->size; i++)
        observer->expanded(observer->context, cell_of(work->sources[i].at));
    for (size_t i = 0; i < landed; i++) {
        const node *const to = &search->nodes[search->count + i];
        const legs way = legs_to(search, to);
        spot at = search->nodes[to->parent].at;
        for (unsigned step = 0; step < way.steps + way.length; step++) {
            const unsigned move = step < way.steps ? way.sweep : way.move;
            at += spot_step(move);
            if (at != search->nodes[START_NODE].at)
                observer->entered(observer->context, cell_of(at), (mb_move)move);
        }
    }
}

SPECIALISED mb_status explore(jump_search *search, int moves, mb_cell start, mb_cell goal,
                              const mb_observer *observer, mb_answer *answer) {
    const labels *const board = &search->board;
    const size_t first = index_of(&board->map, spot_of(start)),
                 last = index_of(&board->map, spot_of(goal));
    const uint64_t least = estimate(start, goal, moves);
    search->count = START_NODE;
    search->nodes[START_NODE] = (node){.at = spot_of(start), .index = (uint32_t)first};
    set_label(board, first, 0);
    buckets_restart(&search->open, least >> BUCKET_BITS);
    make_wait(search, moves, goal, 1);
    for (batch work;;) {
        const uint64_t cost = cost_of(label_at(board, last));
        uint32_t *const top = buckets_lowest(&search->open, cost >> BUCKET_BITS);
        if (!top || cost == least)
            return cost < UNREACHED ? MB_OK : MB_NO_PATH;
        take_batch(search, moves, top, &work);
        answer->expanded += work.size;
        const size_t jumps = find_jumps(search->lanes, moves, goal, &work);
        if (!reserve(search, jumps))
            return MB_NO_MEMORY;
        const size_t landed = land(search, moves, &work, jumps);
        if (observer)
            tell(search, &work, landed, observer);
        make_wait(search, moves, goal, landed);
    }
}

/* Writes whole chunks, which may run up to PATH_SLACK bytes further back. */
static inline uint8_t *prepend(uint8_t *first, unsigned move, size_t times) {
    for (size_t done = 0; done == 0 || done < times; done += PATH_SLACK)
        memset(first - done - PATH_SLACK, (int)move, PATH_SLACK);
    return first - times;
}

/* The newest node on the goal is the best. */
static void trace(const jump_search *search, mb_cell goal, mb_answer *answer) {
    const node *to = &search->nodes[search->count - 1];
    while (to->at != spot_of(goal))
        to--;
    uint8_t *first = search->board.path_end;
    size_t swept = 0;
    for (; to->parent; to = &search->nodes[to->parent]) {
        const legs way = legs_to(search, to);
        first = prepend(prepend(first, way.move, way.length), way.sweep, way.steps);
        swept += way.steps;
    }
    answer_with_path(answer, first, search->board.path_end, search->moves == 8 ? swept : 0);
}

SPECIALISED mb_status solve(jump_search *search, mb_cell start, mb_cell goal,
                            const mb_observer *observer, mb_answer *answer) {
    if (!ends_are_free(search->board.grid, start, goal))
        return MB_NO_PATH;
    /* For this query the goal is a turn, so that scans stop at it. */
    const move_set turns = mb_lanes_swap_turns(search->lanes, goal, STRAIGHT_MOVES);
    const mb_status status = search->moves == 8 ? explore(search, 8, start, goal, observer, answer)
                                                : explore(search, 4, start, goal, observer, answer);
    mb_lanes_swap_turns(search->lanes, goal, turns);
    if (status == MB_OK)
        trace(search, goal, answer);
    mb_labels_forget(&search->board, (search->open.highest + 1) << BUCKET_BITS);
    return status;
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    return solve(state, start, goal, NULL, answer);
}

static mb_status watch(void *state, mb_cell start, mb_cell goal, const mb_observer *observer,
                       mb_answer *answer) {
    return solve(state, start, goal, observer, answer);
}

const mb_algorithm MB_PER_ISA(mb_jps) = {
    .name = "jps",
    .summary = "Jump point search, online, eight lines at a time",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_OPTIMAL,
    .prepare = prepare,
    .query = query,
    .release = release,
    .watch = watch,
};
