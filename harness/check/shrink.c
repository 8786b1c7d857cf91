/* Greedy delta debugging. Each edit takes out a run of something: queries, rows, columns, walls and
 * costs, or the way between the ends. Runs start long and halve, and the edits are repeated until
 * no single one keeps the fault. That can be a dead end, so a maze that is left a little too large
 * is then changed at random, for as long as it still fails, in search of a way further down. */
#include "check/shrink.h"

#include "system/clock.h"
#include "system/memory.h"
#include "validate/kinds.h"
#include "workload/rng.h"

#include <string.h>
#include <sys/param.h>

/* Counted in cells, so that the outcome is the same on any machine. Only a large maze uses it up.
 */
enum { EFFORT_ALLOWED = 40000000, EFFORT_A_PROCESS = 5000, EFFORT_A_QUERY = 4 };

enum { PLAIN_SIDE = 6, LONGEST_SHAKEN_SIDE = 16, MOST_SHAKES = 3000 };

typedef struct {
    size_t (*extent)(const query_set *whole);
    /* Gives an empty set if the edit is impossible or changes nothing. */
    query_set (*apply)(const query_set *whole, size_t first, size_t count);
} edit;

static query_set copy_set(const query_set *whole) {
    return copy_queries(whole, 0, whole->count);
}

static size_t query_count(const query_set *whole) {
    return whole->count;
}

