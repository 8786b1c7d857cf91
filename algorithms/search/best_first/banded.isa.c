/* A* and Dijkstra's algorithm with 8 moves on a plain map: one search, with an estimate or without.
 *
 * Only canonical moves are made (N. R. Sturtevant and S. Rabin, "Canonical Orderings on Grids",
 * IJCAI 2016), so most cells are entered once and have one successor:
 *
 *     ↖ ↑ ↑ ↑ ↗       An arrow is the move that enters its cell. A diagonal move goes on, or turns
 *     ← ↖ ↑ ↗ →       to either side. A straight one only goes on, until it passes a corner.
 *     ← ← S → →
 *
 * A move raises f = g + h by at most two diagonals, so the open list is a circle of stacks, each
 * for a band of f under a move wide. The newest cells of the lowest band are expanded as a batch.
 * Order within a band costs no accuracy: labels are exact, a cell whose label improves waits again,
 * and the search ends only when nothing waiting could improve the goal's. */
#include "memory/block.h"
#include "search/best_first/bands.h"
#include "search/best_first/batch.h"

/* A band is 2 to this power wide, or half that where the circle still covers every rise of A*. */
enum { WIDE_BAND_BITS = 29 };
_Static_assert(4 * FRACTION_STRAIGHT <= (BANDS - UINT64_C(1)) << WIDE_BAND_BITS,
               "no rise goes right round the circle");

typedef struct {
    label_map labels;
    bands open;
    move_lengths lengths;
    unsigned guided_band_bits;
    open_node steps[8];
    canonical_moves canonical;
} banded_search;

/* A query under way. */
typedef struct {
    banded_search *search;
    label_map labels; /* a copy, which the compiler knows that no store to an array changes */
    move_lengths lengths;
    unsigned guided_band_bits;
    bool guided;
    mb_cell goal;
    const mb_observer *observer;
    uint64_t band, expanded;
    size_t waiting;
} progress;

static void release(void *state) {
    banded_search *search = state;
    mb_labels_destroy(&search->labels);
    mb_block_destroy(search->open.slots);
    free(search);
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    banded_search *search = calloc(1, sizeof *search);
    if (!search)
        return MB_NO_MEMORY;
    if (!mb_labels_create(grid, moves, &search->labels) ||
        !mb_bands_grow(&search->open, MOST_MOVES)) {
        release(search);
        return MB_NO_MEMORY;
    }
    mb_canonical_moves_fill(&search->canonical, grid, moves);
    search->lengths = plain_lengths(grid->diagonal);
    search->guided_band_bits =
        WIDE_BAND_BITS - (4 * search->lengths.diagonal <= (BANDS - UINT64_C(1)) << WIDE_BAND_BITS);
    for (unsigned move = MB_N; move <= MB_SE; move++)
        search->steps[move] =
            node_step(&search->labels, move, label_of(length_of(search->lengths, move), move));
    *state = search;
    return MB_OK;
}

static mb_status update(void *state, mb_cell first, mb_cell last) {
    const banded_search *search = state;
    mb_neighbours_update(&search->labels.map, search->labels.grid, first, last);
    return MB_OK;
}

SPECIALISED uint64_t f_of(const progress *now, open_node node) {
    return cost_of(node.label) + (now->guided
                                      ? open_distance(node_cell(node), now->goal,
                                                      now->lengths.straight, now->lengths.diagonal)
                                      : 0);
}

SPECIALISED unsigned band_bits(const progress *now) {
    return now->guided ? now->guided_band_bits : WIDE_BAND_BITS;
}

SPECIALISED uint64_t band_of(const progress *now, open_node node) {
    return f_of(now, node) >> band_bits(now);
}

/* Counts the cell as expanded if `wanted`, and then returns the moves worth making from it. */
SPECIALISED move_set successors(progress *now, open_node node, unsigned entered_by, bool wanted) {
    if (wanted)
        report_expanded(now->observer, node);
    now->expanded += wanted;
    const move_set legal = now->labels.map.legal[node_index(node)];
    return now->search->canonical.after[entered_by][legal] & -(move_set)wanted;
}

/* Makes `node` the batch's cell `number`, lists its moves at `end`, and returns the new end. */
static inline listed_move *add_cell(batch *work, size_t number, open_node node, move_set moves,
                                    listed_move *end) {
    set_batch_cell(work, number, (open_node){without_move(node.label), node.where});
    return list_moves(end, number, moves);
}

/* Expands the nodes that are current and whose f is below `bound`. */
SPECIALISED listed_move *expand(progress *now, const open_node *nodes, size_t count, uint64_t bound,
                                batch *work) {
    listed_move *end = work->moves;
    for (size_t i = 0; i < count; i++) {
        const open_node node = nodes[i];
        /* A canonical path mostly goes straight on. */
        const ptrdiff_t ahead = now->labels.steps[move_of(node.label)];
        PREFETCH_NEAR(&now->labels.map.legal[node_index(node)], ahead);
        PREFETCH_NEAR(&now->labels.stored[node_index(node)], ahead);
        PREFETCH_NEAR(&now->labels.stored[node_index(node)], 2 * ahead);
        bool wanted = is_current(&now->labels, node_index(node), node.label);
        if (bound < UNREACHED)
            wanted &= f_of(now, node) < bound;
        end = add_cell(work, i, node, successors(now, node, move_of(node.label), wanted), end);
    }
    return end;
}

