/* A* and Dijkstra's algorithm on terrain: one search, with an estimate or without.
 *
 * The open list is Dial's buckets (R. B. Dial, "Algorithm 360: Shortest-path forest with
 * topological ordering", CACM 12(11), 1969), one for each whole value of f = g + h, or with 8 moves
 * for each 0.7 of it. The estimate is the distance over open ground times the map's least cost.
 * Cells leave the lowest bucket a batch at a time and pass through three loops with few branches:
 * find the neighbours that may improve, offer them labels, and queue those that took one.
 *
 * Every move into a cell pays at least the cell's cost c, which helps twice.
 * - A label holds g - c. A neighbour can then improve only if its label exceeds this cell's g: one
 *   comparison, for which its cost is not read.
 * - A cell's label is final once the search is within c - least of its f (within c, for Dijkstra's
 *   algorithm), since any better offer would have come by then. So a costly cell's key is rounded
 *   down by up to half of that, and batches stay full even where costs spread over 65,535 buckets.
 *
 *     label    | g - c, modulo 2^60 | seen | move |        0 for a cell not yet seen
 *                63               4    3     2..0
 *
 * Exactness. With 8 moves, costs are multiples of a convergent of √2, which orders all sums up to
 * 2.1e12 as their true values (exact_cost.h); a query that gets that far is refused. Any other
 * diagonal is a fraction, and has no such limit. Sums overflow 60 bits, but only near ones are
 * compared. A cell is expanded within a bucket of its true distance, so all offers to one cell lie
 * within a bucket and two moves of each other, as do all waiting keys. The sign of their difference
 * modulo 2^60 is thus right. Order within a bucket costs no accuracy: a cell whose label improves
 * waits again, and the search ends only when nothing waiting could improve the goal's. */
#include "grid/terrain.h"
#include "memory/block.h"
#include "search/best_first/batch.h"
#include "search/best_first/sparse_buckets.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

#define WIDE_STRAIGHT UINT64_C(1513744654945)
#define WIDE_DIAGONAL UINT64_C(2140758220993)
#define WIDE_FRACTION_STRAIGHT UINT64_C(1500000000000)

enum { SEEN_BIT = 3, SEEN = 1 << SEEN_BIT, COST_SHIFT = 4, LOW_BITS = 15, WIDE_BUCKET_BITS = 40 };

_Static_assert(2 * (exact_cost)WIDE_STRAIGHT * WIDE_STRAIGHT ==
                   (exact_cost)WIDE_DIAGONAL * WIDE_DIAGONAL + 1,
               "a solution of Pell's equation is a convergent");
_Static_assert((5 * MB_MAX_COST + 2) * WIDE_STRAIGHT < INT64_MAX >> COST_SHIFT,
               "no difference that is compared overflows");

/* How many buckets a search with √2 may pass: 2.11e12 of cost, after a first f of under 1e10. */
#define MOST_BUCKETS UINT64_C(2900000000000)

/* Labels are cleared after a query, in runs of this many. */
enum { RUN = LABEL_MARGIN };

typedef struct {
    int moves;
    move_lengths lengths; /* with 8 moves, shifted as in a label */
    uint64_t most_buckets;
    mb_cost_tree all_costs;
    label_map labels; /* whose base is not used, as these labels wrap */
    uint16_t *costs;  /* by the labels' index */
    sparse_buckets open;
    open_node steps[8];
    bool *is_written; /* for each run */
    uint32_t *written, *written_end;
} terrain_search;

/* A query under way. */
typedef struct {
    terrain_search search; /* a copy, which the compiler knows that no store to an array changes */
    int moves;
    bool guided;
    mb_cell goal;
    const mb_observer *observer;
    uint64_t key, expanded;
} progress;

SPECIALISED move_lengths lengths_for(const terrain_search *search, int moves) {
    return moves == 8 ? search->lengths : (move_lengths){1 << COST_SHIFT, 2 << COST_SHIFT};
}

SPECIALISED move_lengths lengths_of(const progress *now) {
    return lengths_for(&now->search, now->moves);
}

SPECIALISED unsigned bucket_bits(int moves) {
    return (moves == 8 ? WIDE_BUCKET_BITS : 0) + COST_SHIFT;
}

