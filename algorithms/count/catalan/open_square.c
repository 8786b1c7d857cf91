/* Two ways to the count on an open square of side n + 1 that never look at its cells, to show
 * what the grid count costs beside them. */
#include "count/answer.h"

#include <stdlib.h>

typedef struct {
    int32_t n;
    mpz_t count;
} square;

static bool is_open_square(const mb_grid *grid) {
    int64_t free_cells = 0;
    for (size_t i = 0; i < (size_t)grid->rows * grid->stride; i++)
        free_cells += __builtin_popcountll(grid->bits[i]);
    return grid->rows == grid->cols && free_cells == (int64_t)grid->rows * grid->cols;
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    if (moves != 4 || !is_open_square(grid))
        return MB_INVALID;
    square *open = *state = malloc(sizeof *open);
    if (!open)
        return MB_NO_MEMORY;
    open->n = grid->rows - 1;
    mpz_init(open->count);
    return MB_OK;
}

static void release(void *state) {
    square *open = state;
    mpz_clear(open->count);
    free(open);
}

static bool is_corner_to_corner(const square *open, mb_cell start, mb_cell goal) {
    return start.row == 0 && start.col == 0 && goal.row == open->n && goal.col == open->n;
}

static mb_status query_formula(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    square *open = state;
    if (!is_corner_to_corner(open, start, goal))
        return MB_INVALID;
    const mb_status status = mb_catalan_number(open->count, (uint64_t)open->n, NULL);
    answer_with_count(answer, open->count);
    return status;
}

static mb_status query_recurrence(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    square *open = state;
    if (!is_corner_to_corner(open, start, goal))
        return MB_INVALID;
    mpz_set_ui(open->count, 1);
    for (unsigned long i = 1; i <= (unsigned long)open->n; i++) {
        mpz_mul_ui(open->count, open->count, 4 * i - 2);
        mpz_divexact_ui(open->count, open->count, i + 1);
    }
    answer_with_count(answer, open->count);
    return MB_OK;
}

const mb_algorithm mb_catalan_formula = {
    .name = "catalan-formula",
    .summary = "The Catalan number by its closed form, binomial(2n, n) / (n + 1)",
    .kind = MB_COUNT_CATALAN,
    .traits = MB_MOVES_4 | MB_OPEN_SQUARE,
    .prepare = prepare,
    .query = query_formula,
    .release = release};

const mb_algorithm mb_catalan_recurrence = {
    .name = "catalan-recurrence",
    .summary = "The Catalan number by C(i) = C(i - 1) (4i - 2) / (i + 1)",
    .kind = MB_COUNT_CATALAN,
    .traits = MB_MOVES_4 | MB_OPEN_SQUARE,
    .prepare = prepare,
    .query = query_recurrence,
    .release = release};
