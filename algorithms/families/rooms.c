/* Rows and columns of open rooms behind thin walls. A spanning tree of doors joins them all, and
 * half of the other walls get a door too. Sides vary, so that no tile size lines up with them. */
#include "families/backtracker.h"
#include "families/rectangle.h"
#include "memory/block.h"

enum { LEAST_SIDE = 4, MOST_SIDE = 15 };

/* Room i reaches from starts[i] to starts[i + 1] - 2. Returns how many there are. */
static int32_t lay_out(int32_t cells, mb_chance *chance, int32_t *starts) {
    int32_t count = 0;
    for (int32_t start = 0; count == 0 || start + LEAST_SIDE <= cells;) {
        starts[count++] = start;
        start += 1 + LEAST_SIDE + (int32_t)mb_random_below(chance, MOST_SIDE - LEAST_SIDE + 1);
    }
    starts[count] = cells + 1;
    return count;
}

static int32_t random_between(int32_t first, int32_t last, mb_chance *chance) {
    return first + (int32_t)mb_random_below(chance, (uint32_t)(last - first + 1));
}

static void draw_room(mb_grid *grid, mb_cell first, mb_cell last, unsigned doors,
                      mb_chance *chance) {
    mb_free_rectangle(grid, first, last);
    if (doors >> MB_S & 1)
        mb_set_free(grid, last.row + 1, random_between(first.col, last.col, chance), true);
    if (doors >> MB_E & 1)
        mb_set_free(grid, random_between(first.row, last.row, chance), last.col + 1, true);
}

static void draw_rooms(mb_grid *grid, const mb_lattice *rooms, const int32_t *tops,
                       const int32_t *lefts, mb_chance *chance) {
    for (int32_t row = 0; row < rooms->rows; row++)
        for (int32_t col = 0; col < rooms->cols; col++) {
            const uint8_t *room = mb_node_at(rooms, row, col);
            const unsigned extra_doors =
                mb_random_below(chance, 16) & ~mb_moves_to(rooms, room, MB_NODE_OUTSIDE);
            draw_room(grid, (mb_cell){tops[row], lefts[col]},
                      (mb_cell){tops[row + 1] - 2, lefts[col + 1] - 2}, *room | extra_doors,
                      chance);
        }
}

static mb_status carve(mb_grid *grid, const mb_recipe *recipe) {
    int32_t *tops = mb_block_create((size_t)grid->rows + (size_t)grid->cols + 2, sizeof *tops);
    if (!tops)
        return MB_NO_MEMORY;
    int32_t *lefts = tops + grid->rows + 1;
    mb_chance chance = mb_chance_from(recipe->seed);
    const int32_t rows = lay_out(grid->rows, &chance, tops);
    const int32_t cols = lay_out(grid->cols, &chance, lefts);
    mb_lattice rooms;
    const mb_status status = mb_lattice_create(rows, cols, &rooms);
    if (status == MB_OK) {
        mb_backtrack(rooms, &chance);
        draw_rooms(grid, &rooms, tops, lefts, &chance);
        mb_lattice_destroy(&rooms);
    }
    mb_block_destroy(tops);
    return status;
}

const mb_family mb_family_rooms = {
    .name = "rooms", .summary = "open rooms joined by narrow doors", .carve = carve};
