#include "count/paths/counter.h"

static bool is_on(const mb_grid *grid, mb_cell cell) {
    return cell.row >= 0 && cell.row < grid->rows && cell.col >= 0 && cell.col < grid->cols;
}

mb_status mb_count_paths(mpz_t count, const mb_grid *grid, mb_kind kind, mb_cell start,
                         mb_cell goal, const mb_count_options *options) {
    mb_counter counter = {.grid = grid, .options = options_or_defaults(options)};
    if (!mb_size_is_valid(grid->rows, grid->cols) || !is_on(grid, start) || !is_on(grid, goal) ||
        kind < MB_COUNT_CATALAN || kind > MB_COUNT_SHORTEST ||
        counter.options.modulus > MB_MAX_MODULUS)
        return MB_INVALID;
    uint64_t expanded = 0;
    const mb_status status =
        MB_CHOOSE(mb_counter_run, mb_default_isa())(&counter, count, kind, start, goal, &expanded);
    counter_release(&counter);
    return status;
}
