/* In version 1, each line is a query: BUCKET MAP WIDTH HEIGHT X Y X Y LENGTH, where x is the
 * column. In version 2, a header gives the size of an open map and names a file of patches, which
 * are small maps. Each line is then a query, Q BUCKET X Y X Y LENGTH, or an edit that overwrites a
 * rectangle, P BUCKET PATCH X Y. */
#include "formats/scenario.h"

#include "formats/text/moving_ai.h"
#include "system/files.h"
#include "text/values.h"

#include <inttypes.h>
#include <libgen.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_QUERIES = 10000000, MOST_COMMANDS = 2000000, MOST_PATCH_BYTES = 128 << 20 };

typedef struct {
    source file;
    word_list line;
    const maze_hints *hints;
    const char *path;
    const char *map_name; /* in the first query of version 1 */
    size_t patch_bytes;   /* of the patches that the edits so far use */
    scenario *result;
} scenario_reader;

/* Some of a line's words as one again, since a file's name may hold spaces. */
static const char *rejoined(const word_list *line, size_t first, size_t last) {
    for (size_t i = first; i < last; i++)
        line->at[i][strlen(line->at[i])] = ' ';
    return line->at[first];
}

/* The words X and Y, as the first cell of a rectangle of this size. */
static bool parse_place(char *const *words, const mb_grid *map, mb_cell size, mb_cell *place) {
    uint64_t x = 0, y = 0;
    if (!parse_whole("x", words[0], 0, MB_MAX_SIDE, &x) ||
        !parse_whole("y", words[1], 0, MB_MAX_SIDE, &y))
        return false;
    *place = (mb_cell){(int32_t)y, (int32_t)x};
    return (place->row + size.row <= map->rows && place->col + size.col <= map->cols) ||
           failure("what is at x %d, y %d goes off the map, which is %d wide and %d high; correct "
                   "the line",
                   place->col, place->row, map->cols, map->rows);
}

/* The line's last five words. A length under 0 stands for no path. */
static bool add_query(const scenario_reader *self, double least_length) {
    scenario *result = self->result;
    char *const *words = self->line.at + self->line.count - 5;
    scenario_query query = {.line = self->file.line, .edits_before = result->edit_count};
    const mb_cell one_cell = {1, 1};
    if (!parse_place(words, &result->grid, one_cell, &query.start) ||
        !parse_place(words + 2, &result->grid, one_cell, &query.goal) ||
        !parse_real("the length", words[4], least_length, 2.0 * MB_MAX_CELLS, &query.stated_length))
        return false;
    query.stated_length = query.stated_length < 0 ? INFINITY : query.stated_length;
    APPEND(result->queries, result->count, query);
    return true;
}

static const char *file_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

/* NULL unless the file exists. */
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

static bool read_map(scenario_reader *self, const char *named) {
    self->map_name = copy_text(file_name(named));
    const char *folder = dirname(copy_text(self->path));
    const char *path = self->result->map_path = find_map(folder, named);
    if (!path)
        return failure("the map %s/%s is missing; put it beside the scenario", folder,
                       self->map_name);
    /* A scenario counts in pixels, and gives all the ends. */
    const maze_hints as_cells = {.walls = self->hints->walls,
                                 .cell_pixels = 1,
                                 .start_is_given = true,
                                 .goal_is_given = true,
                                 .has_costs = self->hints->has_costs};
    maze map;
    const bool is_read = read_maze(path, &as_cells, &map);
    self->result->grid = map.grid;
    self->result->has_water = map.has_water;
    return is_read &&
           (!map.has_rooms ||
            failure("%s is drawn with thin walls; a scenario needs a map of cells", path));
}

static bool take_line_of_version_1(scenario_reader *self) {
    const word_list *line = &self->line;
    const mb_grid *grid = &self->result->grid;
    if (has_extension(line->at[line->count - 1], ".3dmap"))
        return failure("this is a Moving AI 3D scenario, which is not read; give one for a 2D map");
    if (line->count < 9)
        return failure("a query needs nine fields: bucket, map, width, height, start x, start y, "
                       "goal x, goal y and length");
    const char *named = rejoined(line, 1, line->count - 8);
    uint64_t width = 0, height = 0;
    if (!parse_whole("the width", line->at[line->count - 7], 0, INT32_MAX, &width) ||
        !parse_whole("the height", line->at[line->count - 6], 0, INT32_MAX, &height) ||
        (!self->map_name && !read_map(self, named)))
        return false;
    if (strcmp(file_name(named), self->map_name) != 0)
        return failure("this query is on %s, but the first is on %s; keep one map to a scenario",
                       file_name(named), self->map_name);
    if (width != (uint64_t)grid->cols || height != (uint64_t)grid->rows)
        return failure("this query is for a map %" PRIu64 " wide and %" PRIu64
                       " high, but %s is %d by %d; get the map that goes with the scenario",
                       width, height, self->map_name, grid->cols, grid->rows);
    return add_query(self, 0);
}

