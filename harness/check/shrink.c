/* Greedy delta debugging. Each cut takes out a run of something: steps, edits, goals, rows,
 * columns, walls and costs, or the way between the ends. Runs start long and halve, and the cuts
 * are repeated until no single one keeps the fault. That can be a dead end, so a maze that is left
 * a little too large is then changed at random, for as long as it still fails, in search of a way
 * further down. */
#include "check/shrink.h"

#include "system/clock.h"
#include "system/memory.h"
#include "workload/rng.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

/* Effort is counted in cells, so that it ends alike on any machine. Only a large maze uses it up.
 */
enum { EFFORT_ALLOWED = 40000000, EFFORT_A_PROCESS = 5000, EFFORT_A_QUERY = 4 };

enum { PLAIN_SIDE = 6, LONGEST_SHAKEN_SIDE = 16, MOST_SHAKES = 3000, MOST_SECONDS = 20 };

typedef enum {
    CUT_STEPS,
    CUT_EDITS,
    CUT_GOALS,
    CUT_ROWS,
    CUT_COLUMNS,
    CUT_WAY,
    CUT_WALLS,
    CUT_CROSSING,
    CUT_COUNT
} cut;

static query_step *last_step_on(const query_set *set, size_t map) {
    query_step *last = &set->steps[set->count - 1];
    while (last->map != map)
        last--;
    return last;
}

static void remove_edit(query_set *set, size_t index) {
    mb_grid_destroy(&set->edits[index].cells);
    memmove(&set->edits[index], &set->edits[index + 1],
            (--set->edit_count - index) * sizeof *set->edits);
    for (query_step *step = set->steps; step < set->steps + set->count; step++) {
        step->edits.first -= step->edits.first > index;
        step->edits.end -= step->edits.end > index;
    }
}

/* Adjacent rows, adjacent columns, or both. */
typedef struct {
    mb_cell first, count;
} band;

/* Where a cell's top left corner lies once the band is gone. */
static mb_cell closed_up(mb_cell cell, band gone) {
    return (mb_cell){MIN(cell.row, MAX(cell.row - gone.count.row, gone.first.row)),
                     MIN(cell.col, MAX(cell.col - gone.count.col, gone.first.col))};
}

/* Takes the band out of a rectangle whose top left cell is `*first`, and moves that along. False,
 * with nothing changed, if no cell would be left. */
static bool cut_rectangle(mb_grid *cells, mb_cell *first, band gone) {
    const mb_cell from = closed_up(*first, gone),
                  to = closed_up((mb_cell){first->row + cells->rows, first->col + cells->cols},
                                 gone);
    if (from.row == to.row || from.col == to.col)
        return false;
    mb_grid less = new_map(to.row - from.row, to.col - from.col, cells->costs);
    for (int32_t row = from.row; row < to.row; row++)
        for (int32_t col = from.col; col < to.col; col++) {
            const int32_t old_row = row < gone.first.row ? row : row + gone.count.row,
                          old_col = col < gone.first.col ? col : col + gone.count.col;
            set_cell_cost(&less, row - from.row, col - from.col,
                          cell_cost(cells, old_row - first->row, old_col - first->col));
        }
    mb_grid_destroy(cells);
    *cells = less;
    *first = from;
    return true;
}

static void move_end(mb_cell *end, band gone, const mb_grid *map) {
    const mb_cell moved = closed_up(*end, gone);
    *end = (mb_cell){MIN(moved.row, map->rows - 1), MIN(moved.col, map->cols - 1)};
}

static bool cut_band(query_set *set, size_t map, band gone) {
    if (!cut_rectangle(&set->maps[map], &(mb_cell){0, 0}, gone))
        return false;
    for (query_step *step = set->steps; step < set->steps + set->count; step++) {
        if (step->map != map)
            continue;
        move_end(&step->start, gone, &set->maps[map]);
        move_end(&step->goal, gone, &set->maps[map]);
        for (uint32_t i = step->goals.first; i < step->goals.end; i++)
            move_end(&set->goals[i], gone, &set->maps[map]);
        for (uint32_t i = step->edits.end; i-- > step->edits.first;)
            if (!cut_rectangle(&set->edits[i].cells, &set->edits[i].first, gone))
                remove_edit(set, i);
    }
    return true;
}

/* A copy would fold the edits of a map's first step into the map. Where that step goes alone, they
 * are handed on to the next instead, since the fault may need them as edits. */
static bool cut_steps(query_set *set, size_t first, size_t end) {
    if (end == 1 && set->count > 1 && set->steps[1].map == set->steps->map)
        set->steps[1].edits.first = set->steps->edits.first;
    query_set whole = *set;
    *set = without_steps(&whole, first, end);
    clear_query_set(&whole);
    return set->count > 0;
}

