#include "formats/map.h"

#include "system/memory.h"

#include <string.h>

mb_grid new_map(int32_t rows, int32_t cols, bool has_costs) {
    mb_grid map;
    if (mb_grid_create(rows, cols, &map) != MB_OK ||
        (has_costs && mb_grid_add_costs(&map) != MB_OK))
        out_of_memory();
    return map;
}

mb_grid copy_map(const mb_grid *original) {
    const mb_grid copy = new_map(original->rows, original->cols, original->costs);
    memcpy(copy.bits, original->bits, bits_size(original));
    if (copy.costs)
        memcpy(copy.costs, original->costs, costs_size(original));
    return copy;
}

mb_grid open_map(int32_t rows, int32_t cols, bool has_costs) {
    mb_grid map;
    if (mb_generate(mb_find_family("open"), &(mb_recipe){.rows = rows, .cols = cols}, &map) !=
            MB_OK ||
        (has_costs && mb_grid_add_costs(&map) != MB_OK))
        out_of_memory();
    return map;
}

mb_grid open_square(int32_t side) {
    return open_map(side, side, false);
}

mb_grid cut_map(const mb_grid *map, mb_cell first, mb_cell last) {
    mb_grid cells = new_map(last.row - first.row + 1, last.col - first.col + 1, map->costs);
    for (int32_t row = 0; row < cells.rows; row++)
        for (int32_t col = 0; col < cells.cols; col++)
            set_cell_cost(&cells, row, col, cell_cost(map, first.row + row, first.col + col));
    return cells;
}

void paste_map(mb_grid *map, mb_cell first, const mb_grid *cells) {
    for (int32_t row = 0; row < cells->rows; row++)
        for (int32_t col = 0; col < cells->cols; col++)
            set_cell_cost(map, first.row + row, first.col + col, cell_cost(cells, row, col));
}
