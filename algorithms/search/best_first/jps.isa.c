/* Jump point search, online: A* over just the cells where a canonical path may turn (D. Harabor and
 * A. Grastien, "Online Graph Pruning for Pathfinding on Grid Maps", AAAI 2011, and with scans of
 * bits, "Improving Jump Point Search", ICAPS 2014).
 *
 *     . . → → J → G        Of the cells on the way from S to G, only the jump point J waits in the
 *     . ↗ . # . . .        open list. It lies just past a corner, so a path may turn there.
 *     S . . # . . .
 *
 * Walls and turns are bits (bitmaps.h), scanned eight lines at a time (jumps.h). A jump is cut
 * short at about the f that the search has reached, so a short query stays near its ends.
 *
 * On nearly open ground, every corner starts scans over cells that others have covered, since only
 * jump points have labels. Once a query shows signs of that, it aligns its jumps: they are cut on
 * fixed rows and columns, and scans along those label every cell. A needless leg then ends at the
 * first such line. Among rows of pillars, each leg improves the labels that the one before gave. If
 * a query makes far more nodes than it expands, its outer legs are cut on lines closer together.
 *
 * The open list has a bucket for each whole value of f. The newest nodes of the lowest bucket are
 * expanded as a batch, in short loops with few branches to mispredict. Order within a bucket costs
 * no accuracy: labels are exact, a cell whose label improves gets a new node, and the search ends
 * only when nothing waiting could improve the goal's. */
#include "search/best_first/batch.h"
#include "search/best_first/buckets.h"
#include "search/best_first/jumps.h"
#include "search/pool.h"

enum { JUMP_BATCH = 32, START_NODE = 1 };

/* A node has at most three straight moves and three outer legs; the start has more, but a batch to
 * itself. */
enum { MOST_JUMPS = JUMP_BATCH * (3 + 3 * (2 * LONGEST_OUTER + 1)) + GROUP };

typedef struct {
    label label;
    packed_cell at;
    uint32_t index, parent, link;
} jump_node;

/* How a search moves. Common rules are passed as constants, which fold away. */
typedef struct {
    int moves;
    mb_corners corners;
    uint64_t straight, outer, across; /* the costs of an inner step, an outer one and a diagonal */
} movement;

/* With 4 moves, every f of a query is even or every f is odd, so a bucket holds just one value. */
#define FOUR_MOVES ((movement){4, MB_CORNERS_NEVER, 1, 1, 2})
#define EIGHT_MOVES(corners, straight, diagonal)                                                   \
    ((movement){8, corners, straight, diagonal, diagonal})

typedef struct {
    movement rule;
    label_map labels;
    rotated_bitmap bitmaps[4];
    buckets open;
    jump_node *nodes; /* all that a query made, in order */
    size_t count, capacity;
    canonical_moves canonical;
} jump_search;

/* A node that is being expanded. */
typedef struct {
    label label;
    packed_cell at;
    uint32_t number;
} source;

typedef struct {
    source sources[JUMP_BATCH];
    listed_move straight[JUMP_BATCH * MOST_MOVES], outer[JUMP_BATCH * MOST_MOVES];
    const listed_move *straight_end, *outer_end;
    size_t size;
    packed_jump jumps[MOST_JUMPS];
} jump_batch;

SPECIALISED unsigned bucket_bits(movement rule) {
    return rule.moves == 8 ? 29 : 1;
}

static uint64_t longest_jump(movement rule) {
    return LONGEST_OUTER * rule.outer + LONGEST_SCAN * rule.straight;
}

SPECIALISED uint64_t estimate(mb_cell from, mb_cell goal, movement rule) {
    return open_distance(from, goal, rule.straight, rule.across);
}

SPECIALISED uint64_t f_of(const jump_node *node, mb_cell goal, movement rule) {
    return cost_of(node->label) + estimate(unpack_cell(node->at), goal, rule);
}

static void release(void *state) {
    jump_search *search = state;
    mb_labels_destroy(&search->labels);
    mb_bitmaps_destroy(search->bitmaps);
    mb_block_destroy(search->open.tops);
    free(search->nodes);
    free(search);
}

static bool reserve(jump_search *search, size_t more) {
    jump_node *nodes =
        pool_reserve(search->nodes, sizeof *nodes, &search->capacity, search->count + more);
    if (nodes)
        search->nodes = nodes;
    return nodes;
}

