#include "formats/maze_file.h"

#include "formats/image/image_maze.h"
#include "formats/text/readers.h"

#include <string.h>
#include <sys/param.h>

/* Files that people take for mazes. A sign is looked for at an offset, or anywhere near the start.
 */
static bool check_kind(source *file) {
    enum { ANYWHERE = -1, HEAD = 1024 };
    static const char convert[] = "convert it to PNG";
    static const struct {
        int offset;
        const char *sign, *kind, *way_out;
    } kinds[] = {
        {0, "GIF8", "a GIF picture", convert},
        {0, "II*", "a TIFF picture", convert},
        {8, "WEBP", "a WebP picture", convert},
        {4, "ftyp", "a HEIF or AVIF picture", convert},
        {0, "P7\n", "a PAM picture", convert},
        {0, "%PDF-", "a PDF document", convert},
        {ANYWHERE, "<svg", "an SVG drawing", convert},
        {0, "voxel ", "a Moving AI 3D map", "give a map of 'type octile'"},
        {ANYWHERE, "octile-corner", "a Moving AI map of 'type octile-corner'",
         "give one of 'type octile'"},
        {0, "PK\3\4", "a ZIP archive or a workbook", "unpack it, or save the cells as CSV"},
        {0, "\x1F\x8B", "a gzip file", "unpack it"},
        {0, "\x93NUMPY", "a NumPy file", "save the cells as CSV"},
        {ANYWHERE, "\"families\"", "a suite", "run it with sweep"},
    };
    const span head = source_peek(file, HEAD);
    const size_t length = MIN(head.length, HEAD);
    /* Two letters could start a title, but no text has a 0. */
    const char *kind = length < 10                                               ? NULL
                       : !memcmp(head.text, "MM\0*", 4)                          ? "a TIFF picture"
                       : !memcmp(head.text, "BM", 2) && memchr(head.text, 0, 10) ? "a BMP picture"
                                                                                 : NULL;
    const char *way_out = convert;
    for (size_t i = 0; i < COUNT_OF(kinds) && !kind; i++) {
        const char *found = memmem(head.text, length, kinds[i].sign, strlen(kinds[i].sign));
        if (found && (kinds[i].offset == ANYWHERE || found == head.text + kinds[i].offset))
            kind = kinds[i].kind, way_out = kinds[i].way_out;
    }
    return !kind || failure("%s is %s, which is not read as a maze; %s", file->name, kind, way_out);
}

static bool place_end(const char *option, mb_cell place, const char *name, const maze *found,
                      mb_cell *end) {
    const mb_cell size = user_size(found);
    if (place.row >= size.row || place.col >= size.col)
        return failure("%s %d,%d is off the maze in %s (%s), whose rows are 0 to %d and columns 0 "
                       "to %d",
                       option, place.row, place.col, name, found->reading, size.row - 1,
                       size.col - 1);
    *end = to_grid_cell(found, place);
    return true;
}

static bool take_given_ends(const char *name, const maze_hints *hints, maze *found) {
    found->is_marked = found->has_start || found->has_goal;
    if (hints->start_is_given)
        found->has_start = true, found->start_origin = END_GIVEN;
    if (hints->goal_is_given)
        found->has_goal = true, found->goal_origin = END_GIVEN;
    return (!hints->start_is_given ||
            place_end("--start", hints->start, name, found, &found->start)) &&
           (!hints->goal_is_given || place_end("--goal", hints->goal, name, found, &found->goal));
}

bool read_maze(const char *path, const maze_hints *hints, maze *result) {
    *result = (maze){.reading = ""};
    source file;
    const bool is_read =
        source_open(&file, path) &&
        (starts_image(&file) ? read_image_maze(&file, hints, result)
                             : check_kind(&file) && read_text_maze(&file, hints, result)) &&
        take_given_ends(file.name, hints, result);
    source_close(&file);
    if (!is_read)
        mb_grid_destroy(&result->grid);
    return is_read;
}
