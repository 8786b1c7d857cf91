#include "formats/maze_file.h"

#include "formats/image/image_maze.h"
#include "formats/text/readers.h"

#include <ctype.h>
#include <fnmatch.h>

/* Files that people take for mazes, by a pattern for their first bytes in which ~ is 0 or any byte
 * past ASCII. */
static bool check_kind(source *file) {
    static const char convert[] = "convert it to PNG", octile[] = "give a map of 'type octile'";
    static const struct {
        const char *pattern, *kind, *way_out;
    } kinds[] = {
        {"GIF8[79]a*", "a GIF picture", convert},
        {"BM????~~*", "a BMP picture", convert},
        {"[IM][IM][*~][*~]*~*", "a TIFF picture", convert},
        {"RIFF????WEBP*", "a WebP picture", convert},
        {"~~??ftyp*", "a HEIF or AVIF picture", convert},
        {"P7[ \n]*", "a PAM picture", convert},
        {"%PDF-*", "a PDF document", convert},
        {"*<svg*", "an SVG drawing", convert},
        {"voxel [1-9]*", "a Moving AI 3D map", octile},
        {"type octile-corner*", "a Moving AI map of 'type octile-corner'", octile},
        {"PK\3\4*", "a ZIP archive or a workbook", "unpack it, or save the cells as CSV"},
        {"?NUMPY*", "a NumPy file", "save the cells as CSV"},
        {"*\"families\"*", "a suite", "run it with sweep"},
    };
    char head[1024] = "";
    const span bytes = source_peek(file, sizeof head);
    for (size_t i = 0; i < bytes.length && i + 1 < sizeof head; i++)
        head[i] = (char)(bytes.text[i] && isascii(bytes.text[i]) ? bytes.text[i] : '~');
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (fnmatch(kinds[i].pattern, head, 0) == 0)
            return failure("%s is %s, which is not read as a maze; %s", file->name, kinds[i].kind,
                           kinds[i].way_out);
    return true;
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