static movement movement_on(const mb_grid *grid, int moves) {
    if (moves == 4)
        return FOUR_MOVES;
    const move_lengths lengths = plain_lengths(grid->diagonal);
    return EIGHT_MOVES(grid->corners, lengths.straight, lengths.diagonal);
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    if (!rule_is_valid(grid, moves))
        return MB_INVALID;
    jump_search *search = calloc(1, sizeof *search);
    if (!search)
        return MB_NO_MEMORY;
    moves = moves_needed(grid, moves);
    const movement rule = search->rule = movement_on(grid, moves);
    mb_canonical_moves_fill(&search->canonical, grid, moves);
    const uint64_t greatest_rise = 2 * longest_jump(rule);
    if (!mb_labels_create(grid, moves, &search->labels) ||
        !mb_bitmaps_create(grid, rule.corners, search->bitmaps) ||
        !buckets_create(&search->open, (greatest_rise >> bucket_bits(rule)) + 1) ||
        !reserve(search, JUMP_BATCH)) {
        release(search);
        return MB_NO_MEMORY;
    }
    *state = search;
    return MB_OK;
}

static mb_status update(void *state, mb_cell first, mb_cell last) {
    const jump_search *search = state;
    mb_neighbours_update(&search->labels.map, search->labels.grid, first, last);
    mb_bitmaps_update(search->bitmaps, search->labels.grid, search->rule.corners, first, last);
    return MB_OK;
}

/* Takes up to `most` nodes off the `top` of a bucket that are current and have an f below `bound`,
 * and lists their canonical moves. */
SPECIALISED void take_batch(const jump_search *search, movement rule, uint32_t *top, size_t most,
                            mb_cell goal, uint64_t bound, jump_batch *work) {
    const label_map labels = search->labels;
    const jump_node *const nodes = search->nodes;
    listed_move *straight = work->straight, *outer = work->outer;
    uint32_t number = *top, size = 0;
    for (; number && size < most; number = nodes[number].link) {
        const jump_node taken = nodes[number];
        bool wanted = is_current(&labels, taken.index, taken.label);
        if (bound < UNREACHED)
            wanted &= f_of(&taken, goal, rule) < bound;
        const unsigned entered_by = number == START_NODE ? NO_MOVE : move_of(taken.label);
        const move_set successors =
            search->canonical.after[entered_by][labels.map.legal[taken.index]] & -(move_set)wanted;
        straight = list_moves(straight, size, successors & ~outer_moves(rule.moves));
        outer = list_moves(outer, size, successors & outer_moves(rule.moves));
        work->sources[size] = (source){without_move(taken.label), taken.at, number};
        size += wanted;
    }
    *top = number;
    work->straight_end = straight;
    work->outer_end = outer;
    work->size = size;
}

/* Returns how many jumps there are. */
SPECIALISED size_t find_jumps(jump_rules rules, int moves, jump_batch *work) {
    packed_jump *end = work->jumps;
    for (const listed_move *next = work->straight, *last = work->straight_end; next < last; next++)
        end = jump_straight(&rules, cell_in(*next), work->sources[cell_in(*next)].at,
                            move_in(*next), end);
    for (const listed_move *next = work->outer, *last = work->outer_end; next < last; next++)
        end = jump_with_outer_leg(&rules, moves, cell_in(*next), work->sources[cell_in(*next)].at,
                                  move_in(*next), end);
    return (size_t)(end - work->jumps);
}

/* Makes a node of each jump that improves a label, and returns how many did. */
SPECIALISED size_t relax(const jump_search *search, movement rule, const jump_batch *work,
                         size_t count) {
    const label_map labels = search->labels;
    jump_node *const fresh = &search->nodes[search->count];
    for (size_t i = 0; i < count; i++) {
        const source *const from = &work->sources[source_of(work->jumps[i])];
        const jump legs = unpack_jump(work->jumps[i]);
        const packed_cell at = from->at + legs.outer_steps * packed_step(legs.outer_move) +
                               legs.inner_steps * packed_step(legs.inner_move);
        const uint64_t cost = legs.outer_steps * rule.outer + legs.inner_steps * rule.straight;
        fresh[i] = (jump_node){from->label + label_of(cost, legs.inner_move), at,
                               (uint32_t)index_of(&labels.map, at), from->number, 0};
        __builtin_prefetch(&labels.stored[fresh[i].index]);
    }
    jump_node *kept = fresh;
    for (size_t i = 0; i < count; i++) {
        *kept = (jump_node){fresh[i].label, fresh[i].at, fresh[i].index, fresh[i].parent, 0};
        kept += offer_label(&labels, kept->index, kept->label);
    }
    return (size_t)(kept - fresh);
}

