/* After a header, a scenario has the lines `P BUCKET PATCH X Y`, which overwrites a rectangle, and
 * `Q BUCKET X Y X Y LENGTH`. The patches are small maps, in a file that the header names. */
#include "formats/dynamic.h"

#include "formats/map.h"
#include "system/memory.h"
#include "text/values.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_WORDS = 8, MOST_COMMANDS = 2000000, MOST_BLANK_LINES = 1000 };

/* Of all the patches, and of all the edits. Either takes 128 MiB then. */
enum { MOST_PATCH_WORDS = 1 << 24 };

static const char blanks[] = " \t";

typedef struct {
    source *file;
    char *text;                    /* the line, without blanks at its ends */
    const char *words[MOST_WORDS]; /* those that the line lacks are empty */
    size_t count;                  /* 0 at the end of the file */
    char *pieces;
    size_t patch_words;
} line_reader;

static void close_reader(line_reader *self) {
    free(self->text);
    free(self->pieces);
}

static bool next_line(line_reader *self) {
    span line = {"", 0};
    bool has_line = true;
    for (size_t passed = 0; has_line && strspn(line.text, blanks) >= line.length; passed++) {
        if (passed > MOST_BLANK_LINES)
            return failure("there are over %d blank lines in a row; delete them", MOST_BLANK_LINES);
        has_line = source_line(self->file, &line);
    }
    close_reader(self);
    self->text = must_have(strdup(has_line ? line.text + strspn(line.text, blanks) : ""));
    for (size_t end = strlen(self->text); end > 0 && strchr(blanks, self->text[end - 1]);)
        self->text[--end] = '\0';
    char *rest = self->pieces = must_have(strdup(self->text));
    self->count = 0;
    for (size_t i = 0; i < MOST_WORDS; i++) {
        const char *word = strtok_r(rest, blanks, &rest);
        self->words[i] = word ? word : "";
        self->count += word != NULL;
    }
    return !self->file->failed;
}

static bool starts_with(const line_reader *self, const char *word) {
    return strcasecmp(*self->words, word) == 0;
}

/* `form` is the word and what follows it: "height N". */
static bool expect(line_reader *self, const char *word, size_t count, const char *form) {
    return next_line(self) &&
           ((starts_with(self, word) && (count ? self->count == count : self->count > 1)) ||
            failure("the line '%s' is due here; correct the file", form));
}

static bool read_size(line_reader *self, mb_cell *size) {
    uint64_t rows = 0, cols = 0;
    if (!expect(self, "height", 2, "height N") ||
        !parse_whole("the height", self->words[1], 1, MB_MAX_SIDE, &rows) ||
        !expect(self, "width", 2, "width N") ||
        !parse_whole("the width", self->words[1], 1, MB_MAX_SIDE, &cols))
        return false;
    *size = (mb_cell){(int32_t)rows, (int32_t)cols};
    return mb_size_is_valid(size->row, size->col) ||
           failure("the map has over %d cells; give a smaller one", MB_MAX_CELLS);
}

static bool count_words(line_reader *self, mb_cell size) {
    self->patch_words += (size_t)size.row * (((size_t)size.col + 63) / 64);
    return self->patch_words <= MOST_PATCH_WORDS ||
           failure("the patches so far take over %d MiB; split the scenario",
                   MOST_PATCH_WORDS >> 17);
}

static bool read_patch(line_reader *self, scenario *result) {
    uint64_t number = 0;
    mb_cell size;
    if (!expect(self, "patch", 2, "patch N") ||
        !parse_whole("the patch's number", self->words[1], result->patch_count, result->patch_count,
                     &number) ||
        !read_size(self, &size) || !count_words(self, size) || !expect(self, "map", 1, "map"))
        return false;
    APPEND(result->patches, result->patch_count, new_map(size.row, size.col, false));
    for (int32_t row = 0; row < size.row; row++) {
        if (!next_line(self))
            return false;
        if (strlen(self->text) != (size_t)size.col ||
            self->text[strspn(self->text, ".GS@OTWgsotw")])
            return failure("row %d of patch %" PRIu64
                           " is due here, as %d of the characters . and @; correct the file",
                           row, number, size.col);
        for (int32_t col = 0; col < size.col; col++)
            mb_set_free(&result->patches[number], row, col, strchr(".GSgs", self->text[col]));
        result->has_water |= strpbrk(self->text, "Ww") != NULL;
    }
    return true;
}

static bool read_patches(line_reader *self, scenario *result) {
    uint64_t count = 0;
    if (!expect(self, "type", 2, "type patch") || !expect(self, "patches", 2, "patches N") ||
        !parse_whole("the number of patches", self->words[1], 0, MOST_COMMANDS, &count))
        return false;
    while (result->patch_count < count)
        if (!read_patch(self, result))
            return false;
    return next_line(self) && (self->count == 0 || failure("the file goes on after its %" PRIu64
                                                           " patches; correct the line 'patches'",
                                                           count));
}

