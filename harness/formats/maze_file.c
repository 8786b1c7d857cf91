#include "formats/maze_file.h"

#include "formats/image/image_maze.h"
#include "formats/text/readers.h"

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
    const bool is_read = source_open(&file, path) &&
                         (starts_image(&file) ? read_image_maze(&file, hints, result)
                                              : read_text_maze(&file, hints, result)) &&
                         take_given_ends(file.name, hints, result);
    source_close(&file);
    if (!is_read)
        mb_grid_destroy(&result->grid);
    return is_read;
}
