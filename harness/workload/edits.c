#include "workload/edits.h"

#include "system/memory.h"
#include "workload/ends.h"

#include <sys/param.h>

enum { DOORS = 10, DOOR_REACH = 1, MOST_DOOR_TRIES = 16, SIGHT = 10 };

const char *const edit_pattern_names[] = {"", "doors", "robot", NULL};

/* The map as it is now, and a search on it. The textbook search plans, since its paths are the same
 * in every release. */
typedef struct {
    query_set *set;
    mb_grid map;
    const mb_algorithm *search;
    void *state;
    mb_answer path; /* the last one found */
} changing_map;

static bool find_path(changing_map *self, mb_cell start, mb_cell goal) {
    self->path = (mb_answer){0};
    const mb_status status = self->search->query(self->state, start, goal, &self->path);
    if (status == MB_NO_MEMORY)
        out_of_memory();
    return status == MB_OK;
}

static void change(changing_map *self, const map_edit *edit) {
    paste_map(&self->map, edit->first, &edit->cells);
    if (self->search->update(self->state, edit->first, last_edited(edit)) != MB_OK)
        out_of_memory();
}

/* Takes over the edit. */
static void record(changing_map *self, map_edit edit) {
    change(self, &edit);
    add_edit(self->set, edit.first, edit.cells);
}

/* The cells at most `reach` rows and columns from the middle. */
static map_edit square_of(const mb_grid *map, mb_cell middle, int32_t reach) {
    const mb_cell first = {MAX(middle.row - reach, 0), MAX(middle.col - reach, 0)};
    const mb_cell last = {MIN(middle.row + reach, map->rows - 1),
                          MIN(middle.col + reach, map->cols - 1)};
    return (map_edit){first, cut_map(map, first, last)};
}

/* False if no place was found where the door leaves the query a path. */
static bool close_door(changing_map *self, query_step next, rng *random, mb_cell *middle) {
    for (int tries = 0; tries < MOST_DOOR_TRIES; tries++) {
        map_edit before =
            square_of(&self->map, *middle = free_cell(&self->map, random), DOOR_REACH);
        map_edit door = {before.first,
                         new_map(before.cells.rows, before.cells.cols, self->map.costs)};
        change(self, &door);
        const bool leaves_path = find_path(self, next.start, next.goal);
        change(self, &before);
        mb_grid_destroy(&before.cells);
        if (leaves_path) {
            record(self, door);
            return true;
        }
        mb_grid_destroy(&door.cells);
    }
    return false;
}

/* Doors also open, oldest first, while they are in the way of the next query. */
static void add_doors(changing_map *self, const query_set *from, rng *random) {
    OWNED mb_cell *doors = allocate(from->count, sizeof *doors);
    size_t opened = 0, closed = 0;
    add_query(self->set, from->steps->start, from->steps->goal);
    for (const query_step *next = from->steps + 1; next < from->steps + from->count; next++) {
        while (opened < closed &&
               (closed - opened == DOORS || !find_path(self, next->start, next->goal)))
            record(self, square_of(from->maps, doors[opened++], DOOR_REACH));
        closed += close_door(self, *next, random, &doors[closed]);
        add_query(self->set, next->start, next->goal);
    }
}

/* Records the smallest rectangle that holds all that is new in sight; false if nothing is. */
static bool look_around(changing_map *self, const mb_grid *real, mb_cell at) {
    mb_cell first = last_cell(real), last = {-1, -1};
    for (int32_t row = at.row - SIGHT; row <= at.row + SIGHT; row++)
        for (int32_t col = at.col - SIGHT; col <= at.col + SIGHT; col++)
            if (cell_cost(real, row, col) != cell_cost(&self->map, row, col)) {
                first = (mb_cell){MIN(first.row, row), MIN(first.col, col)};
                last = (mb_cell){row, MAX(last.col, col)};
            }
    if (last.row >= 0)
        record(self, (map_edit){first, cut_map(real, first, last)});
    return last.row >= 0;
}

/* The cost of the cells that the rest of the path enters, or 0 if it is blocked. */
static uint64_t cost_ahead(const changing_map *self, mb_cell at, size_t walked) {
    uint64_t cost = 0;
    for (size_t i = walked; i < self->path.length; i++) {
        const mb_cell next = mb_step(at, (mb_move)self->path.moves[i]);
        if (!mb_is_free(&self->map, next.row, next.col) ||
            !passes_corner(&self->map, self->set->rule, at, next))
            return 0;
        cost += mb_cell_cost(&self->map, next.row, next.col);
        at = next;
    }
    return cost;
}

/* The robot follows its plan until it sees that the plan is blocked or costs more. */
static void add_trip(changing_map *self, const mb_grid *real, mb_cell at, mb_cell goal) {
    look_around(self, real, at);
    for (int plans = 0; plans < MOST_PLANS_A_TRIP && (plans == 0 || !is_same_cell(at, goal));
         plans++) {
        add_query(self->set, at, goal);
        if (!find_path(self, at, goal))
            return;
        uint64_t planned = cost_ahead(self, at, 0);
        for (size_t walked = 0; walked < self->path.length;) {
            at = mb_step(at, (mb_move)self->path.moves[walked++]);
            planned -= mb_cell_cost(&self->map, at.row, at.col);
            if (look_around(self, real, at) && cost_ahead(self, at, walked) != planned)
                break;
        }
    }
}

void add_with_edits(query_set *set, const query_set *from, edit_pattern pattern, rng *random) {
    const mb_grid *real = from->maps;
    const movement_rule rule = is_any_angle(set->rule) ? EIGHT_MOVES : set->rule;
    add_map(set, pattern == EDITS_ROBOT ? open_map(real->rows, real->cols, real->costs)
                                        : copy_map(real));
    changing_map self = {set, under_rule(copy_map(&set->maps[set->map_count - 1]), rule),
                         .search = mb_find_algorithm("astar-textbook")};
    if (self.search->prepare(&self.map, rule.moves, &self.state) != MB_OK)
        out_of_memory();
    const size_t first = set->count;
    if (pattern == EDITS_DOORS)
        add_doors(&self, from, random);
    for (size_t i = 0; pattern == EDITS_ROBOT && i < from->count; i++)
        add_trip(&self, real, from->steps[i].start, from->steps[i].goal);
    fold_edits(set, first);
    self.search->release(self.state);
    mb_grid_destroy(&self.map);
}
