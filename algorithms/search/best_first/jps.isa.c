/* Jump point search. */
#include "registry/isa.h"
#include "search/best_first/buckets.h"
#include "search/best_first/costs.h"
#include "search/best_first/lanes.h"
#include "search/best_first/neighbours.h"
#include "search/best_first/pool.h"

#ifndef BATCH
#define BATCH 32
#endif
#ifndef ENOUGH
#define ENOUGH 4
#endif
#ifndef LONGEST_SWEEP
#define LONGEST_SWEEP 32
#endif
#ifndef BUCKET_SHIFT
#define BUCKET_SHIFT 31
#endif
#ifndef LEEWAY
#define LEEWAY 4
#endif
enum { MOST_JUMPS = BATCH * (4 + 4 * 2 * LONGEST_SWEEP), SLACK = 16 };

typedef struct {
    uint64_t g;
    spot at;
    uint32_t parent, link, move;
} node;

/* slot, sweep, steps, move, length */
typedef uint32_t jump;

static inline jump make_jump(unsigned slot, unsigned sweep, unsigned steps, unsigned move,
                             unsigned length) {
    return slot << 24 | sweep << 20 | move << 16 | steps << 8 | length;
}

typedef struct {
    const mb_grid *grid;
    int moves;
    neighbours map;
    lane lanes[4];
    uint32_t *best;
    buckets open;
    node *nodes;
    size_t capacity;
    uint32_t count;
    uint8_t *path;
} jump_search;

typedef struct {
    uint32_t numbers[BATCH + 1];
    spot spots[BATCH + 1];
    uint16_t rays[4 * BATCH + 4], sweeps[4 * BATCH + 4];
    jump jumps[MOST_JUMPS + 1];
    size_t size, ray_count, sweep_count, jump_count;
} batch;

static void release(void *state) {
    jump_search *search = state;
    mb_neighbours_destroy(&search->map);
    mb_lanes_destroy(search->lanes);
    mb_block_destroy(search->best);
    mb_block_destroy(search->open.tops);
    mb_block_destroy(search->path);
    free(search->nodes);
    free(search);
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    if (moves != 4 && moves != 8)
        return MB_INVALID;
    jump_search *search = calloc(1, sizeof *search);
    if (!search)
        return MB_NO_MEMORY;
    search->grid = grid;
    search->moves = moves;
    const size_t spread =
        (2 * (LONGEST_SWEEP * DIAGONAL + SIGHT * STRAIGHT) >> BUCKET_SHIFT) + 2 * LEEWAY + 2;
    if (mb_neighbours_create(grid, &search->map) && mb_lanes_create(grid, search->lanes) &&
        buckets_create(&search->open, spread)) {
        search->best = mb_block_create(search->map.size, sizeof *search->best);
        search->path = mb_block_create(search->map.size + SLACK, 1);
        search->nodes = pool_reserve(NULL, sizeof(node), &search->capacity, 16);
    }
    if (!search->best || !search->path || !search->nodes) {
        release(search);
        return MB_NO_MEMORY;
    }
    search->nodes[0].g = UINT64_MAX;
    *state = search;
    return MB_OK;
}

SPECIALISED uint64_t estimate(mb_cell from, mb_cell goal, int moves) {
    return open_distance(from, goal, STRAIGHT, moves == 8 ? DIAGONAL : 2 * STRAIGHT);
}

