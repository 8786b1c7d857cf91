/* Greedy delta debugging. Each cut takes out a run of something: queries, edits, goals, rows,
 * columns, walls and costs, or the way between the ends. Runs start long and halve, and the cuts
 * are repeated until no single one keeps the fault. That can be a dead end, so a maze that is left
 * a little too large is then changed at random, for as long as it still fails, in search of a way
 * further down. */
#include "check/shrink.h"

#include "check/steps.h"
#include "system/clock.h"
#include "system/memory.h"
#include "validate/kinds.h"
#include "workload/rng.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

/* Counted in cells, so that the outcome is the same on any machine. Only a large maze uses it up.
 */
enum { EFFORT_ALLOWED = 40000000, EFFORT_A_PROCESS = 5000, EFFORT_A_QUERY = 4 };

enum { PLAIN_SIDE = 6, LONGEST_SHAKEN_SIDE = 16, MOST_SHAKES = 3000, MOST_SECONDS = 20 };

/* A set, and the one of its maps that is to be cut. */
typedef struct {
    const query_set *set;
    uint32_t place;
    const mb_grid *map;
} target;

typedef struct {
    size_t (*extent)(target whole);
    /* Gives an empty set if the cut is impossible or changes nothing. */
    query_set (*apply)(target whole, size_t first, size_t count);
} cut;

static target target_in(const query_set *set, size_t place) {
    return (target){set, (uint32_t)place, &set->maps[place]};
}

/* Steps are cut from all maps alike, so the first map's turn is enough. */
static size_t step_count(target whole) {
    return whole.place == 0 ? whole.set->count : 0;
}

static query_set without_run(target whole, size_t first, size_t count) {
    return without_steps(whole.set, first, first + count);
}

static size_t edit_count(target whole) {
    return whole.place == 0 ? whole.set->edit_count : 0;
}

static query_set without_edits(target whole, size_t first, size_t count) {
    query_set less = copy_set(whole.set);
    while (count-- > 0)
        remove_edit(&less, (uint32_t)(first + count));
    return less;
}

/* The first step's edits would become part of the map if it were cut, so they are passed on. */
static query_set without_first_query(target whole, size_t first, size_t count) {
    const query_set *set = whole.set;
    if (first > 0 || count > 1 || set->edit_count == 0 || set->count < 2 ||
        set->steps[1].map != set->steps->map)
        return (query_set){0};
    query_set moved = copy_set(set);
    moved.steps[1].edits.first = moved.steps->edits.end = moved.steps->edits.first;
    const query_set less = without_steps(&moved, 0, 1);
    clear_query_set(&moved);
    return less;
}

static size_t last_step_on(target whole) {
    size_t last = whole.set->count - 1;
    while (whole.set->steps[last].map != whole.place)
        last--;
    return last;
}

static size_t goal_count(target whole) {
    const index_range goals = whole.set->steps[last_step_on(whole)].goals;
    return goals.end - goals.first;
}

/* The last query keeps one at least. */
static query_set without_goals(target whole, size_t first, size_t count) {
    if (count == goal_count(whole))
        return (query_set){0};
    query_set holed = copy_set(whole.set);
    index_range *goals = &holed.steps[last_step_on(whole)].goals;
    mb_cell *own = &holed.goals[goals->first];
    memmove(own + count, own, first * sizeof *own);
    goals->first += (uint32_t)count;
    const query_set less = copy_set(&holed);
    clear_query_set(&holed);
    return less;
}

/* Adjacent rows, adjacent columns, or both. */
typedef struct {
    mb_cell first, count;
} band;

static int32_t close_up(int32_t place, int32_t first, int32_t count, int32_t new_side) {
    return MIN(place < first ? place : MAX(place - count, first), new_side - 1);
}

static mb_cell close_up_cell(mb_cell cell, band gone, const mb_grid *less) {
    return (mb_cell){close_up(cell.row, gone.first.row, gone.count.row, less->rows),
                     close_up(cell.col, gone.first.col, gone.count.col, less->cols)};
}

/* Takes the band out of a rectangle whose top left cell is `*origin`, and moves that along. False,
 * with nothing changed, if no cell would be left. */
static bool cut_band(mb_grid *cells, mb_cell *origin, band gone) {
    const mb_cell first = {MAX(gone.first.row - origin->row, 0),
                           MAX(gone.first.col - origin->col, 0)};
    const mb_cell count = {
        MAX(MIN(gone.first.row + gone.count.row - origin->row, cells->rows) - first.row, 0),
        MAX(MIN(gone.first.col + gone.count.col - origin->col, cells->cols) - first.col, 0)};
    if (count.row == cells->rows || count.col == cells->cols)
        return false;
    mb_grid less = new_map(cells->rows - count.row, cells->cols - count.col, cells->costs);
    for (int32_t row = 0; row < less.rows; row++)
        for (int32_t col = 0; col < less.cols; col++)
            set_cell_cost(&less, row, col,
                          cell_cost(cells, row < first.row ? row : row + count.row,
                                    col < first.col ? col : col + count.col));
    mb_grid_destroy(cells);
    *cells = less;
    *origin = (mb_cell){close_up(origin->row, gone.first.row, gone.count.row, INT32_MAX),
                        close_up(origin->col, gone.first.col, gone.count.col, INT32_MAX)};
    return true;
}

