/* What a search that goes cell by cell knows of the grid, in one byte a cell: the legal moves of a
 * cell not yet marked, or else the move that entered it. The two cannot be confused, because a cell
 * that can be entered has a straight move. */
#pragma once

#include "search/best_first/neighbours.h"

typedef struct {
    neighbours map;
    uint8_t *cells;
    ptrdiff_t steps[8]; /* what each move adds to an index */
    uint32_t *trail;    /* the first `trail_limit` indices marked, to unmark them afterwards */
    size_t trail_limit;
    uint8_t *path; /* room for a move a cell */
} marks;

/* After a failure, mb_marks_destroy frees what was made. `board` must arrive zeroed. */
bool mb_marks_create(const mb_grid *grid, marks *board);
void mb_marks_destroy(marks *board);

static inline bool is_unmarked(uint8_t cell) {
    return cell & STRAIGHT_MOVES;
}

/* `earlier` counts the cells marked so far. */
static inline void mark(const marks *board, size_t index, unsigned entered_by, size_t earlier) {
    board->cells[index] = (uint8_t)(entered_by << 4);
    board->trail[earlier < board->trail_limit ? earlier : board->trail_limit] = (uint32_t)index;
}

/* Answers with the marked way to `goal`. */
void mb_marks_trace(const marks *board, spot goal, mb_answer *answer);

/* Takes time in proportion to the number of cells `marked`. */
void mb_marks_erase(const marks *board, size_t marked);
