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

mb_grid open_square(int32_t side) {
    mb_grid square;
    if (mb_generate(mb_find_family("open"), &(mb_recipe){.rows = side, .cols = side}, &square))
        out_of_memory();
    return square;
}
