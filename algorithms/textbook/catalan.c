/* The Catalan count as a textbook gives it: one row of big integers, in which the ways to a cell
 * are the ways to the cell above plus the ways to the cell on its left. */
#include "count/answer.h"

#include <stdlib.h>

typedef struct {
    const mb_grid *grid;
    mpz_t ways[]; /* one for each column */
} counter;

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    if (moves != 4)
        return MB_INVALID;
    counter *made = *state = malloc(sizeof *made + (size_t)grid->cols * sizeof *made->ways);
    if (!made)
        return MB_NO_MEMORY;
    made->grid = grid;
    for (int32_t col = 0; col < grid->cols; col++)
        mpz_init(made->ways[col]);
    return MB_OK;
}

static void release(void *state) {
    counter *made = state;
    for (int32_t col = 0; col < made->grid->cols; col++)
        mpz_clear(made->ways[col]);
    free(made);
}

static bool is_above_line(mb_cell start, mb_cell goal, int32_t row, int32_t col) {
    return (col - start.col) * (goal.row - start.row) > (row - start.row) * (goal.col - start.col);
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    const mb_grid *grid = ((counter *)state)->grid;
    mpz_t *ways = ((counter *)state)->ways;
    if (goal.row < start.row || goal.col < start.col)
        return MB_OK;

    int32_t first = start.col, last = start.col; /* the row above has no ways outside these */
    mpz_set_ui(ways[start.col], 1);
    for (int32_t row = start.row; row <= goal.row; row++) {
        int32_t col = first;
        for (; col <= goal.col && (col <= last || mpz_sgn(ways[col - 1])); col++) {
            if (!mb_is_free(grid, row, col) || is_above_line(start, goal, row, col))
                mpz_set_ui(ways[col], 0);
            else if (col > last)
                mpz_set(ways[col], ways[col - 1]);
            else if (col > first)
                mpz_add(ways[col], ways[col], ways[col - 1]);
            answer->expanded++;
        }
        for (last = col - 1; !mpz_sgn(ways[last]); last--)
            if (last == first)
                return MB_OK;
        while (!mpz_sgn(ways[first]))
            first++;
    }
    if (last == goal.col)
        answer_with_count(answer, ways[last]);
    return MB_OK;
}

const mb_algorithm mb_catalan_textbook = {.name = "catalan-textbook",
                                          .summary =
                                              "The Catalan count with a plain row of big integers",
                                          .kind = MB_COUNT_CATALAN,
                                          .traits = MB_MOVES_4,
                                          .prepare = prepare,
                                          .query = query,
                                          .release = release};
