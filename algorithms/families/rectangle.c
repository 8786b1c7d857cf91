#include "families/rectangle.h"

#include <sys/param.h>

void mb_free_rectangle(mb_grid *grid, mb_cell corner, mb_cell opposite) {
    const int32_t top = MIN(corner.row, opposite.row), bottom = MAX(corner.row, opposite.row);
    const int32_t left = MIN(corner.col, opposite.col), right = MAX(corner.col, opposite.col);
    const size_t stride = grid->stride;
    for (int32_t row = top; row <= bottom; row++) {
        uint64_t *words = grid->bits + (size_t)row * stride;
        uint64_t from_left = UINT64_MAX << (left & 63);
        for (int32_t word = left / 64; word < right / 64; word++) {
            words[word] |= from_left;
            from_left = UINT64_MAX;
        }
        words[right / 64] |= from_left & UINT64_MAX >> (63 - (right & 63));
    }
}
