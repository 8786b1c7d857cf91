#include "check/given.h"

#include "formats/source.h"
#include "text/values.h"

#include <string.h>

enum { MOST_REPEATS = 1000000 };

static bool take_cell(char **rest, const char *ends, const maze *given, mb_cell *cell) {
    const char *text = strsep(rest, ends);
    if (!text || !parse_cell("", text, cell) || cell->row >= user_size(given).row ||
        cell->col >= user_size(given).col)
        return false;
    *cell = to_grid_cell(given, *cell);
    return true;
}

static size_t count_of(const char *text, char letter) {
    size_t count = 0;
    for (; *text; text++)
        count += *text == letter;
    return count;
}

/* ROW,COL=COST,COST:COST,COST */
static bool add_given_edit(char *rest, const maze *given, query_set *set) {
    mb_cell first;
    if (given->has_rooms || !take_cell(&rest, "=", given, &first))
        return false;
    const size_t rows = count_of(rest, ':') + 1, cols = count_of(rest, ',') / rows + 1;
    if (rows > (size_t)(given->grid.rows - first.row) ||
        cols > (size_t)(given->grid.cols - first.col))
        return false;
    add_edit(set, first, new_map((int32_t)rows, (int32_t)cols, given->grid.costs));
    mb_grid *cells = &set->edits[set->edit_count - 1].cells;
    for (int32_t row = 0; row < cells->rows; row++) {
        char *line = strsep(&rest, ":");
        for (int32_t col = 0; col < cells->cols; col++) {
            uint64_t cost = 0;
            if (!line ||
                !parse_whole("", strsep(&line, ","), 0, cells->costs ? MB_MAX_COST : 1, &cost))
                return false;
            set_cell_cost(cells, row, col, (uint32_t)cost);
        }
        if (line)
            return false;
    }
    return true;
}

/* ROW,COL:ROW,COL[+ROW,COL]...[:TIMES] */
static bool add_given_query(char *rest, const maze *given, uint32_t map, query_set *set) {
    mb_cell start, goal = {0};
    uint64_t repeats = 1;
    if (!take_cell(&rest, ":", given, &start) || !rest)
        return false;
    char *goals = strsep(&rest, ":");
    const bool has_several = strchr(goals, '+');
    if (!parse_whole("", rest, 1, has_several ? 1 : MOST_REPEATS, &repeats))
        return false;
    while (goals) {
        if (!take_cell(&goals, "+", given, &goal))
            return false;
        if (has_several)
            add_goal(set, goal);
    }
    while (repeats-- > 0)
        add_query_on(set, map, start, goal);
    return true;
}

typedef struct {
    const maze *mazes;
    query_set *set;
    uint64_t edited; /* the number of the maze whose query is due after an edit, or 0 */
} step_reader;

static bool add_given_step(step_reader *self, const char *text) {
    OWNED char *copy = must_have(strdup(text));
    char *rest = copy;
    uint64_t number = 1;
    if (strchr(rest, '/') && !parse_whole("", strsep(&rest, "/"), 1, self->set->map_count, &number))
        return failure("'%s' must start with a maze's number from 1 to %zu", printable_text(text),
                       self->set->map_count);
    if (self->edited && self->edited != number)
        return failure("'%s' follows an edit of another maze; ask a query of that one first",
                       printable_text(text));
    const maze *given = &self->mazes[number - 1];
    const mb_cell size = user_size(given);
    self->edited = strchr(rest, '=') ? number : 0;
    if (self->edited)
        return add_given_edit(rest, given, self->set) ||
               failure("an edit must be ROW,COL=COST,COST:COST,COST, with rows of equal length "
                       "that lie within the %dx%d maze, which may not have thin walls, and costs "
                       "from 0 for a wall to %d, not '%.80s'",
                       size.row, size.col, given->grid.costs ? MB_MAX_COST : 1,
                       printable_text(text));
    return add_given_query(rest, given, (uint32_t)number - 1, self->set) ||
           failure("a query must be ROW,COL:ROW,COL within the %dx%d maze, then perhaps +ROW,COL "
                   "for more goals or :TIMES up to %d, not '%.80s'",
                   size.row, size.col, MOST_REPEATS, printable_text(text));
}

static bool add_lines(step_reader *self, const char *path) {
    source file;
    bool is_read = source_open(&file, path);
    for (span line; is_read && source_line(&file, &line);)
        is_read = line.length == 0 || add_given_step(self, line.text) ||
                  failure_at(&file, file.line, ": %s", failure_message());
    source_close(&file);
    return is_read && !file.failed &&
           (self->set->count > 0 ||
            failure("%s has no query; write one a line, as ROW,COL:ROW,COL", path));
}

bool add_given_steps(const char *const *texts, const char *path, const maze *mazes,
                     query_set *set) {
    step_reader reader = {mazes, set, 0};
    for (const char *const *text = texts; text && *text; text++)
        if (!add_given_step(&reader, *text))
            return false;
    if (path && !add_lines(&reader, path))
        return false;
    if (reader.edited)
        return failure("the last edit has no query after it; add one");
    /* A worker follows a map's edits only while the steps on that map are together. */
    for (size_t i = 1; set->edit_count > 0 && i < set->count; i++)
        if (set->steps[i].map < set->steps[i - 1].map)
            return failure("with edits, the queries may not go back to an earlier maze; put them "
                           "in the order of the mazes");
    return true;
}
