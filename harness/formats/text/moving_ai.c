/* A map has the lines "type octile", "height H", "width W" and "map", and then the rows. */
#include "formats/text/moving_ai.h"

#include "text/values.h"

#include <string.h>
#include <sys/param.h>

bool starts_moving_ai_map(source *file) {
    const char *text = source_peek(file, 256).text;
    char type[16] = "", next[8] = "";
    if (strncasecmp(text, "type", 4) == 0)
        sscanf(text + 4, "%15s %7s", type, next);
    return strncasecmp(type, "octile", 6) == 0 || strcasecmp(next, "height") == 0 ||
           strcasecmp(next, "width") == 0;
}

static bool refuse_header(const source *file, const char *form) {
    return !file->failed && failure_at(file, MAX(file->line, 1),
                                       ": the line '%s' is due here; correct the file", form);
}

bool expect_line(source *file, const char *form, word_list *line) {
    const size_t length = strcspn(form, " "), least = form[length] ? 2 : 1;
    return (source_words(file, line) && line->count >= least &&
            strncasecmp(line->at[0], form, length) == 0 && !line->at[0][length]) ||
           refuse_header(file, form);
}

bool read_map_size(source *file, mb_cell *size) {
    uint64_t rows = 0, cols = 0;
    for (word_list line; !rows || !cols;) {
        const char *key = source_words(file, &line) && line.count == 2 ? line.at[0] : "";
        const bool is_height = !rows && strcasecmp(key, "height") == 0;
        if (!is_height && (cols || strcasecmp(key, "width") != 0))
            return refuse_header(file, rows ? "width N" : "height N");
        if (!parse_whole(key, line.at[1], 1, UINT32_MAX, is_height ? &rows : &cols) ||
            !check_maze_size("this size", rows, cols))
            return refuse_line(file, file->line, failure_message());
    }
    *size = (mb_cell){(int32_t)rows, (int32_t)cols};
    return true;
}

bool read_map_rows(source *file, const char *walls, mb_grid *map, bool *has_water) {
    const size_t cols = (size_t)map->cols;
    bool is_plain = true; /* so that --wall has nothing to match */
    word_list line;
    if (!expect_line(file, "map", &line))
        return false;
    for (size_t row = 0; row < (size_t)map->rows; row++) {
        if (!source_words(file, &line))
            return false;
        if (line.count != 1 || strlen(line.at[0]) != cols)
            return failure_at(
                file, file->line,
                ": row %zu of %d is due here, with %zu cells and no blanks among them; get the "
                "whole file, or correct the header",
                row + 1, map->rows, cols);
        const char *cells = line.at[0];
        const size_t known = walls ? cols : strspn(cells, ".GSEgs@OTWotw");
        if (known < cols)
            return failure_at(file, file->line,
                              ", column %zu: this is none of . G S @ O T W; if it is a weighted "
                              "map from Moving AI, "
                              "whose letters have no fixed costs, write the rows alone with a cost "
                              "for each letter, and give --costs",
                              known + 1);
        is_plain &= !walls || strspn(cells, ".") == cols;
        for (const char *wall = walls ? walls : "@OTWotw"; *wall; wall++)
            if (memchr(cells, *wall, cols)) {
                pack_bytes(cells, cols, (unsigned char)*wall, row_bits(map, row));
                *has_water |= *wall == 'W' || *wall == 'w';
            }
    }
    invert_map(map);
    return is_plain || count_walls(map) ||
           failure("%s has none of the walls in --wall '%s'; spell them as the file does",
                   file->name, walls);
}

bool read_moving_ai_map(source *file, const maze_hints *hints, maze *result) {
    word_list line;
    mb_cell size;
    if (!expect_line(file, "type octile", &line) || !read_map_size(file, &size))
        return false;
    result->grid = new_map(size.row, size.col, false);
    result->is_moving_ai = true;
    add_reading(result, "Moving AI map");
    return read_map_rows(file, hints->walls, &result->grid, &result->has_water) &&
           source_words(file, &line) &&
           (!line.count ||
            failure_at(file, file->line, ": the map goes on after %d rows; correct its header",
                       size.row));
}