static void release(void *state) {
    terrain_search *search = state;
    mb_labels_destroy(&search->labels);
    mb_cost_tree_destroy(&search->all_costs);
    mb_block_destroy(search->costs);
    mb_sparse_buckets_destroy(&search->open);
    mb_block_destroy(search->is_written);
    mb_block_destroy(search->written);
    free(search);
}

static bool allocate(terrain_search *search, const mb_grid *grid) {
    if (!mb_labels_create(grid, search->moves, &search->labels))
        return false;
    const size_t size = search->labels.map.size;
    search->costs = mb_block_create(size, sizeof *search->costs);
    search->is_written = mb_block_create(size / RUN + 1, sizeof *search->is_written);
    search->written = search->written_end = mb_block_create(size / RUN + 1, sizeof(uint32_t));
    return search->costs && search->is_written && search->written &&
           mb_cost_tree_create(grid, &search->all_costs);
}

static void copy_costs(terrain_search *search, mb_cell first, mb_cell last) {
    const mb_grid *const grid = search->labels.grid;
    for (mb_cell at = first; at.row <= last.row; at.row++)
        memcpy(&search->costs[index_of(&search->labels.map, pack_cell(at))],
               &grid->costs[(size_t)at.row * (size_t)grid->cols + (size_t)at.col],
               (size_t)(last.col - first.col + 1) * sizeof *grid->costs);
}

/* Each query makes sure of this, since edits may have raised the costs. False if memory ran out. */
static inline bool widen_open_list(terrain_search *search) {
    const mb_cost_range range = search->all_costs.range;
    const move_lengths lengths = lengths_for(search, search->moves);
    /* A move, what it adds to the estimate, and the rounding of the last key. */
    const uint64_t spread =
        (range.most + range.least) * lengths.diagonal + range.most * lengths.straight / 2;
    return mb_sparse_buckets_widen(&search->open, (spread >> bucket_bits(search->moves)) + 2);
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    terrain_search *search = calloc(1, sizeof *search);
    if (!search)
        return MB_NO_MEMORY;
    search->moves = moves;
    if (moves == 8) {
        search->lengths = scaled_lengths_or(
            grid->diagonal, WIDE_FRACTION_STRAIGHT << COST_SHIFT,
            (move_lengths){WIDE_STRAIGHT << COST_SHIFT, WIDE_DIAGONAL << COST_SHIFT});
        search->most_buckets = is_root_two(grid->diagonal) ? MOST_BUCKETS : UINT64_MAX;
    }
    if (!allocate(search, grid) || !widen_open_list(search)) {
        release(search);
        return MB_NO_MEMORY;
    }
    copy_costs(search, (mb_cell){0, 0}, last_cell_of(grid));
    for (unsigned move = MB_N; move <= MB_SE; move++)
        search->steps[move] = node_step(&search->labels, move, SEEN + move);
    *state = search;
    return MB_OK;
}

static mb_status update(void *state, mb_cell first, mb_cell last) {
    terrain_search *search = state;
    mb_neighbours_update(&search->labels.map, search->labels.grid, first, last);
    mb_cost_tree_update(&search->all_costs, first, last);
    copy_costs(search, first, last);
    return MB_OK;
}

static inline bool is_below(uint64_t a, uint64_t b) {
    return (a - b) >> 63;
}

/* Has its top bit set if `stored` is unseen or costs more than `offered`. Takes vectors too. */
#define IMPROVEMENT(offered, stored)                                                               \
    ((((offered) | LOW_BITS) - (stored)) | ~(stored) << (63 - SEEN_BIT))

/* Which of four labels `g` is below. */
SPECIALISED move_set labels_above(uint64_t g, label a, label b, label c, label d) {
#ifdef __AVX2__
    const label __attribute__((vector_size(4 * sizeof(label)))) all = {a, b, c, d};
    return (move_set)_mm256_movemask_pd((__m256d)IMPROVEMENT(g, all));
#else
    return (move_set)(IMPROVEMENT(g, a) >> 63 | IMPROVEMENT(g, b) >> 63 << 1 |
                      IMPROVEMENT(g, c) >> 63 << 2 | IMPROVEMENT(g, d) >> 63 << 3);
#endif
}

SPECIALISED uint64_t cell_cost(const progress *now, open_node node) {
    return now->search.costs[node_index(node)];
}

SPECIALISED uint64_t g_of(const progress *now, open_node node) {
    return (node.label & ~(label)LOW_BITS) + cell_cost(now, node) * lengths_of(now).straight;
}