/* Makes a run of cells free, at a cost of 1. */
static bool clear_cells(mb_grid *map, int32_t first, int32_t count) {
    bool has_changed = false;
    for (int32_t cell = first; cell < first + count; cell++) {
        has_changed |= cell_cost(map, cell / map->cols, cell % map->cols) != 1;
        set_cell_cost(map, cell / map->cols, cell % map->cols, 1);
    }
    return has_changed;
}

/* Each of the four bits of `which` moves one coordinate by one towards the other end. */
static bool draw_ends_closer(query_step *step, size_t which) {
    const query_step before = *step;
    int32_t *const places[] = {&step->start.row, &step->goal.row, &step->start.col,
                               &step->goal.col};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (which >> i & 1)
            *places[i] += ORDER(*places[i ^ 1], *places[i]);
    return !is_same_query(*step, before);
}

/* How many things there are for a cut to take a run of. Steps and edits are cut from all maps at
 * once, in the first map's turn. */
static size_t extent_of(cut kind, const query_set *set, size_t map) {
    const index_range goals = last_step_on(set, map)->goals;
    const size_t extents[] = {
        [CUT_STEPS] = map == 0 ? set->count : 0,     [CUT_EDITS] = map == 0 ? set->edit_count : 0,
        [CUT_GOALS] = goals.end - goals.first,       [CUT_ROWS] = (size_t)set->maps[map].rows,
        [CUT_COLUMNS] = (size_t)set->maps[map].cols, [CUT_WAY] = 1 << 4,
        [CUT_WALLS] = cell_count(&set->maps[map]),   [CUT_CROSSING] = cell_count(&set->maps[map])};
    return extents[kind];
}

/* False if the cut is impossible or changes nothing. */
static bool apply_cut(cut kind, query_set *set, size_t map, int32_t first, int32_t count) {
    query_step *last = last_step_on(set, map);
    const int32_t cols = set->maps[map].cols;
    switch (kind) {
    case CUT_STEPS:
        return cut_steps(set, (size_t)first, (size_t)first + (size_t)count);
    case CUT_EDITS:
        while (count-- > 0)
            remove_edit(set, (size_t)first);
        return true;
    case CUT_GOALS:
        memmove(&set->goals[last->goals.first + (uint32_t)count], &set->goals[last->goals.first],
                (size_t)first * sizeof *set->goals);
        last->goals.first += (uint32_t)count;
        return last->goals.first < last->goals.end;
    case CUT_ROWS:
        return cut_band(set, map, (band){{first, 0}, {count, 0}});
    case CUT_COLUMNS:
        return cut_band(set, map, (band){{0, first}, {0, count}});
    case CUT_WAY:
        return count == 1 && draw_ends_closer(last, (size_t)first);
    case CUT_WALLS:
        return clear_cells(&set->maps[map], first, count);
    default: /* one cell's row and column at once, which keeps a diagonal or a square */
        return count == 1 && cut_band(set, map, (band){{first / cols, first % cols}, {1, 1}});
    }
}

ends_sort ends_at_fault(const checker *tester, const counterexample *found) {
    return found->result.is_preparing
               ? ENDS_ORDINARY
               : ends_of(tester->tested.algorithm, &found->failing, found->result.step);
}

/* What a cause quotes is the solver's own text, which may differ every time. */
uint64_t fault_signature(const checker *tester, const counterexample *found) {
    uint64_t signature = digest_word(DIGEST_START, found->result.status);
    signature = digest_word(signature, ends_at_fault(tester, found));
    for (const char *next = found->result.cause.text; *next && *next != '"'; next++)
        if (isalpha((unsigned char)*next))
            signature = digest_word(signature, (unsigned char)*next);
    return signature;
}

bool shows_fault(checker *tester, counterexample *tried, uint64_t signature) {
    if (!can_take(tester->tested.algorithm, &tried->failing))
        return false;
    restart_solver(tester);
    tried->result = check_queries(tester, &tried->failing);
    return tried->result.status != RAN_OK && fault_signature(tester, tried) == signature;
}

typedef struct {
    checker *tester;
    uint64_t signature;
    counterexample best;
    size_t effort;
    int64_t deadline; /* for a solver that is slow or hangs */
} shrinker;

