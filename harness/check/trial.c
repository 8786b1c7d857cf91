#include "check/trial.h"

#include "system/memory.h"

#include <stdlib.h>
#include <string.h>

trial new_trial(int32_t rows, int32_t cols) {
    trial blank = {0};
    if (mb_grid_create(rows, cols, &blank.grid) != MB_OK)
        out_of_memory();
    return blank;
}

mb_grid copy_grid(const mb_grid *original) {
    const mb_grid copy = new_trial(original->rows, original->cols).grid;
    memcpy(copy.bits, original->bits, grid_bytes(original));
    return copy;
}

trial copy_trial(const trial *original) {
    trial copy = {.grid = copy_grid(&original->grid), .twice = original->twice};
    for (size_t i = 0; i < original->count; i++)
        add_query(&copy, original->queries[i].start, original->queries[i].goal);
    return copy;
}

void free_trial(trial *done) {
    mb_grid_destroy(&done->grid);
    free(done->queries);
    *done = (trial){0};
}

void add_query(trial *growing, mb_cell start, mb_cell goal) {
    APPEND(growing->queries, growing->count, (trial_query){start, goal});
}
