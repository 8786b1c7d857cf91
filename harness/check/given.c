#include "check/given.h"

#include "system/failure.h"
#include "system/files.h"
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

static bool add_given_step(const char *text, const maze *mazes, query_set *set) {
    OWNED char *copy = must_have(strdup(text));
    char *rest = copy;
    uint64_t number = 1, repeats = 1;
    if (strchr(rest, '/') && !parse_whole("", strsep(&rest, "/"), 1, set->map_count, &number))
        return failure(
            "the N of N/ROW,COL:ROW,COL must be from 1 to %zu, the number of mazes, not as in '%s'",
            set->map_count, printable_text(text));
    const maze *given = &mazes[number - 1];
    query_step step = {.map = (uint32_t)number - 1};
    if (!take_cell(&rest, ":", given, &step.start) || !take_cell(&rest, ":", given, &step.goal) ||
        !parse_whole("", rest, 1, MOST_REPEATS, &repeats))
        return failure("a query must be ROW,COL:ROW,COL within the %dx%d maze, then perhaps :TIMES "
                       "up to %d, not '%s'",
                       user_size(given).row, user_size(given).col, MOST_REPEATS,
                       printable_text(text));
    while (repeats-- > 0)
        APPEND(set->steps, set->count, step);
    return true;
}

static bool add_lines(const char *path, const maze *mazes, query_set *set) {
    size_t size;
    OWNED char *bytes = read_whole_file(path, &size);
    if (!bytes)
        return false;
    if (strlen(bytes) < size)
        return failure("%s is not text; give a file with one query a line", path);
    char *rest = bytes + byte_order_mark(bytes);
    for (size_t number = 1; rest; number++) {
        char *line = strsep(&rest, "\n");
        const size_t length = strlen(line);
        if (length > 0 && line[length - 1] == '\r')
            line[length - 1] = '\0';
        if (*line && !add_given_step(line, mazes, set))
            return failure("%s:%zu: %s", path, number, format_text("%s", failure_message()));
    }
    return set->count > 0 || failure("%s has no query; write one a line, as ROW,COL:ROW,COL", path);
}

bool add_given_steps(const char *const *texts, const char *path, const maze *mazes,
                     query_set *set) {
    for (const char *const *text = texts; text && *text; text++)
        if (!add_given_step(*text, mazes, set))
            return false;
    return !path || add_lines(path, mazes, set);
}
