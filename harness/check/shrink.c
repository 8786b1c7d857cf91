/* Greedy delta debugging. Each edit takes out a run of something: queries, rows, columns, walls,
 * or the way between the ends. Runs start long and halve, and the edits are repeated until no
 * single one keeps the fault. That can be a dead end, so a maze that is left a little too large is
 * then changed at random, for as long as it still fails, in search of a way further down. */
#include "check/shrink.h"

#include "system/clock.h"
#include "system/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Counted in cells, so that the outcome is the same on any machine. Only a large maze uses it up.
 */
enum { EFFORT_ALLOWED = 40000000, EFFORT_A_PROCESS = 5000, EFFORT_A_QUERY = 4 };

enum { PLAIN_SIDE = 6, LONGEST_SHAKEN_SIDE = 16, MOST_SHAKES = 3000 };

typedef struct {
    size_t (*extent)(const trial *whole);
    /* Gives an empty trial if the edit is impossible or changes nothing. */
    trial (*apply)(const trial *whole, size_t first, size_t count);
} edit;

static size_t query_count(const trial *whole) {
    return whole->count;
}

static trial without_queries(const trial *whole, size_t first, size_t count) {
    trial less = copy_trial(whole);
    less.count -= count;
    memmove(less.queries + first, less.queries + first + count,
            (less.count - first) * sizeof *less.queries);
    return less;
}

/* Adjacent rows, adjacent columns, or both. */
typedef struct {
    mb_cell first, count;
} band;

static int32_t close_up(int32_t place, int32_t first, int32_t count, int32_t new_side) {
    return MIN(place < first ? place : MAX(place - count, first), new_side - 1);
}

static mb_cell close_up_cell(mb_cell cell, band cut, const mb_grid *less) {
    return (mb_cell){close_up(cell.row, cut.first.row, cut.count.row, less->rows),
                     close_up(cell.col, cut.first.col, cut.count.col, less->cols)};
}

static trial without_band(const trial *whole, band cut) {
    const int32_t rows = whole->grid.rows - cut.count.row, cols = whole->grid.cols - cut.count.col;
    if (rows < 1 || cols < 1)
        return (trial){0};
    trial less = new_trial(rows, cols);
    less.twice = whole->twice;
    for (int32_t row = 0; row < rows; row++)
        for (int32_t col = 0; col < cols; col++)
            mb_set_free(&less.grid, row, col,
                        mb_is_free(&whole->grid, row < cut.first.row ? row : row + cut.count.row,
                                   col < cut.first.col ? col : col + cut.count.col));
    for (size_t i = 0; i < whole->count; i++)
        add_query(&less, close_up_cell(whole->queries[i].start, cut, &less.grid),
                  close_up_cell(whole->queries[i].goal, cut, &less.grid));
    return less;
}

static size_t row_count(const trial *whole) {
    return (size_t)whole->grid.rows;
}

static trial without_rows(const trial *whole, size_t first, size_t count) {
    return without_band(whole, (band){{(int32_t)first, 0}, {(int32_t)count, 0}});
}

static size_t column_count(const trial *whole) {
    return (size_t)whole->grid.cols;
}

static trial without_columns(const trial *whole, size_t first, size_t count) {
    return without_band(whole, (band){{0, (int32_t)first}, {0, (int32_t)count}});
}

static size_t cell_count(const trial *whole) {
    return row_count(whole) * column_count(whole);
}

/* A row and a column at once, which keeps a diagonal or a square. The run is one of cells, and
 * only a run of one names a crossing. */
static trial without_crossing(const trial *whole, size_t cell, size_t count) {
    const int32_t cols = whole->grid.cols;
    const band cut = {{(int32_t)cell / cols, (int32_t)cell % cols}, {1, 1}};
    return count == 1 ? without_band(whole, cut) : (trial){0};
}

static trial without_walls(const trial *whole, size_t first, size_t count) {
    trial less = copy_trial(whole);
    const int32_t cols = whole->grid.cols;
    for (int32_t cell = (int32_t)first; cell < (int32_t)(first + count); cell++)
        mb_set_free(&less.grid, cell / cols, cell % cols, true);
    if (memcmp(less.grid.bits, whole->grid.bits, grid_bytes(&less.grid)) == 0)
        free_trial(&less);
    return less;
}

/* Each bit of `way` moves one coordinate of the last query one step towards the other end. */
static trial with_closer_ends(const trial *whole, size_t way, size_t count) {
    trial less = copy_trial(whole);
    trial_query *ends = &less.queries[less.count - 1];
    int32_t *const places[] = {&ends->start.row, &ends->goal.row, &ends->start.col,
                               &ends->goal.col};
    for (size_t i = 0; count == 1 && i < COUNT_OF(places); i++)
        if (way >> i & 1)
            *places[i] += (*places[i] < *places[i ^ 1]) - (*places[i] > *places[i ^ 1]);
    if (is_same_query(*ends, whole->queries[whole->count - 1]))
        free_trial(&less);
    return less;
}