static query_set without_band(target whole, band gone) {
    if (gone.count.row == whole.map->rows || gone.count.col == whole.map->cols)
        return (query_set){0};
    query_set less = copy_set(whole.set);
    mb_grid *map = &less.maps[whole.place];
    cut_band(map, &(mb_cell){0, 0}, gone);
    for (query_step *step = less.steps; step < less.steps + less.count; step++) {
        if (step->map != whole.place)
            continue;
        step->start = close_up_cell(step->start, gone, map);
        step->goal = close_up_cell(step->goal, gone, map);
        for (uint32_t i = step->goals.first; i < step->goals.end; i++)
            less.goals[i] = close_up_cell(less.goals[i], gone, map);
        for (uint32_t i = step->edits.end; i-- > step->edits.first;)
            if (!cut_band(&less.edits[i].cells, &less.edits[i].first, gone))
                remove_edit(&less, i);
    }
    return less;
}

static size_t row_count(target whole) {
    return (size_t)whole.map->rows;
}

static query_set without_rows(target whole, size_t first, size_t count) {
    return without_band(whole, (band){{(int32_t)first, 0}, {(int32_t)count, 0}});
}

static size_t column_count(target whole) {
    return (size_t)whole.map->cols;
}

static query_set without_columns(target whole, size_t first, size_t count) {
    return without_band(whole, (band){{0, (int32_t)first}, {0, (int32_t)count}});
}

static size_t cells_of(target whole) {
    return cell_count(whole.map);
}

/* A row and a column at once, which keeps a diagonal or a square. The run is one of cells, and
 * only a run of one names a crossing. */
static query_set without_crossing(target whole, size_t cell, size_t count) {
    const int32_t cols = whole.map->cols;
    const band gone = {{(int32_t)cell / cols, (int32_t)cell % cols}, {1, 1}};
    return count == 1 ? without_band(whole, gone) : (query_set){0};
}

/* Makes the run's cells free, at a cost of 1. */
static query_set with_plain_floor(target whole, size_t first, size_t count) {
    query_set less = copy_set(whole.set);
    const int32_t cols = whole.map->cols;
    bool has_changed = false;
    for (int32_t cell = (int32_t)first; cell < (int32_t)(first + count); cell++) {
        has_changed |= cell_cost(whole.map, cell / cols, cell % cols) != 1;
        set_cell_cost(&less.maps[whole.place], cell / cols, cell % cols, 1);
    }
    if (!has_changed)
        clear_query_set(&less);
    return less;
}

/* Each bit of `way` moves one coordinate of the last query one step towards the other end. */
static query_set with_closer_ends(target whole, size_t way, size_t count) {
    query_set less = copy_set(whole.set);
    const size_t last = last_step_on(whole);
    query_step *ends = &less.steps[last];
    int32_t *const places[] = {&ends->start.row, &ends->goal.row, &ends->start.col,
                               &ends->goal.col};
    for (size_t i = 0; count == 1 && i < COUNT_OF(places); i++)
        if (way >> i & 1)
            *places[i] += (*places[i] < *places[i ^ 1]) - (*places[i] > *places[i ^ 1]);
    if (is_same_query(*ends, whole.set->steps[last]) || goal_count(whole) > 0)
        clear_query_set(&less);
    return less;
}

static size_t way_count(target whole) {
    (void)whole;
    return 16;
}

static const cut cuts[] = {{step_count, without_run},     {step_count, without_first_query},
                           {edit_count, without_edits},   {goal_count, without_goals},
                           {row_count, without_rows},     {column_count, without_columns},
                           {way_count, with_closer_ends}, {cells_of, with_plain_floor},
                           {cells_of, without_crossing}};

/* What a cause quotes is the solver's own text, which may differ every time. */
uint64_t fault_signature(const counterexample *found) {
    const worker_state *result = &found->result;
    uint64_t signature = digest_word(DIGEST_START, result->status);
    signature = digest_word(signature, ends_at_fault(&found->failing, result));
    for (const char *next = result->cause.text; *next && *next != '"'; next++)
        if (isalpha((unsigned char)*next))
            signature = digest_word(signature, (unsigned char)*next);
    return signature;
}

worker_state check_alone(checker *tester, const query_set *set) {
    restart_solver(tester);
    return check_queries(tester, set);
}