/* What the estimate takes every cell to cost. */
SPECIALISED uint64_t assumed_cost(const progress *now) {
    return now->guided ? now->search.all_costs.range.least : 0;
}

SPECIALISED uint64_t f_of(const progress *now, open_node node) {
    return g_of(now, node) + open_distance(node_cell(node), now->goal,
                                           assumed_cost(now) * lengths_of(now).straight,
                                           assumed_cost(now) * lengths_of(now).diagonal);
}

SPECIALISED uint64_t key_of(const progress *now, open_node node) {
    const unsigned dropped = bit_length((cell_cost(now, node) - assumed_cost(now)) / 2) - 1;
    return f_of(now, node) >> bucket_bits(now->moves) >> dropped << dropped;
}

/* Expands the nodes that are current and, given a `bound`, have an f below it. */
SPECIALISED listed_move *expand(progress *now, const open_node *nodes, size_t count,
                                const uint64_t *bound, batch *work) {
    const label_map *const labels = &now->search.labels;
    listed_move *end = work->moves;
    for (size_t i = 0; i < count; i++) {
        const open_node node = nodes[i];
        const label *const here = &labels->stored[node_index(node)];
        const label *const above = here - labels->map.pitch, *const below =
                                                                 here + labels->map.pitch;
        const bool wanted = (*here == node.label) & (!bound || is_below(f_of(now, node), *bound));
        const uint64_t g = g_of(now, node);
        move_set moves = labels_above(g, *above, *below, here[-1], here[1]);
        if (now->moves == 8)
            moves |= labels_above(g, above[-1], above[1], below[-1], below[1]) << MB_NW;
        PREFETCH_NEAR(&now->search.costs[node_index(node)], -labels->map.pitch);
        PREFETCH_NEAR(&now->search.costs[node_index(node)], labels->map.pitch);
        set_batch_cell(work, i, (open_node){g, node.where});
        end = list_moves(end, i, moves & labels->map.legal[node_index(node)] & -(move_set)wanted);
        now->expanded += wanted;
        if (wanted)
            report_expanded(now->observer, node);
    }
    return end;
}

/* The cell that a move leads to, and the label that it offers. `from` has its g for a label. */
SPECIALISED open_node offer_by(const progress *now, open_node from, unsigned move) {
    open_node to = node_after(from, now->search.steps[move]);
    if (now->moves == 8)
        to.label += move / MB_NW * (lengths_of(now).diagonal - lengths_of(now).straight) *
                    cell_cost(now, to);
    return to;
}

/* Offers a label by each listed move, and returns how many were taken. */
SPECIALISED size_t relax(progress *now, const batch *work, const listed_move *end,
                         open_node *entered) {
    size_t count = 0;
    for (const listed_move *next = work->moves; next < end; next++) {
        const open_node to = offer_by(now, batch_cell(work, cell_in(*next)), move_in(*next));
        label *const stored = &now->search.labels.stored[node_index(to)];
        const bool better = IMPROVEMENT(to.label, *stored) >> 63;
        *stored ^= (*stored ^ to.label) & -(label)better;
        entered[count] = to;
        count += better;
        if (better)
            report_entered(now->observer, to);
    }
    return count;
}

/* As `expand` and `relax`, for a batch of one. Their loops would each wait for the one before,
 * while the processor runs ahead through these branches wherever a corridor makes them predictable.
 */
SPECIALISED size_t expand_alone(progress *now, open_node node, open_node *entered) {
    label *const here = &now->search.labels.stored[node_index(node)];
    if (*here != node.label)
        return 0;
    now->expanded++;
    report_expanded(now->observer, node);
    const move_set legal = now->search.labels.map.legal[node_index(node)];
    const open_node from = {g_of(now, node), node.where};
    size_t count = 0;
#pragma GCC unroll 8
    for (int move = MB_N; move < now->moves; move++) {
        if (!(legal >> move & 1))
            continue;
        const open_node to = offer_by(now, from, (unsigned)move);
        label *const stored = &now->search.labels.stored[node_index(to)];
        if (IMPROVEMENT(to.label, *stored) >> 63) {
            *stored = to.label;
            entered[count++] = to;
            report_entered(now->observer, to);
        }
    }
    return count;
}

SPECIALISED void note_written(terrain_search *search, const open_node *nodes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const size_t run = node_index(nodes[i]) / RUN;
        if (__builtin_expect(!search->is_written[run], 0)) {
            search->is_written[run] = true;
            *search->written_end++ = (uint32_t)run;
        }
    }
}