static size_t way_count(const trial *whole) {
    (void)whole;
    return 16;
}

static const edit edits[] = {{query_count, without_queries},  {row_count, without_rows},
                             {column_count, without_columns}, {way_count, with_closer_ends},
                             {cell_count, without_walls},     {cell_count, without_crossing}};

typedef struct {
    subject tested;
    trial best;
    exam result;
    size_t effort;
    int64_t deadline; /* for a solver that is slow or hangs */
} shrinker;

/* Takes the candidate over. */
static bool adopt_if_failing(shrinker *work, trial candidate) {
    exam result;
    if (candidate.count == 0 || !is_fair(work->tested.algorithm, &candidate) ||
        !examine_trial(&work->tested, &candidate, &result) ||
        result.outcome != work->result.outcome) {
        free_trial(&candidate);
        return false;
    }
    free_trial(&work->best);
    work->best = candidate;
    work->best.count = result.query_number + 1;
    work->result = result;
    return true;
}

static bool may_go_on(const shrinker *work) {
    return work->effort < EFFORT_ALLOWED && now_ns() < work->deadline;
}

static bool apply_throughout(shrinker *work, const edit *change, size_t run) {
    bool shrank = false;
    for (size_t first = 0; first + run <= change->extent(&work->best) && may_go_on(work);) {
        const trial candidate = change->apply(&work->best, first, run);
        if (candidate.count > 0)
            work->effort +=
                EFFORT_A_PROCESS + cell_count(&candidate) + EFFORT_A_QUERY * candidate.count;
        if (adopt_if_failing(work, candidate))
            shrank = true;
        else
            first += run;
    }
    return shrank;
}

static bool reproduces(shrinker *work, const trial *failing, bool twice) {
    trial candidate = copy_trial(failing);
    candidate.twice = twice;
    return adopt_if_failing(work, candidate);
}

/* One pass, in which every edit tries halves before any tries quarters, and so on to runs of one.
 */
static bool shrink_once(shrinker *work) {
    size_t runs[COUNT_OF(edits)];
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        runs[i] = MAX(edits[i].extent(&work->best) / 2, 1);
    bool shrank = false;
    for (bool any_left = true; any_left;) {
        any_left = false;
        for (size_t i = 0; i < COUNT_OF(edits); i++) {
            shrank |= runs[i] > 0 && apply_throughout(work, &edits[i], runs[i]);
            runs[i] /= 2;
            any_left |= runs[i] > 0;
        }
    }
    return shrank;
}

static void shrink_fully(shrinker *work) {
    while (shrink_once(work))
        continue;
}

static bool is_worth_shaking(const mb_grid *grid) {
    const int32_t longer = MAX(grid->rows, grid->cols);
    return longer > PLAIN_SIDE && longer <= LONGEST_SHAKEN_SIDE;
}

/* Flips a random cell or moves an end to it, and now and then cuts the longer side as well. */
static trial shaken(const trial *whole, unsigned short dice[3]) {
    const mb_grid *grid = &whole->grid;
    const int32_t place = (int32_t)nrand48(dice), choice = (int32_t)(nrand48(dice) >> 16);
    const mb_cell cell = {place / grid->cols % grid->rows, place % grid->cols};
    trial other = copy_trial(whole);
    trial_query *ends = &other.queries[other.count - 1];
    if (choice % 3 == 0)
        *(choice % 2 ? &ends->start : &ends->goal) = cell;
    else
        mb_set_free(&other.grid, cell.row, cell.col, !mb_is_free(grid, cell.row, cell.col));
    if (choice % 5 > 1)
        return other;
    const trial less = grid->rows > grid->cols
                           ? without_rows(&other, (size_t)(choice % grid->rows), 1)
                           : without_columns(&other, (size_t)(choice % grid->cols), 1);
    free_trial(&other);
    return less;
}

static void shake(shrinker *work) {
    unsigned short dice[3] = {0};
    for (int i = 0; i < MOST_SHAKES && is_worth_shaking(&work->best.grid) && may_go_on(work); i++)
        adopt_if_failing(work, shaken(&work->best, dice));
}

/* Waiting out every candidate would take too long, so a hang is shrunk under a short timeout, and
 * what is left must then outlast the full one. */
bool shrink_trial(const subject *tested, trial *failing, exam *result) {
    const bool hangs = result->outcome == EXAM_HUNG;
    shrinker work = {.tested = *tested, .result = *result};
    if (hangs)
        work.tested.timeout = MIN(tested->timeout, 0.05 + 1e-6 * (double)cell_count(failing));
    if (!reproduces(&work, failing, false) && !reproduces(&work, failing, true))
        return false;
    work.deadline = now_ns() + (int64_t)(1e9 * (1 + tested->timeout));
    shrink_fully(&work);
    shake(&work);
    shrink_fully(&work);
    work.tested = *tested;
    if (!hangs || adopt_if_failing(&work, copy_trial(&work.best))) {
        free_trial(failing);
        *failing = work.best;
        *result = work.result;
    } else {
        free_trial(&work.best);
    }
    return true;
}
