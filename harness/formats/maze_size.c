#include "formats/maze_size.h"

#include "system/failure.h"

#include <string.h>

bool check_maze_size(const char *name, uint64_t rows, uint64_t cols) {
    return (rows <= MB_MAX_SIDE && cols <= MB_MAX_SIDE && rows * cols <= MB_MAX_CELLS) ||
           failure("%s is past the limit of %d cells or pixels a side and %d in all; use a smaller "
                   "maze",
                   name, MB_MAX_SIDE, MB_MAX_CELLS);
}

mb_grid terrain_of(int32_t rows, int32_t cols, const uint16_t *costs) {
    const mb_grid terrain = new_map(rows, cols, true);
    memcpy(terrain.costs, costs, costs_size(&terrain));
    uint64_t *word = terrain.bits;
    for (int32_t row = 0; row < rows; row++)
        for (int32_t left = cols; left > 0; left -= 64) {
            uint64_t is_free = 0;
            for (int32_t bit = 0; bit < 64 && bit < left; bit++)
                is_free |= (uint64_t)(*costs++ != 0) << bit;
            *word++ = is_free;
        }
    return terrain;
}
