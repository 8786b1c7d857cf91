#include "workload/ends.h"

#include "system/memory.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

void add_corner_query(query_set *set) {
    add_query(set, (mb_cell){0, 0}, last_cell(&set->maps[set->map_count - 1]));
}

/* Components are found by union-find over the runs of free cells in each row. Only a diagonal that
 * squeezes between two walls joins cells that straight moves do not. */
typedef struct {
    uint16_t row, first, end;
    uint32_t parent;
    uint32_t cells; /* in a root: those of its component */
} cell_run;

typedef struct {
    cell_run *runs;
    uint32_t count;
    uint32_t cells; /* in all the runs */
} run_list;

static uint32_t root_of(cell_run *runs, uint32_t run) {
    while (runs[run].parent != run)
        run = runs[run].parent = runs[runs[run].parent].parent;
    return run;
}

static void join(cell_run *runs, uint32_t one, uint32_t other) {
    const uint32_t a = root_of(runs, one), b = root_of(runs, other);
    if (a == b)
        return;
    runs[MAX(a, b)].parent = MIN(a, b);
    runs[MIN(a, b)].cells += runs[MAX(a, b)].cells;
}

static run_list find_components(const query_set *set) {
    const mb_grid *map = &set->maps[set->map_count - 1];
    const int32_t reach = set->rule.corners == MB_CORNERS_SQUEEZE;
    run_list list = {0};
    for (uint32_t row = 0, above = 0; row < (uint32_t)map->rows; row++) {
        const uint32_t row_start = list.count;
        for (int32_t col = 0; col < map->cols; col++) {
            const int32_t first = col;
            while (mb_is_free(map, (int32_t)row, col))
                col++;
            if (col == first)
                continue;
            const cell_run run = {(uint16_t)row, (uint16_t)first, (uint16_t)col, list.count,
                                  (uint32_t)(col - first)};
            APPEND(list.runs, list.count, run);
            list.cells += run.cells;
            while (above < row_start && list.runs[above].end + reach <= first)
                above++;
            for (uint32_t i = above; i < row_start && list.runs[i].first < col + reach; i++)
                join(list.runs, i, run.parent);
        }
        above = row_start;
    }
    return list;
}

/* The free cells, numbered so that each component's stand together. */
typedef struct {
    run_list list;
    uint32_t *order;        /* of the runs */
    uint64_t *cells_before; /* each run of the order, and the end */
    uint64_t *pairs_before; /* the same, counting the pairs that start in the runs */
    uint32_t *first_places; /* by root: where its component starts in the order */
    uint32_t largest;       /* the root with the most cells */
} cell_numbering;

static cell_numbering number_cells(run_list list) {
    cell_numbering self = {.list = list,
                           .order = allocate(list.count, sizeof *self.order),
                           .cells_before = allocate(list.count + 1, sizeof *self.cells_before),
                           .pairs_before = allocate(list.count + 1, sizeof *self.pairs_before),
                           .first_places = allocate(list.count, sizeof *self.first_places)};
    for (uint32_t i = 0; i < list.count; i++)
        self.first_places[list.runs[i].parent = root_of(list.runs, i)]++;
    for (uint32_t i = 1; i < list.count; i++)
        self.first_places[i] += self.first_places[i - 1];
    for (uint32_t i = list.count; i-- > 0;)
        self.order[--self.first_places[list.runs[i].parent]] = i;
    for (uint32_t i = 0; i < list.count; i++) {
        const cell_run run = list.runs[self.order[i]];
        const uint64_t cells = (uint64_t)(run.end - run.first);
        self.cells_before[i + 1] = self.cells_before[i] + cells;
        self.pairs_before[i + 1] = self.pairs_before[i] + cells * (list.runs[run.parent].cells - 1);
        if (list.runs[i].cells > list.runs[self.largest].cells)
            self.largest = i;
    }
    return self;
}

/* The place of the run that holds item `number`. */
static uint32_t find_place(const uint64_t *before, uint32_t count, uint64_t number) {
    uint32_t low = 0;
    for (uint32_t high = count; high - low > 1;)
        *(before[(low + high) / 2] <= number ? &low : &high) = (low + high) / 2;
    return low;
}

static mb_cell numbered_cell(const cell_numbering *self, uint64_t number) {
    const uint32_t place = find_place(self->cells_before, self->list.count, number);
    const cell_run run = self->list.runs[self->order[place]];
    return (mb_cell){run.row, run.first + (int32_t)(number - self->cells_before[place])};
}

