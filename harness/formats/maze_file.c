#include "formats/maze_file.h"

#include "formats/image/image_maze.h"
#include "formats/text/readers.h"

#include <ctype.h>
#include <fnmatch.h>

/* Names the kinds of file that people take for mazes. The patterns are the shell's, and match the
 * first bytes, with ~ in place of a 0 or any byte past ASCII. */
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
        {"version [12]*.map[ \t]*", "a Moving AI scenario", "give its map, or run it with sweep"},
        {"PK\3\4*", "a ZIP archive or a workbook", "unpack it, or save the cells as CSV"},
        {"?NUMPY*", "a NumPy file", "save the cells as CSV"},
        {"*\"families\"*", "a suite", "run it with sweep"},
    };
    char head[8192] = "";
    const span bytes = source_peek(file, sizeof head);
    for (size_t i = 0; i < bytes.length && i + 1 < sizeof head; i++)
        head[i] = (char)(bytes.text[i] && isascii(bytes.text[i]) ? bytes.text[i] : '~');
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (fnmatch(kinds[i].pattern, head, 0) == 0)
            return failure("%s is %s, which is not read as a maze; %s", file->name, kinds[i].kind,
                           kinds[i].way_out);
    return true;
}

static bool take_given_end(const char *name, const maze_hints *hints, maze_end which, maze *found) {
    const mb_cell place = which == MAZE_START ? hints->start : hints->goal, size = user_size(found);
    if (!end_is_given(hints, which))
        return true;
    if (place.row >= size.row || place.col >= size.col)
        return failure("--%s %d,%d is off the maze in %s (%s), whose rows are 0 to %d and columns "
                       "0 to %d",
                       end_name(which), place.row, place.col, name, found->reading, size.row - 1,
                       size.col - 1);
    set_end(found, which, to_grid_cell(found, place), END_GIVEN);
    return true;
}

bool read_maze(const char *path, const maze_hints *hints, maze *result) {
    *result = (maze){.reading = ""};
    source file;
    const bool is_read =
        source_open(&file, path) &&
        (starts_image(&file) ? read_image_maze(&file, hints, result)
                             : check_kind(&file) && read_text_maze(&file, hints, result)) &&
        take_given_end(file.name, hints, MAZE_START, result) &&
        take_given_end(file.name, hints, MAZE_GOAL, result);
    source_close(&file);
    if (!is_read)
        mb_grid_destroy(&result->grid);
    return is_read;
}