/* Puts the next `count` nodes in the open list. */
SPECIALISED void enqueue(jump_search *search, movement rule, mb_cell goal, size_t count) {
    buckets open = search->open;
    jump_node *const nodes = search->nodes;
    for (size_t i = search->count, end = i + count; i < end; i++) {
        __builtin_prefetch(&search->labels.map.legal[nodes[i].index]);
        buckets_add(&open, f_of(&nodes[i], goal, rule) >> bucket_bits(rule), (uint32_t)i,
                    &nodes[i].link);
    }
    search->open = open;
    search->count += count;
}

/* The jump from a node's parent to it. */
static inline jump jump_to(const jump_search *search, const jump_node *to) {
    const mb_cell a = unpack_cell(search->nodes[to->parent].at), b = unpack_cell(to->at);
    const unsigned rows = (unsigned)abs(b.row - a.row), cols = (unsigned)abs(b.col - a.col);
    const unsigned south = b.row > a.row, east = b.col > a.col, both = rows < cols ? rows : cols;
    if (search->rule.moves == 4)
        return (jump){MB_N + south, rows, move_of(to->label), cols};
    return (jump){MB_NW + 2 * south + east, both, move_of(to->label), rows + cols - 2 * both};
}

/* Labels the cells that the next `count` nodes' inner legs passed along fixed lines. They need no
 * nodes: none is a turn, so each has one successor, which the scan has covered. */
static void label_fixed_lines(const jump_search *search, size_t count) {
    const label_map labels = search->labels;
    for (const jump_node *to = &search->nodes[search->count]; count--; to++) {
        const unsigned move = move_of(to->label);
        const mb_cell end = unpack_cell(to->at);
        if ((move < MB_W ? end.col : end.row) % FIXED_LINES)
            continue;
        const label step = label_of(search->rule.straight, 0);
        for (uint32_t back = 1, steps = jump_to(search, to).inner_steps; back < steps; back++)
            offer_label(&labels, to->index - back * (uint32_t)labels.steps[move],
                        to->label - back * step);
    }
}

/* Reports a batch, and every cell on the way to the `count` nodes that it made. */
static void report(const jump_search *search, const jump_batch *work, size_t count,
                   const mb_observer *observer) {
    for (size_t i = 0; i < work->size; i++)
        observer->expanded(observer->context, unpack_cell(work->sources[i].at));
    for (size_t i = 0; i < count; i++) {
        const jump_node *const to = &search->nodes[search->count + i];
        const jump legs = jump_to(search, to);
        packed_cell at = search->nodes[to->parent].at;
        for (unsigned step = 0; step < legs.outer_steps + legs.inner_steps; step++) {
            const unsigned move = step < legs.outer_steps ? legs.outer_move : legs.inner_move;
            at += packed_step(move);
            if (at != search->nodes[START_NODE].at)
                observer->entered(observer->context, unpack_cell(at), (mb_move)move);
        }
    }
}

/* How far apart the lines that cut jumps should be from now on, or 0 for none. Clutter yields a few
 * jumps a node, and crossing open ground a few for each cell of the way. */
static inline unsigned next_spacing(unsigned spacing, uint64_t jumps, uint64_t nodes,
                                    uint64_t expanded, uint64_t reach) {
    const uint64_t usual = 6 * expanded + 4 * (reach + LONGEST_OUTER);
    if (__builtin_expect(jumps <= usual, 1) || spacing == CLOSE_LINES)
        return spacing;
    return nodes > usual + usual / 2 ? CLOSE_LINES : FIXED_LINES;
}

