#include "search/field/levels.h"

#include "search/unit_cost/wave.h"

#include <math.h>

mb_status levels_prepare(const mb_grid *grid, double *field, void **state) {
    void *search;
    const mb_status status = wave_search_prepare(grid, 4, ONE_WAVE, &search);
    if (status != MB_OK)
        return status;
    wave *self = ((wave_search *)search)->waves;
    if (!tiles_count_levels(self->tiles, grid)) {
        wave_search_release(search);
        return MB_NO_MEMORY;
    }
    self->field = field;
    self->field_cols = (size_t)grid->cols;
    *state = search;
    return MB_OK;
}

mb_status levels_fill(void *state, mb_cell goal, uint64_t *expanded) {
    wave_search *search = state;
    wave *self = search->waves;
    const size_t cols = self->field_cols, cells = (size_t)search->grid->rows * cols;
    for (size_t i = 0; i < cells; i++)
        self->field[i] = INFINITY;
    if (!mb_is_free(search->grid, goal.row, goal.col))
        return MB_OK;
    self->field[(size_t)goal.row * cols + (size_t)goal.col] = 0;
    wave_begin(self, goal, NULL);
    const wave_status end = wave_spread(self, goal);
    tiles_write_levels(self->tiles, search->grid, self->field);
    *expanded = wave_reset(self);
    return end == OUT_OF_MEMORY ? MB_NO_MEMORY : MB_OK;
}