/* False if memory ran out. */
SPECIALISED bool enqueue(progress *now, const open_node *nodes, size_t count) {
    terrain_search *const search = &now->search;
    if (count > search->open.spare_chunks) {
        sparse_buckets grown = search->open;
        if (!mb_sparse_buckets_grow(&grown, count))
            return false;
        search->open = grown;
    }
    for (size_t i = 0; i < count; i++) {
        const label *const here = &search->labels.stored[node_index(nodes[i])];
        __builtin_prefetch(&search->labels.map.legal[node_index(nodes[i])]);
        __builtin_prefetch(here - search->labels.map.pitch);
        __builtin_prefetch(here + search->labels.map.pitch);
        sparse_buckets_add(&search->open, key_of(now, nodes[i]), nodes[i]);
    }
    return true;
}

SPECIALISED mb_status explore(progress *now, mb_cell start) {
    terrain_search *const search = &now->search;
    const unsigned distance_bits = bit_length(open_distance(start, now->goal, 1, 2));
    open_node last = node_on(&search->labels, now->goal), entered[BATCH * MOST_MOVES];
    entered[0] = node_on(&search->labels, start);
    entered[0].label = SEEN - g_of(now, entered[0]);
    search->labels.stored[node_index(entered[0])] = entered[0].label;
    const uint64_t first_key = now->key = key_of(now, entered[0]);
    batch work;
    for (size_t count = 1;;) {
        note_written(search, entered, count);
        if (now->moves == 8 && now->key - first_key > search->most_buckets)
            return MB_TOO_LARGE;
        last.label = search->labels.stored[node_index(last)];
        if (count == 1 && sparse_buckets_are_empty(&search->open) && !last.label) {
            /* In a corridor the one waiting cell need not pass through the open list. */
            now->key += (key_of(now, entered[0]) - now->key) & search->open.mask;
            count = expand_alone(now, entered[0], entered);
            continue;
        }
        if (!enqueue(now, entered, count))
            return MB_NO_MEMORY;
        if (sparse_buckets_are_empty(&search->open))
            return last.label ? MB_OK : MB_NO_PATH;
        now->key = sparse_buckets_next(&search->open, now->key);
        const uint64_t bound = g_of(now, last);
        if (last.label && !is_below(now->key << bucket_bits(now->moves), bound))
            return MB_OK;
        count = batch_limit(now->guided, now->expanded, distance_bits);
        const open_node *const nodes = sparse_buckets_take(&search->open, now->key, &count);
        if (count == 1 && !last.label) {
            count = expand_alone(now, *nodes, entered);
            continue;
        }
        const listed_move *const end = last.label ? expand(now, nodes, count, &bound, &work)
                                                  : expand(now, nodes, count, NULL, &work);
        count = relax(now, &work, end, entered);
    }
}

SPECIALISED mb_status search_with(terrain_search *search, progress now, mb_cell start,
                                  mb_answer *answer) {
    const mb_status status = explore(&now, start);
    *search = now.search;
    mb_sparse_buckets_empty(&search->open, now.key);
    answer->expanded = now.expanded;
    return status;
}

static void clear_labels(terrain_search *search) {
    while (search->written_end > search->written) {
        const size_t run = *--search->written_end;
        search->is_written[run] = false;
        memset(&search->labels.stored[run * RUN], 0, RUN * sizeof(label));
    }
}

SPECIALISED mb_status solve(terrain_search *search, mb_cell start, mb_cell goal, bool guided,
                            const mb_observer *observer, mb_answer *answer) {
    if (!ends_are_free(search->labels.grid, start, goal))
        return MB_NO_PATH;
    if (!widen_open_list(search))
        return MB_NO_MEMORY;
    const mb_status status =
        search->moves == 8
            ? search_with(search, (progress){*search, 8, guided, goal, observer, 0, 0}, start,
                          answer)
            : search_with(search, (progress){*search, 4, guided, goal, observer, 0, 0}, start,
                          answer);
    if (status == MB_OK)
        mb_labels_trace(&search->labels, start, goal, answer);
    clear_labels(search);
    return status;
}

DEFINE_KERNEL(mb_astar_terrain, true);
DEFINE_KERNEL(mb_dijkstra_terrain, false);