typedef struct {
    checker *tester;
    uint64_t signature;
    counterexample best;
    size_t effort;
    int64_t deadline; /* for a solver that is slow or hangs */
} shrinker;

/* Takes the candidate over. */
static bool adopt_if_failing(shrinker *work, query_set candidate) {
    counterexample tried = {candidate, {0}};
    if (candidate.count > 0 && can_take(work->tester->tested.algorithm, &candidate)) {
        work->effort +=
            EFFORT_A_PROCESS + total_cells(&candidate) + EFFORT_A_QUERY * candidate.count;
        tried.result = check_alone(work->tester, &candidate);
    }
    if (tried.result.status == RAN_OK || fault_signature(&tried) != work->signature) {
        clear_query_set(&tried.failing);
        return false;
    }
    clear_query_set(&work->best.failing);
    work->best = tried;
    if (candidate.map_count == 1) {
        work->best.failing = own_history(&candidate, tried.result.step);
        clear_query_set(&candidate);
    }
    return true;
}

static bool may_go_on(const shrinker *work) {
    return work->effort < EFFORT_ALLOWED && now_ns() < work->deadline;
}

static bool apply_throughout(shrinker *work, const cut *change, size_t place, size_t run) {
    const query_set *best = &work->best.failing;
    bool shrank = false;
    for (size_t first = 0;
         first + run <= change->extent(target_in(best, place)) && may_go_on(work);)
        if (adopt_if_failing(work, change->apply(target_in(best, place), first, run)))
            shrank = true;
        else
            first += run;
    return shrank;
}

/* One pass, in which every cut tries halves before any tries quarters, and so on to runs of one. */
static bool shrink_map(shrinker *work, size_t place, size_t cut_count) {
    size_t runs[COUNT_OF(cuts)];
    for (size_t i = 0; i < cut_count; i++)
        runs[i] = MAX(cuts[i].extent(target_in(&work->best.failing, place)) / 2, 1);
    bool shrank = false;
    for (bool any_left = true; any_left;) {
        any_left = false;
        for (size_t i = 0; i < cut_count; i++) {
            shrank |= runs[i] > 0 && apply_throughout(work, &cuts[i], place, runs[i]);
            runs[i] /= 2;
            any_left |= runs[i] > 0;
        }
    }
    return shrank;
}

/* Of several maps, most go with their steps, so those are cut first. */
static void shrink_fully(shrinker *work) {
    while (work->best.failing.map_count > 1 && shrink_map(work, 0, 1))
        continue;
    for (bool shrank = true; shrank;) {
        shrank = false;
        for (size_t place = 0; place < work->best.failing.map_count; place++)
            shrank |= shrink_map(work, place, COUNT_OF(cuts));
    }
}

static bool is_worth_shaking(const query_set *set) {
    const int32_t longer = MAX(set->maps->rows, set->maps->cols);
    return set->map_count == 1 && longer > PLAIN_SIDE && longer <= LONGEST_SHAKEN_SIDE;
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
    const query_set less =
        grid->rows > grid->cols
            ? without_rows(target_in(&other, 0), (size_t)(choice % grid->rows), 1)
            : without_columns(target_in(&other, 0), (size_t)(choice % grid->cols), 1);
    clear_query_set(&other);
    return less;
}

static void shake(shrinker *work) {
    rng random = new_rng(0, 0);
    for (int i = 0; i < MOST_SHAKES && is_worth_shaking(&work->best.failing) && may_go_on(work);
         i++)
        adopt_if_failing(work, shaken(&work->best.failing, &random));
}

/* Waiting out every candidate would take too long, so a hang is shrunk under a short timeout, and
 * what is left must then outlast the full one. */
bool shrink_exercise(checker *tester, counterexample *found) {
    const bool hangs = found->result.status == RAN_TIMEOUT;
    const double timeout = tester->timeout;
    shrinker work = {.tester = tester, .signature = fault_signature(found)};
    if (hangs)
        tester->timeout = MIN(
            timeout, 0.05 + 1e-6 * (double)cell_count(map_of(&found->failing, found->result.step)));
    const bool recurs = adopt_if_failing(&work, own_history(&found->failing, found->result.step)) ||
                        adopt_if_failing(&work, copy_set(&found->failing));
    work.deadline = now_ns() + (int64_t)(1e9 * MIN(1 + timeout, MOST_SECONDS));
    query_set unshrunk = copy_set(&work.best.failing);
    if (recurs) {
        shrink_fully(&work);
        shake(&work);
        shrink_fully(&work);
    }
    tester->timeout = timeout;
    const bool is_shown =
        recurs && (!hangs || adopt_if_failing(&work, copy_set(&work.best.failing)) ||
                   adopt_if_failing(&work, copy_set(&unshrunk)));
    clear_query_set(&unshrunk);
    clear_query_set(is_shown ? &found->failing : &work.best.failing);
    if (is_shown)
        *found = work.best;
    return is_shown;
}
