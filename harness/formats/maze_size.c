#include "formats/maze_size.h"

#include "system/failure.h"
#include "system/memory.h"

bool size_is_allowed(uint64_t rows, uint64_t cols) {
    return rows <= INT32_MAX && cols <= INT32_MAX && mb_size_is_valid((int64_t)rows, (int64_t)cols);
}

bool refuse_size(const char *name) {
    return failure("%s is past the limit of %d cells or pixels a side and %d in all; use a smaller "
                   "maze",
                   name, MB_MAX_SIDE, MB_MAX_CELLS);
}

bool create_grid(const char *name, uint64_t rows, uint64_t cols, mb_grid *grid) {
    if (!size_is_allowed(rows, cols))
        return refuse_size(name);
    if (mb_grid_create((int32_t)rows, (int32_t)cols, grid) != MB_OK)
        out_of_memory();
    return true;
}
