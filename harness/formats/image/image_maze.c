#include "formats/image/image_maze.h"

#include "formats/image/cell_finder.h"
#include "formats/maze_size.h"

#include <math.h>
#include <string.h>

static bool is_netpbm(const char *start) {
    return start[0] == 'P' && start[1] >= '1' && start[1] <= '6' && start[2] &&
           strchr(" \t\r\n#", start[2]);
}

static bool starts_picture(source *file) {
    const char *start = source_peek(file, 8).text;
    return is_netpbm(start) || !strncmp(start, "\x89PNG", 4) || !strncmp(start, "\xFF\xD8\xFF", 3);
}

bool starts_image(source *file) {
    return starts_picture(file) || starts_robot_map(file);
}

static bool decode(image *picture) {
    const char *start = picture->file->next;
    if (is_netpbm(start)) {
        picture->format = (const char *[]){"PBM", "PGM", "PPM"}[(start[1] - '1') % 3];
        return decode_netpbm(picture);
    }
    picture->format = *start == '\xFF' ? "JPEG" : "PNG";
    return *start == '\xFF' ? decode_jpeg(picture) : decode_png(picture);
}

/* A mark is one spot, on or beside a free cell. */
static void place_mark(const picture_reader *reader, mark which, bool *has_end, mb_cell *end) {
    enum { WIDEST = 3 }; /* in cells */
    const pixel_box spot = reader->tones.spots[which];
    double centre[AXES];
    bool is_spot = true;
    for (axis a = DOWN; a < AXES; a++) {
        const lattice_axis *along = &reader->cells.axes[a];
        const double reach = WIDEST * along->pitch;
        if (!spot.to[a] || spot.to[a] < along->first - reach ||
            spot.from[a] > along->first + along->count * along->pitch + reach)
            return;
        centre[a] = (spot.from[a] + spot.to[a]) / 2.0;
        is_spot &= box_side(spot, a) <= reach;
    }
    const image *picture = &reader->picture;
    const uint8_t tone =
        picture->tones[(size_t)centre[DOWN] * picture->width + (size_t)centre[ACROSS]];
    maze *result = reader->result;
    *end = to_grid_cell(result, nearest_cell(&reader->cells, centre[DOWN], centre[ACROSS]));
    const bool is_in_one_cell = box_side(spot, DOWN) <= reader->cells.axes[DOWN].pitch &&
                                box_side(spot, ACROSS) <= reader->cells.axes[ACROSS].pitch;
    *has_end = is_spot && (isnan(reader->tones.darkness[tone]) || is_in_one_cell) &&
               mb_is_free(&result->grid, end->row, end->col);
    if (!*has_end)
        result->unclear_marks = which == GOAL_MARK ? "has red that is not one spot on the floor"
                                                   : "has green that is not one spot on the floor";
}

static void describe(const picture_reader *reader) {
    maze *result = reader->result;
    const lattice_axis *down = &reader->cells.axes[DOWN], *across = &reader->cells.axes[ACROSS];
    const robot_map *robot = &reader->picture.robot;
    add_reading(result, "%s%s", reader->picture.format,
                robot->name || reader->tones.is_from_ros ? " robot map" : "");
    if (robot->name)
        add_reading(result, " by %s%s", robot->name,
                    robot->mode == TRINARY ? "" : ", partly occupied as floor");
    add_reading(result, result->has_rooms ? ", thin walls, %.3g px a room%s" : ", %.3g px a cell%s",
                across->pitch, reader->rule == LIGHT_LINES ? ", light as wall" : "");
    const long top = lround(down->first - down->wall), left = lround(across->first - across->wall);
    if (top > 0 || left > 0)
        add_reading(result, ", without the margin before pixel %ld,%ld", top, left);
}

static bool read_decoded(picture_reader *reader) {
    const maze_hints *hints = reader->hints;
    const image *picture = &reader->picture;
    maze *result = reader->result;
    reader->whole = (pixel_box){{0, 0}, {(int32_t)picture->height, (int32_t)picture->width}};
    if (picture->as_costs) {
        result->grid = terrain_of(reader->whole.to[DOWN], reader->whole.to[ACROSS], picture->costs);
        add_reading(result, "%s of costs", picture->format);
        return true;
    }
    if (!read_palette(picture, hints->walls, &reader->tones) || !find_cells(reader))
        return false;
    if (reader->tones.has_third_colour)
        result->unclear_marks = "has colours that may mark its ends";
    if (!hints->start_is_given)
        place_mark(reader, START_MARK, &result->has_start, &result->start);
    if (!hints->goal_is_given)
        place_mark(reader, GOAL_MARK, &result->has_goal, &result->goal);
    describe(reader);
    return true;
}

static bool read_picture(source *file, robot_map robot, const maze_hints *hints, maze *result) {
    picture_reader reader = {
        hints,
        {file, hints->has_costs, .needs_tones = hints->walls || robot.name, .robot = robot},
        .result = result,
        .unclear = {-1, -1}};
    const bool is_read = decode(&reader.picture) && read_decoded(&reader);
    image_destroy(&reader.picture);
    mb_grid_destroy(&reader.light);
    return is_read;
}

static bool read_named_picture(robot_map robot, const maze_hints *hints, maze *result) {
    source file;
    const bool is_read =
        source_open(&file, robot.picture) &&
        (starts_picture(&file) || failure("%s is no PGM, PNG or JPEG; convert it", file.name)) &&
        read_picture(&file, robot, hints, result);
    source_close(&file);
    return is_read || failure("the image of %s: %s", robot.name, failure_message());
}

bool read_image_maze(source *file, const maze_hints *hints, maze *result) {
    const bool has_own_rule = hints->has_costs || hints->walls || hints->cell_pixels > 1;
    robot_map robot = {0};
    if (!starts_picture(file))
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
