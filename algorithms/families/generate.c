#include <mazebench/mazebench.h>

mb_status mb_generate(const mb_family *family, const mb_recipe *recipe, mb_grid *grid) {
    *grid = (mb_grid){0};
    if (!family || !(recipe->density >= 0 && recipe->density <= 1))
        return MB_INVALID;
    mb_status status = mb_grid_create(recipe->rows, recipe->cols, grid);
    if (status == MB_OK)
        status = family->carve(grid, recipe);
    if (status != MB_OK)
        mb_grid_destroy(grid);
    return status;
}
