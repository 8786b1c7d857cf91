/* Moving AI maps: "type octile", "height H", "width W", "map", then the rows. */
#include "formats/text/readers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* What follows `keyword` and its blanks, or NULL if the text starts otherwise. */
static const char *after(const char *text, const char *keyword) {
    text += strspn(text, " \t");
    if (strncasecmp(text, keyword, strlen(keyword)) != 0)
        return NULL;
    text += strlen(keyword);
    return text + strspn(text, " \t");
}

bool starts_map(source *file) {
    const char *text = source_peek(file, 256).text;
    const char *type = after(text, "type"), *voxels = after(text, "voxel ");
    if (!type)
        return voxels && *voxels >= '1' && *voxels <= '9';
    const char *next = type + strcspn(type, "\r\n");
    next += strspn(next, "\r\n");
    return after(type, "octile") || after(next, "height") || after(next, "width");
}

static bool read_side(const char *text, const char *keyword, uint64_t *side) {
    const char *number = after(text, keyword);
    if (!number || *side || *number < '1' || *number > '9')
        return false;
    char *end;
    *side = strtoull(number, &end, 10);
    return !*after(end, "");
}

static bool read_header(source *file, uint64_t *height, uint64_t *width) {
    span line;
    for (bool is_first = true; source_line(file, &line); is_first = false) {
        const char *type = after(line.text, "type");
        if (is_first && (!type || after(type, "octile-corner")))
            return failure("%s is a Moving AI %s, which is not read; give a map of 'type octile'",
                           file->name, type ? "map of 'type octile-corner'" : "3D voxel map");
        const char *rest = after(line.text, "map");
        if (rest && !*rest && *height && *width)
            return size_is_allowed(*height, *width) || refuse_size(file->name);
        if (file->line > MB_MAX_SIDE)
            break;
        if (!is_first && *after(line.text, "") && !read_side(line.text, "height", height) &&
            !read_side(line.text, "width", width))
            break;
    }
    return !file->failed &&
           failure_at(file, file->line, ": %s",
                      "a Moving AI map starts with the lines 'type octile', 'height ROWS', 'width "
                      "COLUMNS' and 'map'");
}

bool read_map_maze(text_grid *page, maze *result) {
    uint64_t height = 0, width = 0;
    if (!read_header(page->file, &height, &width))
        return false;
    page->is_map = true;
    page->separator = PACKED;
    for (span line; source_line(page->file, &line);) {
        if (!text_grid_add(page, line))
            return false;
        const size_t cells = page->rows[page->row_count - 1].filled;
        if (cells && cells != width)
            return failure_at(page->file, page->file->line,
                              ": this row has %zu cells, but the header says %" PRIu64
                              "; correct one of them",
                              cells, width);
    }
    if (page->file->failed)
        return false;
    if (page->filled_rows != height)
        return failure_at(page->file, page->file->line,
                          ": the map ends after %zu rows, but its header says %" PRIu64
                          "; get the whole file, or correct the header",
                          page->filled_rows, height);
    result->is_moving_ai = true;
    result->has_water = meaning_of(page, 'W') == MEANS_WALL;
    add_reading(result, "Moving AI map");
    size_t kept = 0; /* blank lines mean nothing, since the header gives the size */
    for (size_t i = 0; i < page->row_count; i++)
        if (page->rows[i].filled)
            page->rows[kept++] = page->rows[i];
    page->row_count = kept;
    return lay_out(page, result);
}
