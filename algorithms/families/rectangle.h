#pragma once

#include <mazebench/mazebench.h>

/* Frees the rectangle that has these two cells at opposite corners. */
void mb_free_rectangle(mb_grid *grid, mb_cell corner, mb_cell opposite);

static inline mb_cell mb_last_cell(const mb_grid *grid) {
    return (mb_cell){grid->rows - 1, grid->cols - 1};
}

/* The bits of a row's last word that are on the grid. */
static inline uint64_t mb_last_word_mask(const mb_grid *grid) {
    return UINT64_MAX >> (-grid->cols & 63);
}
