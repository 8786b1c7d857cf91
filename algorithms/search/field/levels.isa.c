#include "search/field/levels.h"

#include "registry/simd.h"
#include "search/unit_cost/wave.h"

#include <math.h>
#include <sys/param.h>

static size_t cell_count(const mb_grid *grid) {
    return (size_t)grid->rows * (size_t)grid->cols;
}

static size_t numbers_size(const mb_grid *grid) {
    return (cell_count(grid) + TILE_SIDE) * sizeof(int32_t);
}

/* On a thin map, whose tiles are mostly empty, counting takes more than the first half. */
size_t levels_size(const mb_grid *grid) {
    return MAX(tiles_counting_size(grid), numbers_size(grid)) + numbers_size(grid);
}

mb_status levels_prepare(const mb_grid *grid, double *field, void **state) {
    void *search;
    const mb_status status = wave_search_prepare(grid, 4, ONE_WAVE, &search);
    if (status != MB_OK)
        return status;
    wave *self = ((wave_search *)search)->waves;
    if (!tiles_count_levels(self->tiles, grid, field)) {
        wave_search_release(search);
        return MB_NO_MEMORY;
    }
    self->field = (int32_t *)field + (levels_size(grid) - numbers_size(grid)) / sizeof(int32_t);
    self->field_cols = (size_t)grid->cols;
    *state = search;
    return MB_OK;
}

/* A negative level becomes infinity. The two arrays overlap. */
static void widen_levels(const void *levels, size_t count, void *field) {
    typedef int32_t numbers __attribute__((vector_size(sizeof(reals) / 2)));
    for (size_t i = 0; i < count; i += LANES) {
        numbers narrow;
        memcpy(&narrow, (const char *)levels + i * sizeof(int32_t), sizeof narrow);
        const reals wide = __builtin_convertvector(narrow, reals);
        const words is_reached = (words)(wide >= 0);
        const words cost = (is_reached & (words)wide) | (~is_reached & (words)broadcast(INFINITY));
        memcpy((char *)field + i * sizeof(double), &cost, sizeof cost);
    }
}

mb_status levels_fill(void *state, mb_cell goal, double *field, uint64_t *expanded) {
    wave_search *search = state;
    wave *self = search->waves;
    wave_status end = DIED_OUT;
    memset(self->field, -1, numbers_size(search->grid));
    if (mb_is_free(search->grid, goal.row, goal.col)) {
        self->field[(size_t)goal.row * self->field_cols + (size_t)goal.col] = 0;
        wave_begin(self, goal, NULL);
        end = wave_spread(self, goal);
        tiles_write_levels(self->tiles, search->grid, self->field);
        *expanded = wave_reset(self);
    }
    widen_levels(self->field, cell_count(search->grid), field);
    return end == OUT_OF_MEMORY ? MB_NO_MEMORY : MB_OK;
}