static inline size_t list_moves(uint16_t *list, size_t count, size_t slot, unsigned first,
                                move_set four) {
    static const uint16_t members[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t sizes[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    uint64_t all;
    memcpy(&all, members[four], sizeof all);
    all += (slot << 3 | first) * UINT64_C(0x0001000100010001);
    memcpy(&list[count], &all, sizeof all);
    return count + sizes[four];
}

SPECIALISED void collect(jump_search *search, batch *work, int moves, size_t limit) {
    const node *const nodes = search->nodes;
    const neighbours map = search->map;
    const uint32_t *const best = search->best;
    buckets open = search->open;
    size_t size = 0, rays = 0, sweeps = 0;
    for (uint32_t *top; size < ENOUGH && (top = buckets_lowest(&open, limit));) {
        uint32_t number = *top;
        do {
            const node *const taken = &nodes[number];
            const size_t index = index_of(&map, taken->at);
            const bool current = best[index] == number;
            const move_set ways = successors(moves == 8 ? &mb_canonical_8 : &mb_canonical_4,
                                             taken->move, map.legal[index]) &
                                  -(move_set)current;
            work->numbers[size] = number;
            work->spots[size] = taken->at;
            rays = list_moves(work->rays, rays, size, 0, moves == 8 ? ways & 15 : ways & 12);
            sweeps = list_moves(work->sweeps, sweeps, size, moves == 8 ? 4 : 0,
                                moves == 8 ? ways >> 4 : ways & 3);
            size += current;
            number = taken->link;
        } while (number && size < BATCH);
        *top = number;
    }
    search->open.lowest = open.lowest;
    work->size = size, work->ray_count = rays, work->sweep_count = sweeps;
}

static inline uint64_t clear_run(const lane *way, size_t position) {
    const uint64_t free = bits_ahead(way->free, position);
    return free & ~(free + 1);
}

static inline jump *cast(const lane *way, size_t position, uint64_t run, jump so_far, jump *out) {
    const uint64_t stops =
        (bits_ahead(way->turns, position) | UINT64_C(1) << SIGHT) & run & ~UINT64_C(1);
    *out = so_far | (unsigned)__builtin_ctzll(stops | UINT64_C(1) << SIGHT);
    return out + (stops != 0);
}

SPECIALISED void find_jumps(const lane *lanes, batch *work, mb_cell goal, int moves) {
    jump *out = work->jumps;
    for (size_t i = 0; i < work->ray_count; i++) {
        const unsigned slot = work->rays[i] >> 3, move = work->rays[i] & 7;
        const lane *const way = &lanes[move];
        const size_t position = lane_position(way, cell_of(work->spots[slot]));
        out = cast(way, position, clear_run(way, position), make_jump(slot, 0, 0, move, 0), out);
    }
    for (size_t i = 0; i < work->sweep_count; i++) {
        const unsigned slot = work->sweeps[i] >> 3, sweep = work->sweeps[i] & 7;
        const unsigned one = moves == 8 ? sweep >> 1 & 1 : MB_W,
                       other = moves == 8 ? MB_W + (sweep & 1) : MB_E;
        const lane a = lanes[one], b = lanes[other];
        const mb_cell from = cell_of(work->spots[slot]),
                      step = mb_step((mb_cell){0, 0}, (mb_move)sweep);
        const unsigned to_goal = (unsigned)((goal.row - from.row) * step.row) - 1;
        const unsigned last = (to_goal < LONGEST_SWEEP - 1 ? to_goal : LONGEST_SWEEP - 1) + 1;
        size_t at_a = lane_position(&a, from), at_b = lane_position(&b, from);
        const size_t step_a = (size_t)lane_step(&a, step), step_b = (size_t)lane_step(&b, step);
        for (unsigned steps = 1;; steps++) {
            at_a += step_a, at_b += step_b;
            const uint64_t run_a = clear_run(&a, at_a), run_b = clear_run(&b, at_b);
            if (steps == last) {
                *out = make_jump(slot, sweep, steps, sweep, 0);
                out += run_a & 1;
                break;
            }
            out = cast(&a, at_a, run_a, make_jump(slot, sweep, steps, one, 0), out);
            out = cast(&b, at_b, run_b, make_jump(slot, sweep, steps, other, 0), out);
            if (!(run_a & run_b & (moves == 8 ? 2 : 1)))
                break;
        }
    }
    work->jump_count = (size_t)(out - work->jumps);
}

SPECIALISED void land(jump_search *search, const batch *work, mb_cell goal, int moves) {
    node *const nodes = search->nodes;
    uint32_t *const best = search->best;
    const neighbours map = search->map;
    buckets open = search->open;
    uint32_t count = search->count;
    for (size_t i = 0; i < work->jump_count; i++) {
        const jump j = work->jumps[i];
        const unsigned slot = j >> 24, sweep = j >> 20 & 7, move = j >> 16 & 7,
                       steps = j >> 8 & 255, length = j & 255;
        const uint32_t parent = work->numbers[slot];
        const spot at = work->spots[slot] + steps * spot_step(sweep) + length * spot_step(move);
        const uint64_t g =
            nodes[parent].g + steps * (moves == 8 ? DIAGONAL : STRAIGHT) + length * STRAIGHT;
        uint32_t *const holder = &best[index_of(&map, at)];
        const uint32_t rival = *holder;
        const bool better = g < nodes[rival].g;
        nodes[count] = (node){g, at, parent, 0, move};
        *holder = pick(better, count, rival);
        buckets_add_if(&open, better, (g + estimate(cell_of(at), goal, moves)) >> BUCKET_SHIFT,
                       count, &nodes[count].link);
        count += better;
    }
    search->count = count;
    search->open = open;
}

SPECIALISED mb_status explore(jump_search *search, mb_cell start, mb_cell goal, int moves,
                              uint64_t *expanded) {
    const uint64_t least = estimate(start, goal, moves);
    const uint32_t *const arrived = &search->best[index_of(&search->map, spot_of(goal))];
    search->nodes[1] = (node){0, spot_of(start), 0, 0, NO_MOVE};
    search->best[index_of(&search->map, spot_of(start))] = 1;
    search->count = 2;
    buckets_restart(&search->open, least >> BUCKET_SHIFT);
    buckets_add_if(&search->open, true, least >> BUCKET_SHIFT, 1, &search->nodes[1].link);
    batch work;
    for (uint64_t cost; (cost = search->nodes[*arrived].g) > least &&
                        buckets_lowest(&search->open, cost >> BUCKET_SHIFT);) {
        collect(search, &work, moves, search->open.lowest + LEEWAY);
        *expanded += work.size;
        find_jumps(search->lanes, &work, goal, moves);
        node *nodes = pool_reserve(search->nodes, sizeof *nodes, &search->capacity,
                                   search->count + work.jump_count);
        if (!nodes)
            return MB_NO_MEMORY;
        search->nodes = nodes;
        land(search, &work, goal, moves);
    }
    return *arrived ? MB_OK : MB_NO_PATH;
}

static inline uint8_t *prepend(uint8_t *first, unsigned move, size_t times) {
    size_t done = 0;
    do
        memset(first - done - SLACK, (int)move, SLACK);
    while ((done += SLACK) < times);
    return first - times;
}

static void trace(const jump_search *search, spot goal, mb_answer *answer) {
    uint8_t *const end = search->path + search->map.size + SLACK, *first = end;
    size_t diagonals = 0;
    const node *const nodes = search->nodes;
    const bool eight = search->moves == 8;
    for (const node *to = &nodes[search->best[index_of(&search->map, goal)]]; to->parent;
         to = &nodes[to->parent]) {
        const mb_cell a = cell_of(nodes[to->parent].at), b = cell_of(to->at);
        const size_t rows = (size_t)abs(b.row - a.row), cols = (size_t)abs(b.col - a.col);
        const unsigned south = b.row > a.row, east = b.col > a.col;
        const size_t both = !eight ? 0 : rows < cols ? rows : cols;
        first = prepend(first, to->move, eight ? rows + cols - 2 * both : cols);
        first = prepend(first, eight ? MB_NW + 2 * south + east : south, eight ? both : rows);
        diagonals += both;
    }
    answer_with_path(answer, first, end, diagonals);
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    jump_search *search = state;
    if (!ends_are_free(search->grid, start, goal))
        return MB_NO_PATH;
    uint8_t saved[4];
    for (int i = 0; i < 4; i++) {
        const size_t p = lane_position(&search->lanes[i], goal);
        saved[i] = search->lanes[i].turns[p / 8];
        search->lanes[i].turns[p / 8] |= (uint8_t)(1 << p % 8);
    }
    uint64_t expanded = 0;
    const mb_status status = search->moves == 8 ? explore(search, start, goal, 8, &expanded)
                                                : explore(search, start, goal, 4, &expanded);
    if (status == MB_OK)
        trace(search, spot_of(goal), answer);
    for (int i = 0; i < 4; i++)
        search->lanes[i].turns[lane_position(&search->lanes[i], goal) / 8] = saved[i];
    const neighbours map = search->map;
    for (size_t i = 1, n = search->count; i < n; i++)
        search->best[index_of(&map, search->nodes[i].at)] = 0;
    answer->expanded = expanded;
    return status;
}

const mb_algorithm MB_PER_ISA(mb_jps) = {
    .name = "jps",
    .summary = "Jump point search, online, scanning up to 56 cells with one load",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_OPTIMAL,
    .prepare = prepare,
    .query = query,
    .release = release,
};