/* Takes the candidate over. On one map, the steps after the fault are of no use. */
static bool adopt_if_failing(shrinker *work, query_set candidate) {
    counterexample tried = {.failing = candidate};
    work->effort += EFFORT_A_PROCESS + total_cells(&candidate) + EFFORT_A_QUERY * candidate.count;
    const bool fails = shows_fault(work->tester, &tried, work->signature);
    if (fails) {
        clear_query_set(&work->best.failing);
        const size_t count = candidate.map_count == 1 ? tried.result.step + 1 : candidate.count;
        work->best = (counterexample){copy_queries(&candidate, 0, count), tried.result};
    }
    clear_query_set(&candidate);
    return fails;
}

static bool may_go_on(const shrinker *work) {
    return work->effort < EFFORT_ALLOWED && now_ns() < work->deadline;
}

static bool cut_throughout(shrinker *work, cut kind, size_t map, size_t run) {
    const query_set *best = &work->best.failing;
    bool shrank = false;
    for (size_t first = 0; first + run <= extent_of(kind, best, map) && may_go_on(work);) {
        query_set candidate = copy_set(best);
        if (!apply_cut(kind, &candidate, map, (int32_t)first, (int32_t)run))
            clear_query_set(&candidate);
        if (candidate.count > 0 && adopt_if_failing(work, candidate))
            shrank = true;
        else
            first += run;
    }
    return shrank;
}

/* The cuts up to `last` all try halves before any tries quarters, and so on to runs of one. */
static bool shrink_map(shrinker *work, size_t map, cut last) {
    size_t longest[CUT_COUNT];
    for (cut kind = CUT_STEPS; kind <= last; kind++)
        longest[kind] = MAX(extent_of(kind, &work->best.failing, map) / 2, 1);
    bool shrank = false;
    for (int halvings = 0; halvings < 32; halvings++)
        for (cut kind = CUT_STEPS; kind <= last; kind++)
            if (longest[kind] >> halvings > 0)
                shrank |= cut_throughout(work, kind, map, longest[kind] >> halvings);
    return shrank;
}

/* Of several maps, most go with their steps, so those are cut first. */
static void shrink_fully(shrinker *work) {
    while (work->best.failing.map_count > 1 && shrink_map(work, 0, CUT_STEPS))
        continue;
    for (bool shrank = true; shrank;) {
        shrank = false;
        for (size_t map = 0; map < work->best.failing.map_count; map++)
            shrank |= shrink_map(work, map, CUT_COUNT - 1);
    }
}

static bool is_worth_shaking(const query_set *set) {
    const int32_t longer = MAX(set->maps->rows, set->maps->cols);
    return set->map_count == 1 && longer > PLAIN_SIDE && longer <= LONGEST_SHAKEN_SIDE;
}

/* Flips a random cell or moves an end to it, and now and then cuts the longer side as well. */
static query_set shaken(const query_set *whole, rng *random) {
    const mb_grid *map = whole->maps;
    const int32_t row = rng_below(random, map->rows), col = rng_below(random, map->cols);
    query_set other = copy_set(whole);
    query_step *last = last_step_on(&other, 0);
    if (rng_below(random, 3) == 0)
        *(rng_below(random, 2) ? &last->start : &last->goal) = (mb_cell){row, col};
    else
        set_cell_cost(other.maps, row, col, !mb_is_free(map, row, col));
    if (rng_below(random, 5) < 2)
        apply_cut(map->rows > map->cols ? CUT_ROWS : CUT_COLUMNS, &other, 0,
                  rng_below(random, MAX(map->rows, map->cols)), 1);
    return other;
}

static void shrink_and_shake(shrinker *work) {
    rng random = new_rng(0, 0);
    shrink_fully(work);
    for (int i = 0; i < MOST_SHAKES && is_worth_shaking(&work->best.failing) && may_go_on(work);
         i++)
        adopt_if_failing(work, shaken(&work->best.failing, &random));
    shrink_fully(work);
}

/* Waiting out every candidate would take too long, so a hang is shrunk under a short timeout, and
 * what is left must then outlast the full one. */
bool shrink_exercise(checker *tester, counterexample *found) {
    const bool hangs = found->result.status == RAN_TIMEOUT;
    const double timeout = tester->timeout;
    shrinker work = {.tester = tester, .signature = fault_signature(tester, found)};
    if (hangs)
        tester->timeout = MIN(
            timeout, 0.05 + 1e-6 * (double)cell_count(map_of(&found->failing, found->result.step)));
    const bool recurs =
        adopt_if_failing(&work, copy_history(&found->failing, found->result.step)) ||
        adopt_if_failing(&work, copy_set(&found->failing));
    work.deadline = now_ns() + (int64_t)(1e9 * MIN(1 + timeout, MOST_SECONDS));
    query_set unshrunk = copy_set(&work.best.failing);
    if (recurs)
        shrink_and_shake(&work);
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
