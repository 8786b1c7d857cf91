#include "families/rectangle.h"

static mb_status carve(mb_grid *grid, const mb_recipe *recipe) {
    (void)recipe;
    mb_free_rectangle(grid, (mb_cell){0, 0}, mb_last_cell(grid));
    return MB_OK;
}

const mb_family mb_family_open = {.name = "open", .summary = "no walls", .carve = carve};