static void add_numbered_pair(query_set *set, const cell_numbering *self, uint64_t number) {
    const uint32_t place = find_place(self->pairs_before, self->list.count, number);
    const uint32_t root = self->list.runs[self->order[place]].parent;
    const uint64_t others = self->list.runs[root].cells - 1;
    const uint64_t within = number - self->pairs_before[place];
    const uint64_t start = self->cells_before[place] + within / others;
    const uint64_t goal = self->cells_before[self->first_places[root]] + within % others;
    add_query(set, numbered_cell(self, start), numbered_cell(self, goal + (goal >= start)));
}

/* Puts the last query at a random place among those from `first` on, which have no edits. */
static void shuffle_last(query_set *set, size_t first, rng *random) {
    query_step *const swapped = &set->steps[first + rng_next(random) % (set->count - first)];
    const query_step added = set->steps[set->count - 1];
    set->steps[set->count - 1] = *swapped;
    *swapped = added;
}

/* From the largest component to any other. */
static void add_unreachable(query_set *set, const cell_numbering *self, rng *random) {
    const uint64_t first = self->cells_before[self->first_places[self->largest]];
    const uint64_t cells = self->list.runs[self->largest].cells;
    const mb_cell start = numbered_cell(self, first + rng_next(random) % cells);
    const uint64_t goal = rng_next(random) % (self->list.cells - cells);
    add_query(set, start, numbered_cell(self, goal < first ? goal : goal + cells));
}

/* The first run is always a root, since the earlier of two roots wins a join. */
static bool has_two_components(run_list list) {
    return list.runs->cells < list.cells;
}

static void wall_in_a_cell(mb_grid *map, run_list list, rng *random) {
    const cell_run run = list.runs[rng_next(random) % list.count];
    const mb_cell middle = {run.row, run.first + rng_below(random, run.end - run.first)};
    for (mb_move move = MB_N; move <= MB_SE; move++) {
        const mb_cell beside = mb_step(middle, move);
        if (mb_is_free(map, beside.row, beside.col))
            set_cell_cost(map, beside.row, beside.col, 0);
    }
}

bool add_random_queries(query_set *set, rng *random, size_t count, double unreachable_share) {
    run_list list = find_components(set);
    if (list.runs && unreachable_share > 0 && !has_two_components(list)) {
        wall_in_a_cell(&set->maps[set->map_count - 1], list, random);
        free(list.runs);
        list = find_components(set);
    }
    if (!list.runs)
        return false;
    const cell_numbering self = number_cells(list);
    const uint64_t pairs = self.pairs_before[self.list.count];
    const size_t unreachable =
        has_two_components(list) ? (size_t)ceil(unreachable_share * (double)count - 1e-9) : 0;
    const size_t first = set->count, taken = MIN(count - unreachable, pairs);
    if (pairs == 0 && unreachable == 0)
        add_query(set, numbered_cell(&self, 0), numbered_cell(&self, 0));
    /* One pair from each equal stretch of the numbers, so none recurs; then in a random order. */
    for (uint64_t i = 0, next = 0; i < taken; i++) {
        const uint64_t stretch = pairs / taken + (i < pairs % taken);
        add_numbered_pair(set, &self, next + rng_next(random) % stretch);
        next += stretch;
        shuffle_last(set, first, random);
    }
    for (size_t i = 0; i < unreachable; i++) {
        add_unreachable(set, &self, random);
        shuffle_last(set, first, random);
    }
    free(self.list.runs);
    free(self.order);
    free(self.cells_before);
    free(self.pairs_before);
    free(self.first_places);
    return true;
}

static int32_t coordinate_near(rng *random, int32_t centre, int32_t reach, int32_t side) {
    const int32_t first = MAX(centre - reach, 0);
    return first + rng_below(random, MIN(centre + reach + 1, side) - first);
}

mb_cell cell_near(const mb_grid *map, rng *random, mb_cell centre, int32_t reach) {
    mb_cell cell;
    do {
        cell.row = coordinate_near(random, centre.row, reach, map->rows);
        cell.col = coordinate_near(random, centre.col, reach, map->cols);
    } while (!mb_is_free(map, cell.row, cell.col) && rng_below(random, 8) > 0);
    return cell;
}

mb_cell free_cell(const mb_grid *map, rng *random) {
    enum { MOST_TRIES = 64 };
    for (int tries = 1;; tries++) {
        const int32_t row = rng_below(random, map->rows), col = rng_below(random, map->cols);
        if (mb_is_free(map, row, col) || tries == MOST_TRIES)
            return (mb_cell){row, col};
    }
}
