/* A query is a line of nine fields: bucket, map, width, height, start x and y, goal x and y, and
 * length. x is the column. The map's name may hold spaces, so fields are taken from the right. */
#include "formats/scenario.h"

#include "formats/dynamic.h"
#include "formats/maze_file.h"
#include "formats/source.h"
#include "system/files.h"
#include "system/memory.h"
#include "text/values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, WHOLE_FIELDS };

enum { MOST_QUERIES = 10000000 };

static const char blanks[] = " \t";

typedef struct {
    const char *map;
    uint64_t whole[WHOLE_FIELDS];
    double length;
} query_fields;

/* Cuts the last field, and the blanks before it, off the text that ends at `*end`. */
static const char *cut_last_field(const char *text, char **end) {
    char *at = *end;
    while (at > text && !strchr(blanks, at[-1]))
        at--;
    const char *field = at;
    while (at > text && strchr(blanks, at[-1]))
        *--at = '\0';
    *end = at;
    return field;
}

static bool parse_fields(char *text, query_fields *fields) {
    static const char *const names[] = {"the width",     "the height",   "the start's x",
                                        "the start's y", "the goal's x", "the goal's y"};
    char *end = text + strlen(text);
    const char *numbers[WHOLE_FIELDS + 1];
    for (int i = WHOLE_FIELDS; i >= 0; i--)
        numbers[i] = cut_last_field(text, &end);
    text += strspn(text, blanks);
    text += strcspn(text, blanks);
    fields->map = text + strspn(text, blanks);
    if (!*fields->map)
        return failure("a query needs nine fields: bucket, map, width, height, start x, start y, "
                       "goal x, goal y and length");
    for (int i = 0; i < WHOLE_FIELDS; i++)
        if (!parse_whole(names[i], numbers[i], 0, INT32_MAX, &fields->whole[i]))
            return false;
    return parse_real("the length", numbers[WHOLE_FIELDS], 0, 2.0 * MB_MAX_CELLS, &fields->length);
}

static const char *file_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

/* NULL unless the file exists.  */
static const char *existing(const char *path) {
    return access(path, F_OK) == 0 ? path : NULL;
}

/* The folder that a scenario names is its author's, so it comes second. Last comes a folder `maps`
 * beside one of the scenario's own: scenarios/dao/a.scen has its map in maps/dao, or in maps. */
static const char *find_map(const char *folder, const char *named) {
    enum { MOST_LEVELS = 3 };
    const char *name = file_name(named);
    const char *path = existing(format_text("%s/%s", folder, name));
    path = path ? path : existing(format_text("%s/%s", folder, named));
    OWNED char *full = realpath(folder, NULL);
    const char *below = full ? strchr(full, '\0') : NULL;
    for (int level = 0; full && !path && level < MOST_LEVELS && below > full; level++) {
        const char *own = memrchr(full, '/', (size_t)(below - full));
        const int above = (int)(own - full);
        path = existing(format_text("%.*s/maps%s/%s", above, full, below, name));
        path = path ? path : existing(format_text("%.*s/maps/%s", above, full, named));
        path = path ? path : existing(format_text("%.*s/maps/%s", above, full, name));
        below = own;
    }
    return path;
}

static bool read_map(const char *scenario_path, const char *named, const maze_hints *hints,
                     scenario *result) {
    const char *slash = strrchr(scenario_path, '/');
    const char *folder =
        slash ? format_text("%.*s", (int)(slash - scenario_path), scenario_path) : ".";
    const char *path = result->map_path = find_map(folder, named);
    if (!path)
        return failure("the map %s/%s is missing; put it beside the scenario", folder,
                       file_name(named));
    /* A scenario counts in pixels, and gives all the ends. */
    const maze_hints as_cells = {.walls = hints->walls,
                                 .cell_pixels = 1,
                                 .start_is_given = true,
                                 .goal_is_given = true,
                                 .has_costs = hints->has_costs};
    maze map;
    const bool is_read = read_maze(path, &as_cells, &map);
    result->grid = map.grid;
    result->has_water = map.has_water;
    return is_read &&
           (!map.has_rooms ||
            failure("%s is drawn with thin walls; a scenario needs a map of cells", path));
}