static bool count_patch(const mb_grid *patch, size_t *bytes) {
    *bytes += bits_size(patch);
    return *bytes <= MOST_PATCH_BYTES ||
           failure("the patches so far take over %d MiB; split the scenario",
                   MOST_PATCH_BYTES >> 20);
}

static bool take_line_of_version_2(scenario_reader *self) {
    const word_list *line = &self->line;
    scenario *result = self->result;
    if (line->count == 7 && strcasecmp(line->at[0], "Q") == 0)
        return add_query(self, -1);
    if (line->count != 5 || strcasecmp(line->at[0], "P") != 0)
        return failure("a line is 'P BUCKET PATCH X Y' or 'Q BUCKET X Y X Y LENGTH'; correct it");
    uint64_t number = 0;
    if (!parse_whole("the patch", line->at[2], 0, MOST_COMMANDS, &number))
        return false;
    if (number >= result->patch_count)
        return failure("there is no patch %s in %s; get the file that goes with the scenario",
                       line->at[2], result->map_path);
    const mb_grid *patch = &result->patches[number];
    scenario_edit edit = {.patch = number};
    if (!parse_place(line->at + 3, &result->grid, (mb_cell){patch->rows, patch->cols}, &edit.first))
        return false;
    APPEND(result->edits, result->edit_count, edit);
    return count_patch(patch, &self->patch_bytes);
}

/* Puts the file and its current line in front of the failure. */
static bool fail_here(const source *file) {
    return refuse_line(file, file->line, failure_message());
}

/* A line such as "patch 7". */
static bool expect_number(source *file, const char *form, uint64_t least, uint64_t most,
                          uint64_t *number) {
    word_list line;
    return expect_line(file, form, &line) &&
           (parse_whole(line.at[0], line.at[1], least, most, number) || fail_here(file));
}

static bool read_patches(source *file, scenario *result) {
    word_list line;
    uint64_t count = 0;
    size_t bytes = 0;
    if (!expect_line(file, "type patch", &line) ||
        !expect_number(file, "patches N", 0, MOST_COMMANDS, &count))
        return false;
    for (uint64_t i = 0, number; i < count; i++) {
        mb_cell size;
        if (!expect_number(file, "patch N", i, i, &number) || !read_map_size(file, &size))
            return false;
        APPEND(result->patches, result->patch_count, new_map(size.row, size.col, false));
        if (!count_patch(&result->patches[i], &bytes))
            return fail_here(file);
        if (!read_map_rows(file, NULL, &result->patches[i], &result->has_water))
            return false;
    }
    return source_words(file, &line) &&
           (!line.count ||
            refuse_line(file, file->line,
                        "the file goes on after its last patch; correct the line 'patches'"));
}

static bool read_header_of_version_2(scenario_reader *self) {
    source *file = &self->file;
    word_list *line = &self->line;
    mb_cell size;
    if (self->hints->has_costs)
        return failure("%s is for a map without costs; leave out --costs", file->name);
    if (!read_map_size(file, &size) || !expect_line(file, "cost 1 octile", line))
        return false;
    if (line->count != 3 || strcmp(line->at[1], "1") != 0 || strcasecmp(line->at[2], "octile") != 0)
        return refuse_line(file, file->line,
                           "only 'cost 1 octile' is read; give a scenario with those lengths");
    if (!expect_line(file, "patch FILE", line))
        return false;
    self->result->map_path = path_beside(self->path, rejoined(line, 1, line->count - 1));
    self->result->grid = open_map(size.row, size.col, false);
    source patches;
    const bool is_read =
        source_open(&patches, self->result->map_path) && read_patches(&patches, self->result);
    source_close(&patches);
    return is_read && expect_line(file, "commands", line);
}

static bool read_lines(scenario_reader *self) {
    source *file = &self->file;
    const scenario *result = self->result;
    if (!expect_line(file, "version 1", &self->line))
        return false;
    const char *version = self->line.at[1];
    const bool has_edits = strcmp(version, "2") == 0;
    if (!has_edits && strcmp(version, "1") != 0 && strcmp(version, "1.0") != 0)
        return failure_at(
            file, file->line,
            ": this is a Moving AI scenario of 'version %s', which is not read; give one of "
            "'version 1' or 'version 2'",
            version);
    if (has_edits && !read_header_of_version_2(self))
        return false;
    const size_t most = has_edits ? MOST_COMMANDS : MOST_QUERIES;
    while (source_words(file, &self->line) && self->line.count) {
        if (result->count + result->edit_count == most)
            return failure_at(file, file->line,
                              ": past the limit of %zu queries and edits; split the scenario",
                              most);
        if (!(has_edits ? take_line_of_version_2(self) : take_line_of_version_1(self)))
            return fail_here(file);
    }
    return !file->failed &&
           (result->count || failure("%s ends without a query; get the whole file", file->name));
}

bool read_scenario(const char *path, const maze_hints *hints, scenario *result) {
    *result = (scenario){0};
    scenario_reader reader = {.hints = hints, .path = path, .result = result};
    const bool is_read = source_open(&reader.file, path) && read_lines(&reader);
    source_close(&reader.file);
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
