/* Moving AI maps: "type octile", "height H", "width W", "map", then the rows. */
#include "formats/text/readers.h"

#include <stdlib.h>
#include <string.h>

bool starts_map(source *file) {
    const char *text = source_peek(file, 256).text;
    char type[16] = "", next[8] = "";
    if (strncasecmp(text, "type", 4) == 0)
        sscanf(text + 4, "%15s %7s", type, next);
    return strncasecmp(type, "octile", 6) == 0 || strcasecmp(next, "height") == 0 ||
           strcasecmp(next, "width") == 0;
}

static bool read_header(source *file, size_t *height, size_t *width) {
    for (span line; source_line(file, &line) && file->line < MB_MAX_SIDE;) {
        char key[8] = "", value[16] = "", *end;
        sscanf(line.text, "%7s %15s", key, value);
        size_t *side = strcasecmp(key, "height") == 0  ? height
                       : strcasecmp(key, "width") == 0 ? width
                                                       : NULL;
        if (strcasecmp(key, "map") == 0 && *height && *width)
            return check_maze_size(file->name, *height, *width);
        if (side)
            *side = strtoull(value, &end, 10);
        if (side ? *end : *key && strcasecmp(key, "type") != 0)
            break;
    }
    return !file->failed &&
           failure_at(file, file->line, ": %s",
                      "a Moving AI map starts with the lines 'type octile', 'height ROWS', 'width "
                      "COLUMNS' and 'map'");
}

bool read_map_maze(text_grid *page, maze *result) {
    size_t height = 0, width = 0, rows = 0;
    if (!read_header(page->file, &height, &width))
        return false;
    page->is_map = true;
    page->separator = PACKED;
    for (span line; source_line(page->file, &line);) {
        if (!add_symbols(page, line))
            return false;
        const size_t cells = last_row(page)->filled;
        rows += cells > 0;
        if (cells && cells != width)
            return failure_at(
                page->file, page->file->line,
                ": this row has %zu cells, but the header says %zu; correct one of them", cells,
                width);
        if (!cells && page->file->line < 3 * (size_t)MB_MAX_SIDE) /* the header gives the size */
            drop_rows(page, rows);
    }
    result->is_moving_ai = true;
    add_reading(result, "Moving AI map");
    return !page->file->failed &&
           (rows == height
                ? lay_out(page, result)
                : failure_at(page->file, page->file->line,
                             ": the map ends after %zu rows, but its header says %zu; get "
                             "the whole file, or correct the header",
                             rows, height));
}
