/* Randomised Kruskal: every wall between two nodes is visited in a shuffled order, and opened if
 * nothing joins the two yet. The order is known ahead, so the nodes' sets are prefetched. */
#include "families/lattice.h"
#include "memory/block.h"

enum { LOOK_AHEAD = 32 };

/* A wall is twice its node's offset, plus 1 for the east wall or 0 for the south one. */
static mb_move move_through(uint32_t wall) {
    return wall & 1 ? MB_E : MB_S;
}

static uint32_t node_behind(const mb_lattice *lattice, uint32_t wall) {
    return wall / 2 + (uint32_t)lattice->steps[move_through(wall)];
}

/* Fisher and Yates's shuffle, filling the array as it goes. */
static uint32_t shuffle_walls(const mb_lattice *lattice, uint32_t span, mb_chance chance,
                              uint32_t *walls) {
    uint32_t count = 0;
    for (uint32_t wall = 0; wall < 2 * span; wall++) {
        if ((lattice->first[wall / 2] | lattice->first[node_behind(lattice, wall)]) &
            MB_NODE_OUTSIDE)
            continue;
        const uint32_t place = mb_random_below(&chance, count + 1);
        walls[count++] = walls[place];
        walls[place] = wall;
    }
    return count;
}

/* Rem's union: climbs from whichever node has the lower parent, splicing it under the other's.
 * False if the two were in one set already. */
static bool unite(uint32_t *parents, uint32_t low, uint32_t high) {
    for (;;) {
        const uint32_t of_low = parents[low], of_high = parents[high];
        if (of_low == of_high)
            return false;
        const bool in_order = of_low < of_high;
        const uint32_t climber = in_order ? low : high;
        high = in_order ? high : low;
        low = in_order ? of_low : of_high;
        parents[climber] = in_order ? of_high : of_low;
        if (low == climber)
            return true;
    }
}

static mb_status connect(mb_lattice lattice, mb_chance *chance) {
    const uint32_t span = (uint32_t)(lattice.rows * lattice.steps[MB_S]);
    uint32_t *parents = mb_block_create(3 * (size_t)span + LOOK_AHEAD, sizeof *parents);
    if (!parents)
        return MB_NO_MEMORY;
    uint32_t *walls = parents + span;
    const uint32_t count = shuffle_walls(&lattice, span, *chance, walls);
    for (uint32_t node = 0; node < span; node++)
        parents[node] = node;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t wall = walls[i], later = walls[i + LOOK_AHEAD];
        const uint32_t sooner = walls[i + LOOK_AHEAD / 2];
        __builtin_prefetch(&parents[later / 2]);
        __builtin_prefetch(&parents[node_behind(&lattice, later)]);
        __builtin_prefetch(&lattice.first[later / 2]);
        __builtin_prefetch(&parents[parents[sooner / 2]]);
        __builtin_prefetch(&parents[parents[node_behind(&lattice, sooner)]]);
        const bool opens = unite(parents, wall / 2, node_behind(&lattice, wall));
        lattice.first[wall / 2] |= (uint8_t)(opens << move_through(wall));
    }
    mb_block_destroy(parents);
    return MB_OK;
}

static mb_status carve(mb_grid *grid, const mb_recipe *recipe) {
    return mb_carve_lattice(grid, recipe->seed, connect);
}

const mb_family mb_family_kruskal = {.name = "kruskal",
                                     .summary = "walls opened in random order: short dead ends",
                                     .perfect = true,
                                     .carve = carve};