static inline open_node target_of(const progress *now, const batch *work, listed_move listed) {
    return node_after(batch_cell(work, cell_in(listed)), now->search->steps[move_in(listed)]);
}

/* Offers a label by each listed move, and queues the cells that take one. Each target is loaded
 * ahead of the stores of the move before, which are slow to find their addresses. */
SPECIALISED void relax(progress *now, batch *work, const listed_move *end) {
    work->moves[end - work->moves] = 0;
    open_node ahead = target_of(now, work, work->moves[0]);
    for (const listed_move *next = work->moves; next < end; next++) {
        const open_node to = ahead;
        ahead = target_of(now, work, next[1]);
        const bool better = offer_label(&now->labels, node_index(to), to.label);
        bands_add_if(&now->search->open, better, band_of(now, to), to);
        now->waiting += better;
        if (better)
            report_entered(now->observer, to);
    }
}

/* Given a batch with one move, goes on expanding cells for as long as each has one move and would
 * come straight back off the open list. Leaves the last cell's moves as the batch. */
SPECIALISED listed_move *follow_corridor(progress *now, size_t goal, batch *work) {
    open_node here = batch_cell(work, cell_in(work->moves[0]));
    move_set moves = 1U << move_in(work->moves[0]);
    while (moves && !(moves & (moves - 1))) {
        const unsigned move = first_move(moves);
        const open_node step = now->search->steps[move];
        do { /* a loop of its own, so that a straight run need not wait for each cell's moves */
            const open_node to = node_after(here, step);
            const uint64_t band = band_of(now, to);
            if ((now->waiting && band != now->band) || node_index(to) == goal ||
                !is_unseen(&now->labels, (ptrdiff_t)node_index(to)))
                return add_cell(work, 0, here, moves, work->moves);
            now->band = band;
            set_label(&now->labels, node_index(to), to.label);
            report_entered(now->observer, to);
            moves = successors(now, to, move, true);
            here = (open_node){without_move(to.label), to.where};
        } while (moves == 1U << move);
    }
    return add_cell(work, 0, here, moves, work->moves);
}

SPECIALISED mb_status explore(progress *now, mb_cell start) {
    const open_node first = node_on(&now->labels, start);
    const size_t goal = node_index(node_on(&now->labels, now->goal));
    const uint64_t least = f_of(now, first);
    const uint64_t margin = tie_margin(now->lengths.straight, now->lengths.diagonal);
    const unsigned distance_bits = bit_length(least / now->lengths.straight);

    bands *const open = &now->search->open;
    bands_empty(open);
    now->band = band_of(now, first);
    batch work;
    set_label(&now->labels, node_index(first), first.label);
    const listed_move *end =
        add_cell(&work, 0, first, successors(now, first, NO_MOVE, true), work.moves);
    for (;;) {
        const size_t needed = now->waiting + (size_t)(end - work.moves);
        if (needed > open->capacity && !mb_bands_grow(open, needed))
            return MB_NO_MEMORY;
        relax(now, &work, end);
        const uint64_t cost = cost_of(label_at(&now->labels, goal));
        if (!now->waiting || cost <= least + margin)
            return cost < UNREACHED ? MB_OK : MB_NO_PATH;
        while (!band_height(open, now->band))
            now->band++;
        if (now->band > (cost - margin) >> band_bits(now))
            return MB_OK;
        const size_t count = at_most(band_height(open, now->band),
                                     batch_limit(now->guided, now->expanded, distance_bits));
        now->waiting -= count;
        const open_node *const nodes = bands_take(open, now->band, count);
        if (cost < UNREACHED) {
            end = expand(now, nodes, count, cost - margin, &work);
        } else {
            end = expand(now, nodes, count, UNREACHED, &work);
            if (end == work.moves + 1)
                end = follow_corridor(now, goal, &work);
        }
    }
}

SPECIALISED mb_status solve(banded_search *search, mb_cell start, mb_cell goal, bool guided,
                            const mb_observer *observer, mb_answer *answer) {
    if (!ends_are_free(search->labels.grid, start, goal))
        return MB_NO_PATH;
    if (pack_cell(start) == pack_cell(goal))
        return MB_OK;
    progress now = {search,
                    search->labels,
                    search->lengths,
                    search->guided_band_bits,
                    guided,
                    goal,
                    observer,
                    0,
                    0,
                    0};
    const mb_status status = explore(&now, start);
    if (status == MB_OK)
        mb_labels_trace(&search->labels, start, goal, answer);
    /* A path has no more moves than there were cells expanded. */
    mb_labels_forget(&search->labels, at_most((now.band + BANDS) << band_bits(&now),
                                              now.expanded * now.lengths.diagonal));
    answer->expanded = now.expanded;
    return status;
}

DEFINE_KERNEL(mb_astar8, true);
DEFINE_KERNEL(mb_dijkstra8, false);
