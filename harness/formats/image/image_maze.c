#include "formats/image/image_maze.h"

#include "formats/image/cell_finder.h"

#include <string.h>

typedef bool decoder(image *picture);

/* NULL if the file is no picture. */
static decoder *decoder_for(source *file) {
    const char *start = source_peek(file, 8).text;
    if (start[0] == 'P' && start[1] >= '1' && start[1] <= '6' && start[2] &&
        strchr(" \t\r\n#", start[2]))
        return decode_netpbm;
    if (strncmp(start, "\x89PNG", 4) == 0)
        return decode_png;
    return strncmp(start, "\xFF\xD8\xFF", 3) == 0 ? decode_jpeg : NULL;
}

bool starts_image(source *file) {
    return decoder_for(file) || starts_robot_map(file);
}

static bool take_costs(const image *picture, maze *result) {
    result->grid = terrain_of((int32_t)picture->height, (int32_t)picture->width, picture->costs);
    add_reading(result, "%s of costs", picture->format);
    return true;
}

static bool read_picture(source *file, robot_map robot, const maze_hints *hints, maze *result) {
    decoder *decode = decoder_for(file);
    if (!decode)
        return failure("%s is no PGM, PNG or JPEG; convert it", file->name);
    image picture = {file, hints->has_costs, .needs_tones = hints->walls || robot.name,
                     .robot = robot};
    const bool is_read =
        decode(&picture) &&
        (hints->has_costs ? take_costs(&picture, result) : find_maze(&picture, hints, result));
    image_destroy(&picture);
    return is_read;
}

static bool read_named_picture(robot_map robot, const maze_hints *hints, maze *result) {
    source file;
    const bool is_read =
        source_open(&file, robot.picture) && read_picture(&file, robot, hints, result);
    source_close(&file);
    return is_read || failure("the image of %s: %s", robot.name, failure_message());
}

bool read_image_maze(source *file, const maze_hints *hints, maze *result) {
    const bool has_own_rule = hints->has_costs || hints->walls || hints->cell_pixels > 1;
    robot_map robot = {0};
    if (!decoder_for(file))
        return has_own_rule
                   ? failure("%s is a robot map, which says what is wall; leave out "
                             "--costs, --wall and --cell, or give its picture instead",
                             file->name)
                   : read_robot_map(file, &robot) && read_named_picture(robot, hints, result);
    if (hints->has_costs && (hints->walls || hints->cell_pixels > 1))
        return failure("--costs reads a cell from each pixel of %s, with 0 for a wall; leave out "
                       "--wall and --cell",
                       file->name);
    return (has_own_rule || file->stream == stdin || find_robot_map(file->name, &robot)) &&
           read_picture(file, robot, hints, result);
}