static query_set without_queries(const query_set *whole, size_t first, size_t count) {
    query_set less = copy_set(whole);
    less.count -= count;
    memmove(less.steps + first, less.steps + first + count,
            (less.count - first) * sizeof *less.steps);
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

static query_set without_band(const query_set *whole, band cut) {
    const int32_t rows = whole->maps->rows - cut.count.row,
                  cols = whole->maps->cols - cut.count.col;
    if (rows < 1 || cols < 1)
        return (query_set){0};
    query_set less = {.rule = whole->rule};
    add_map(&less, new_map(rows, cols, is_terrain(whole)));
    for (int32_t row = 0; row < rows; row++)
        for (int32_t col = 0; col < cols; col++)
            set_cell_cost(less.maps, row, col,
                          cell_cost(whole->maps, row < cut.first.row ? row : row + cut.count.row,
                                    col < cut.first.col ? col : col + cut.count.col));
    for (size_t i = 0; i < whole->count; i++)
        add_query(&less, close_up_cell(whole->steps[i].start, cut, less.maps),
                  close_up_cell(whole->steps[i].goal, cut, less.maps));
    return less;
}

static size_t row_count(const query_set *whole) {
    return (size_t)whole->maps->rows;
}

static query_set without_rows(const query_set *whole, size_t first, size_t count) {
    return without_band(whole, (band){{(int32_t)first, 0}, {(int32_t)count, 0}});
}

static size_t column_count(const query_set *whole) {
    return (size_t)whole->maps->cols;
}

static query_set without_columns(const query_set *whole, size_t first, size_t count) {
    return without_band(whole, (band){{0, (int32_t)first}, {0, (int32_t)count}});
}

static size_t cells_of(const query_set *whole) {
    return cell_count(whole->maps);
}

/* A row and a column at once, which keeps a diagonal or a square. The run is one of cells, and
 * only a run of one names a crossing. */
static query_set without_crossing(const query_set *whole, size_t cell, size_t count) {
    const int32_t cols = whole->maps->cols;
    const band cut = {{(int32_t)cell / cols, (int32_t)cell % cols}, {1, 1}};
    return count == 1 ? without_band(whole, cut) : (query_set){0};
}

/* Makes the run's cells free, at a cost of 1. */
static query_set with_plain_floor(const query_set *whole, size_t first, size_t count) {
    query_set less = copy_set(whole);
    const int32_t cols = whole->maps->cols;
    bool has_changed = false;
    for (int32_t cell = (int32_t)first; cell < (int32_t)(first + count); cell++) {
        has_changed |= cell_cost(less.maps, cell / cols, cell % cols) != 1;
        set_cell_cost(less.maps, cell / cols, cell % cols, 1);
    }
    if (!has_changed)
        clear_query_set(&less);
    return less;
}

/* Each bit of `way` moves one coordinate of the last query one step towards the other end. */
static query_set with_closer_ends(const query_set *whole, size_t way, size_t count) {
    query_set less = copy_set(whole);
    query_step *ends = &less.steps[less.count - 1];
    int32_t *const places[] = {&ends->start.row, &ends->goal.row, &ends->start.col,
                               &ends->goal.col};
    for (size_t i = 0; count == 1 && i < COUNT_OF(places); i++)
        if (way >> i & 1)
            *places[i] += (*places[i] < *places[i ^ 1]) - (*places[i] > *places[i ^ 1]);
    if (is_same_query(*ends, whole->steps[whole->count - 1]))
        clear_query_set(&less);
    return less;
}

static size_t way_count(const query_set *whole) {
    (void)whole;
    return 16;
}

static const edit edits[] = {{query_count, without_queries},  {row_count, without_rows},
                             {column_count, without_columns}, {way_count, with_closer_ends},
                             {cells_of, with_plain_floor},    {cells_of, without_crossing}};

worker_state check_alone(checker *tester, const query_set *set, bool with_two_states) {
    restart_solver(tester);
    const worker_state first = check_queries(tester, set);
    return with_two_states && first.status == RAN_OK ? check_queries(tester, set) : first;
}

typedef struct {
    checker *tester;
    query_set best;
    bool needs_two_states;
    worker_state result;
    size_t effort;
    int64_t deadline; /* for a solver that is slow or hangs */
} shrinker;

/* Takes the candidate over. */
static bool adopt_if_failing(shrinker *work, query_set candidate) {
    const bool is_possible =
        candidate.count > 0 && can_take(work->tester->tested.algorithm, &candidate);
    const worker_state result = is_possible
                                    ? check_alone(work->tester, &candidate, work->needs_two_states)
                                    : (worker_state){0};
    if (result.status != work->result.status) {
        clear_query_set(&candidate);
        return false;
    }
    clear_query_set(&work->best);
    work->best = candidate;
    work->best.count = result.step + 1;
    work->result = result;
    return true;
}

static bool may_go_on(const shrinker *work) {
    return work->effort < EFFORT_ALLOWED && now_ns() < work->deadline;
}

static bool apply_throughout(shrinker *work, const edit *change, size_t run) {
    bool shrank = false;
    for (size_t first = 0; first + run <= change->extent(&work->best) && may_go_on(work);) {
        const query_set candidate = change->apply(&work->best, first, run);
        if (candidate.count > 0)
            work->effort +=
                EFFORT_A_PROCESS + cells_of(&candidate) + EFFORT_A_QUERY * candidate.count;
        if (adopt_if_failing(work, candidate))
            shrank = true;
        else
            first += run;
    }
    return shrank;
}

static bool reproduces(shrinker *work, const query_set *failing, bool with_two_states) {
    work->needs_two_states = with_two_states;
    return adopt_if_failing(work, copy_set(failing));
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
static query_set shaken(const query_set *whole, rng *random) {
    const mb_grid *grid = whole->maps;
    const int32_t place = rng_below(random, INT32_MAX), choice = rng_below(random, 1 << 15);
    const mb_cell cell = {place / grid->cols % grid->rows, place % grid->cols};
    query_set other = copy_set(whole);
    query_step *ends = &other.steps[other.count - 1];
    if (choice % 3 == 0)
        *(choice % 2 ? &ends->start : &ends->goal) = cell;
    else
        set_cell_cost(other.maps, cell.row, cell.col, !mb_is_free(grid, cell.row, cell.col));
    if (choice % 5 > 1)
        return other;
    const query_set less = grid->rows > grid->cols
                               ? without_rows(&other, (size_t)(choice % grid->rows), 1)
                               : without_columns(&other, (size_t)(choice % grid->cols), 1);
    clear_query_set(&other);
    return less;
}

static void shake(shrinker *work) {
    rng random = new_rng(0, 0);
    for (int i = 0; i < MOST_SHAKES && is_worth_shaking(work->best.maps) && may_go_on(work); i++)
        adopt_if_failing(work, shaken(&work->best, &random));
}

/* Waiting out every candidate would take too long, so a hang is shrunk under a short timeout, and
 * what is left must then outlast the full one. */
bool shrink_exercise(checker *tester, counterexample *found) {
    const bool hangs = found->result.status == RAN_TIMEOUT;
    const double timeout = tester->timeout;
    shrinker work = {.tester = tester, .result = found->result};
    if (hangs)
        tester->timeout = MIN(timeout, 0.05 + 1e-6 * (double)cells_of(&found->failing));
    const bool fails_alone =
        reproduces(&work, &found->failing, false) || reproduces(&work, &found->failing, true);
    work.deadline = now_ns() + (int64_t)(1e9 * (1 + timeout));
    if (fails_alone) {
        shrink_fully(&work);
        shake(&work);
        shrink_fully(&work);
    }
    tester->timeout = timeout;
    if (fails_alone && (!hangs || adopt_if_failing(&work, copy_set(&work.best)))) {
        clear_query_set(&found->failing);
        *found = (counterexample){work.best, work.needs_two_states, work.result};
    } else {
        clear_query_set(&work.best);
    }
    return fails_alone;
}