static bool check_query(const query_fields *fields, const char *map, const mb_grid *grid) {
    const uint64_t *whole = fields->whole;
    if (strcmp(file_name(fields->map), map) != 0)
        return failure("this query is on %s, but the first is on %s; keep one map to a scenario",
                       file_name(fields->map), map);
    if (whole[WIDTH] != (uint64_t)grid->cols || whole[HEIGHT] != (uint64_t)grid->rows)
        return failure("this query is for a map %" PRIu64 " wide and %" PRIu64
                       " high, but %s is %d by %d; get the map that goes with the scenario",
                       whole[WIDTH], whole[HEIGHT], map, grid->cols, grid->rows);
    for (int x = START_X; x <= GOAL_X; x += 2)
        if (whole[x] >= whole[WIDTH] || whole[x + 1] >= whole[HEIGHT])
            return failure("the %s at x %" PRIu64 ", y %" PRIu64
                           " is off the map, which is %d wide and %d high; correct the query",
                           x == START_X ? "start" : "goal", whole[x], whole[x + 1], grid->cols,
                           grid->rows);
    return true;
}

/* `*map` is the name in the first query. */
static bool add_query(const char *path, const maze_hints *hints, span line, size_t number,
                      const char **map, scenario *result) {
    OWNED char *text = must_have(strndup(line.text, line.length));
    query_fields fields;
    if (has_extension(text, ".3dmap"))
        return failure("this is a Moving AI 3D scenario, which is not read; give one for a 2D map");
    if (!parse_fields(text, &fields))
        return false;
    if (!*map) {
        *map = format_text("%s", file_name(fields.map));
        if (!read_map(path, fields.map, hints, result))
            return false;
    }
    if (!check_query(&fields, *map, &result->grid))
        return false;
    const uint64_t *whole = fields.whole;
    APPEND(result->queries, result->count,
           (scenario_query){{(int32_t)whole[START_Y], (int32_t)whole[START_X]},
                            {(int32_t)whole[GOAL_Y], (int32_t)whole[GOAL_X]},
                            fields.length,
                            number,
                            0});
    return true;
}

static bool check_version(const char *line, bool *is_dynamic) {
    char version[8], more;
    if (strncasecmp(line, "version", 7) != 0 || sscanf(line + 7, "%7s %c", version, &more) != 1)
        return failure("a Moving AI scenario starts with the line 'version 1'");
    *is_dynamic = strcmp(version, "2") == 0;
    return *is_dynamic || strcmp(version, "1") == 0 || strcmp(version, "1.0") == 0 ||
           failure("this is a Moving AI scenario of 'version %s', which is not read; give one of "
                   "'version 1' or 'version 2'",
                   version);
}

static bool read_queries(source *file, const char *path, const maze_hints *hints,
                         scenario *result) {
    const char *map = NULL;
    bool has_version = false, is_dynamic = false;
    for (span line; source_line(file, &line);) {
        while (line.length && strchr(blanks, line.text[line.length - 1]))
            line.length--;
        if (result->count >= MOST_QUERIES || file->line > 2 * (result->count + MB_MAX_SIDE))
            return failure_at(
                file, file->line,
                ": past the limit of %d queries, or mostly blank lines; split or tidy the file",
                MOST_QUERIES);
        if (!line.length)
            continue;
        if (!(has_version ? add_query(path, hints, line, file->line, &map, result)
                          : check_version(line.text, &is_dynamic)))
            return failure_at(file, file->line, ": %s", failure_message());
        if (is_dynamic)
            return hints->has_costs
                       ? failure("%s is for a map without costs; leave out --costs", path)
                       : read_dynamic_scenario(file, path, result);
        has_version = true;
    }
    return !file->failed &&
           (result->count || failure("%s holds no queries; get the whole file", file->name));
}

bool read_scenario(const char *path, const maze_hints *hints, scenario *result) {
    *result = (scenario){0};
    source file;
    const bool is_read = source_open(&file, path) && read_queries(&file, path, hints, result);
    source_close(&file);
    if (!is_read)
        free_scenario(result);
    return is_read;
}

void free_scenario(scenario *loaded) {
    mb_grid_destroy(&loaded->grid);
    for (size_t i = 0; i < loaded->patch_count; i++)
        mb_grid_destroy(&loaded->patches[i]);
    free(loaded->patches);
    free(loaded->edits);
    free(loaded->queries);

    *loaded = (scenario){0};
}
