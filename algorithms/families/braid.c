/* A backtracker maze in which every dead end is then opened into a random neighbour. */
#include "families/backtracker.h"

static mb_status connect(mb_lattice lattice, mb_chance *chance) {
    mb_backtrack(lattice, chance);
    for (int32_t row = 0; row < lattice.rows; row++)
        for (int32_t col = 0; col < lattice.cols; col++) {
            uint8_t *node = mb_node_at(&lattice, row, col);
            const unsigned passages = *node & MB_NODE_PASSAGES;
            if (passages & (passages - 1))
                continue;
            const unsigned walls =
                MB_NODE_PASSAGES & ~(passages | mb_moves_to(&lattice, node, MB_NODE_OUTSIDE));
            if (walls)
                mb_open_passage(&lattice, node, mb_random_move(walls, chance));
        }
    return MB_OK;
}

static mb_status carve(mb_grid *grid, const mb_recipe *recipe) {
    return mb_carve_lattice(grid, recipe->seed, connect);
}

const mb_family mb_family_braid = {
    .name = "braid", .summary = "corridors with loops and no dead ends", .carve = carve};