SPECIALISED mb_status explore(jump_search *search, movement rule, mb_cell start, mb_cell goal,
                              const mb_observer *observer, mb_answer *answer) {
    const label_map *const labels = &search->labels;
    const size_t first = index_of(&labels->map, pack_cell(start)),
                 last = index_of(&labels->map, pack_cell(goal));
    /* With 8 moves the start is given the cost that puts its f last in a bucket, which then holds
     * only the nodes that tie with it. */
    const uint64_t direct = estimate(start, goal, rule);
    const uint64_t least = rule.moves == 8 ? direct | ((1U << bucket_bits(rule)) - 1) : direct;
    const label origin = label_of(least - direct, 0);
    const unsigned distance_bits = bit_length(least / rule.straight);
    search->count = START_NODE;
    search->nodes[START_NODE] =
        (jump_node){.label = origin, .at = pack_cell(start), .index = (uint32_t)first};
    set_label(labels, first, origin);
    buckets_restart(&search->open, least >> bucket_bits(rule));
    enqueue(search, rule, goal, 1);
    const uint64_t margin = rule.moves == 8 ? tie_margin(rule.straight, rule.outer) : 0;
    uint64_t found = 0;
    unsigned spacing = 0;
    for (jump_batch work;;) {
        const uint64_t cost = cost_of(label_at(labels, last));
        if (cost <= least + margin)
            return MB_OK;
        /* The last bucket that could still improve the goal's label. */
        const uint64_t last_useful =
            (cost - margin - (rule.moves == 4 ? 2 : 1)) >> bucket_bits(rule);
        uint32_t *const top = buckets_lowest(&search->open, last_useful);
        if (!top)
            return cost < UNREACHED ? MB_OK : MB_NO_PATH;
        /* Whole regions tie, and the search dives through them one node at a time: always with 4
         * moves, and with 8 until f has risen by more than a step aside at each end. */
        const bool dives =
            rule.moves == 4 || search->open.lowest <= (least >> bucket_bits(rule)) + 2;
        const size_t most = batch_limit(dives, answer->expanded, distance_bits);
        take_batch(search, rule, top, at_most(most, JUMP_BATCH), goal, cost - margin, &work);
        answer->expanded += work.size;
        const uint64_t reach = (search->open.lowest << bucket_bits(rule)) / rule.straight;
        const size_t jumps =
            spacing ? find_jumps(rules_for(search->bitmaps, rule.corners, goal, reach, spacing),
                                 rule.moves, &work)
                    : find_jumps(rules_for(search->bitmaps, rule.corners, goal, reach, 0),
                                 rule.moves, &work);
        if (!reserve(search, jumps))
            return MB_NO_MEMORY;
        const size_t made = relax(search, rule, &work, jumps);
        if (observer)
            report(search, &work, made, observer);
        if (spacing)
            label_fixed_lines(search, made);
        enqueue(search, rule, goal, made);
        found += jumps;
        spacing = next_spacing(spacing, found, search->count, answer->expanded, reach);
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
    const jump_node *to = &search->nodes[search->count - 1];
    while (to->at != pack_cell(goal))
        to--;
    uint8_t *first = search->labels.path_end;
    size_t outer_steps = 0;
    for (; to->parent; to = &search->nodes[to->parent]) {
        const jump legs = jump_to(search, to);
        first = prepend(first, legs.inner_move, legs.inner_steps);
        first = prepend(first, legs.outer_move, legs.outer_steps);
        outer_steps += legs.outer_steps;
    }
    answer_with_path(answer, first, search->labels.path_end, search->labels.grid->diagonal,
                     search->rule.moves == 8 ? outer_steps : 0);
}

SPECIALISED mb_status solve(jump_search *search, mb_cell start, mb_cell goal,
                            const mb_observer *observer, mb_answer *answer) {
    if (!ends_are_free(search->labels.grid, start, goal))
        return MB_NO_PATH;
    /* For this query the goal is a turn, so that scans stop at it. */
    const move_set turns = mb_bitmaps_swap_turns(search->bitmaps, goal, STRAIGHT_MOVES);
    const movement rule = search->rule;
    mb_status status;
    if (rule.moves == 4)
        status = explore(search, FOUR_MOVES, start, goal, observer, answer);
    else if (rule.corners == MB_CORNERS_NEVER && rule.straight == STRAIGHT)
        status = explore(search, EIGHT_MOVES(MB_CORNERS_NEVER, STRAIGHT, DIAGONAL), start, goal,
                         observer, answer);
    else
        status = explore(search, EIGHT_MOVES(rule.corners, rule.straight, rule.outer), start, goal,
                         observer, answer);
    mb_bitmaps_swap_turns(search->bitmaps, goal, turns);
    if (status == MB_OK)
        trace(search, goal, answer);
    mb_labels_forget(&search->labels,
                     at_most((search->open.highest + 1) << bucket_bits(search->rule),
                             (answer->expanded + 1) * longest_jump(search->rule)));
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
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_OPTIMAL | MB_ANY_DIAGONAL,
    .prepare = prepare,
    .query = query,
    .release = release,
    .watch = watch,
    .corner_rules = EVERY_CORNER_RULE,
    .update = update,
};