/* Runs `read`, and puts the file and the line in front of its failure. */
static bool read_lines(line_reader *self, bool (*read)(line_reader *self, scenario *result),
                       scenario *result) {
    return read(self, result) ||
           (!self->file->failed &&
            failure_at(self->file, MAX(self->file->line, 1), ": %s", failure_message()));
}

static bool read_patch_file(const char *path, scenario *result) {
    source file;
    line_reader reader = {.file = &file};
    const bool is_read = source_open(&file, path) && read_lines(&reader, read_patches, result);
    close_reader(&reader);
    source_close(&file);
    return is_read;
}

/* Leaves the name of the patches' file as the map's. */
static bool read_header(line_reader *self, scenario *result) {
    mb_cell size;
    if (!read_size(self, &size) || !expect(self, "cost", 3, "cost 1 octile"))
        return false;
    if (strcmp(self->words[1], "1") != 0 || strcasecmp(self->words[2], "octile") != 0)
        return failure("only 'cost 1 octile' is read; give a scenario with those lengths");
    if (!expect(self, "patch", 0, "patch FILE"))
        return false;
    const char *name = self->text + strlen("patch");
    result->map_path = copy_text(name + strspn(name, blanks));
    result->grid = open_map(size.row, size.col, false);
    return expect(self, "commands", 1, "commands");
}

/* Where a rectangle of this size starts. */
static bool read_place(const char *const *words, const mb_grid *map, mb_cell size, mb_cell *place) {
    uint64_t x = 0, y = 0;
    if (!parse_whole("x", words[0], 0, MB_MAX_SIDE, &x) ||
        !parse_whole("y", words[1], 0, MB_MAX_SIDE, &y))
        return false;
    *place = (mb_cell){(int32_t)y, (int32_t)x};
    return (place->row + size.row <= map->rows && place->col + size.col <= map->cols) ||
           failure("%d by %d cells at x %d, y %d go off the map, which is %d wide and %d high; "
                   "correct the line",
                   size.col, size.row, place->col, place->row, map->cols, map->rows);
}

static bool read_edit(line_reader *self, scenario *result) {
    uint64_t patch = 0;
    if (!parse_whole("the patch", self->words[2], 0, MOST_COMMANDS, &patch))
        return false;
    if (patch >= result->patch_count)
        return failure("there is no patch %" PRIu64
                       " in %s; get the file that goes with the scenario",
                       patch, result->map_path);
    const mb_cell size = {result->patches[patch].rows, result->patches[patch].cols};
    scenario_edit edit = {.patch = patch};
    if (!read_place(self->words + 3, &result->grid, size, &edit.first) || !count_words(self, size))
        return false;
    APPEND(result->edits, result->edit_count, edit);
    return true;
}

static bool read_query(const line_reader *self, scenario *result) {
    scenario_query query = {.line = self->file->line, .edits_before = result->edit_count};
    const mb_cell one = {1, 1};
    if (!read_place(self->words + 2, &result->grid, one, &query.start) ||
        !read_place(self->words + 4, &result->grid, one, &query.goal) ||
        !parse_real("the length", self->words[6], -1, 2.0 * MB_MAX_CELLS, &query.stated_length))
        return false;
    query.stated_length = query.stated_length < 0 ? INFINITY : query.stated_length;
    APPEND(result->queries, result->count, query);
    return true;
}

static bool read_commands(line_reader *self, scenario *result) {
    while (next_line(self)) {
        const bool is_edit = starts_with(self, "P") && self->count == 5;
        if (self->count == 0)
            return result->count > 0 ||
                   failure("the file ends without a query; get the whole file");
        if (result->count + result->edit_count == MOST_COMMANDS)
            return failure("past the limit of %d edits and queries; split the scenario",
                           MOST_COMMANDS);
        if (!is_edit && !(starts_with(self, "Q") && self->count == 7))
            return failure(
                "a line is 'P BUCKET PATCH X Y' or 'Q BUCKET X Y X Y LENGTH'; correct it");
        if (!(is_edit ? read_edit(self, result) : read_query(self, result)))
            return false;
    }
    return false;
}

bool read_dynamic_scenario(source *file, const char *path, scenario *result) {
    line_reader reader = {.file = file};
    bool is_read = read_lines(&reader, read_header, result);
    if (is_read && *result->map_path != '/')
        result->map_path =
            format_text("%.*s%s", (int)(basename(path) - path), path, result->map_path);
    is_read = is_read && read_patch_file(result->map_path, result) &&
              read_lines(&reader, read_commands, result);
    close_reader(&reader);
    return is_read;
}
