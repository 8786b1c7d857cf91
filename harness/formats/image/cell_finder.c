/* A picture is read in the first of these ways that accounts for all of it: a pixel a cell, rooms
 * between thin walls, or blocks. Each is checked cell by cell, so that a wrong guess fails, and
 * then for tones that could be wall or floor. */
#include "formats/image/cell_finder.h"

#include "formats/evidence.h"
#include "formats/image/lattice_fit.h"
#include "formats/image/palette.h"

#include <math.h>

typedef struct {
    const maze_hints *hints;
    const image *picture;
    maze *result;
    palette tones;
    wall_rule rule;  /* the one that is being tried */
    mb_grid light;   /* the pixels that are no wall under it */
    lattice cells;   /* the result's */
    mb_cell unclear; /* the last pixel at which a lattice failed, or -1,-1 */
} picture_reader;

static void apply_rule(picture_reader *reader, wall_rule rule) {
    mb_grid_destroy(&reader->light);
    reader->light = find_floor(&reader->tones, reader->rule = rule);
}

static lattice square_blocks(pixel_box area, int32_t side) {
    lattice blocks = {0};
    for (axis a = DOWN; a < AXES; a++)
        blocks.axes[a] = (lattice_axis){area.from[a], side, 0, box_side(area, a) / side};
    return blocks;
}

static void take_pixels(picture_reader *reader) {
    reader->cells = square_blocks(box_of(&reader->light), 1);
    mb_grid_destroy(&reader->result->grid);
    reader->result->grid = reader->light;
    reader->light = (mb_grid){0};
}

/* Leaves out blank floor round an outer wall. Between two open corners that floor may be corridors,
 * unless it goes all the way round. A wall with more gaps than a way in and a way out may itself be
 * the corridors of a maze whose walls are light. */
static void drop_margin(picture_reader *reader) {
    mb_grid *all = &reader->result->grid;
    const int open_corners = mb_is_free(all, 0, 0) + mb_is_free(all, all->rows - 1, all->cols - 1);
    pixel_box wall;
    if (!open_corners || (open_corners == 2 && !is_ringed_by_floor(all, 0)) ||
        !find_outer_wall(all, &wall))
        return;
    mb_grid inner = cut_map(all, (mb_cell){wall.from[DOWN], wall.from[ACROSS]},
                            (mb_cell){wall.to[DOWN] - 1, wall.to[ACROSS] - 1});
    const bool is_margin = count_walls(all) == count_walls(&inner) &&
                           (count_border(&inner).doors <= 2 || reader->hints->walls);
    mb_grid_destroy(is_margin ? all : &inner);
    if (!is_margin)
        return;
    *all = inner;
    for (axis a = DOWN; a < AXES; a++) {
        reader->cells.axes[a].first += wall.from[a] * reader->cells.axes[a].pitch;
        reader->cells.axes[a].count = box_side(wall, a);
    }
}

static bool try_blocks(picture_reader *reader, pixel_box area) {
    const int32_t side = reader->hints->cell_pixels;
    lattice *blocks = &reader->cells;
    mb_grid *cells = &reader->result->grid;
    *blocks = square_blocks(area, side ? side : 1);
    const bool fits = side ? box_side(area, DOWN) % side == 0 && box_side(area, ACROSS) % side == 0
                           : fit_blocks(&reader->light, area, blocks);
    if (!fits || !read_blocks(&reader->light, blocks, cells, &reader->unclear))
        return false;
    /* Lines may be ruled between the blocks, but if they are most of the ink they are walls. */
    const double ink =
        (double)count_walls(cells) * blocks->axes[DOWN].pitch * blocks->axes[ACROSS].pitch;
    return (side || has_fine_detail(cells)) && 2 * ink >= (double)count_walls(&reader->light);
}

/* Walls as thick as the rooms are wide are blocks; resizing may move each edge by half a pixel.
 * Thicker ones may be the rooms of a maze whose walls have the other tone. */
static bool are_blocks(const picture_reader *reader, const lattice_axis *rooms) {
    const double slack = reader->tones.has_doubts ? fmin(1.8, rooms->pitch / 5) : 0.75;
    return fabs(2 * rooms->wall - rooms->pitch) <= fmax(slack, rooms->pitch / 10) ||
           (!reader->hints->walls && 2 * rooms->wall > rooms->pitch);
}

/* An outer wall as thick as a room may be a row of shaded rooms, if pale tones count as wall. */
static bool hides_rooms(const lattice *rooms, pixel_box wall) {
    const lattice_axis *down = &rooms->axes[DOWN], *across = &rooms->axes[ACROSS];
    return box_side(wall, DOWN) - down->wall > (down->count + 0.75) * down->pitch ||
           box_side(wall, ACROSS) - across->wall > (across->count + 0.75) * across->pitch;
}

/* `stray` is the share of the picture's edges that may be off the lattice. */
static bool take_rooms(picture_reader *reader, pixel_box wall, double stray) {
    const mb_grid *light = &reader->light;
    lattice *rooms = &reader->cells;
    mb_grid *cells = &reader->result->grid;
    return fit_rooms(light, wall, reader->hints->cell_pixels, stray, rooms) &&
           (reader->rule == DARKER_HALF || !reader->tones.has_doubts ||
            !hides_rooms(rooms, wall)) &&
           !are_blocks(reader, &rooms->axes[ACROSS]) && dark_share(light, rooms) <= 0.05 &&
           read_rooms(light, rooms, cells, &reader->unclear) && is_maze_of_rooms(cells) &&
           !has_closed_gap(light, rooms, 0.25, cells);
}

/* The second try allows for rounded line ends and for figures in the rooms. */
static bool try_rooms(picture_reader *reader, wall_rule rule) {
    apply_rule(reader, rule);
    pixel_box wall;
    reader->result->has_rooms = find_outer_wall(&reader->light, &wall) &&
                                (take_rooms(reader, wall, 0.02) || take_rooms(reader, wall, 0.3));
    if (!reader->result->has_rooms)
        apply_rule(reader, DARKER_HALF);
    return reader->result->has_rooms;
}

static bool is_mostly_dark(const picture_reader *reader) {
    return 5 * count_walls(&reader->light) > 3 * cell_count(&reader->light);
}

static bool try_every_way(picture_reader *reader) {
    const maze_hints *hints = reader->hints;
    /* Thin light lines come first, since they would pass for passages a pixel wide. */
    if (!hints->walls && is_mostly_dark(reader) && try_rooms(reader, LIGHT_LINES))
        return true;
    pixel_box wall;
    /* Where --wall names only the darkest tone of blurred lines, dots are left of them, which
     * would pass for a maze of one pixel a cell. */
    const bool has_blends = hints->walls && reader->tones.has_doubts;
    if (!hints->cell_pixels && !has_blends && has_fine_detail(&reader->light))
        take_pixels(reader);
    else if (try_rooms(reader, DARK_LINES) || (has_blends && try_rooms(reader, DARKER_HALF)))
        return true;
    else if (!try_blocks(reader, box_of(&reader->light)) &&
             !(find_outer_wall(&reader->light, &wall) && try_blocks(reader, wall)))
        return false;
    drop_margin(reader);
    return true;
}

/* Whether a wall in a third colour runs round the maze that was read, well clear of it. What was
 * taken for walls may then be a route that is drawn through the true maze. */
static bool is_inside_other_wall(const picture_reader *reader) {
    if (!reader->tones.has_third_colour)
        return false;
    const lattice_axis *down = &reader->cells.axes[DOWN];
    mb_grid others = find_sure(&reader->tones, true);
    pixel_box wall;
    const bool is_inside = find_outer_wall(&others, &wall) &&
                           wall.from[DOWN] < down->first - down->wall - down->pitch / 4;
    mb_grid_destroy(&others);
    return is_inside;
}

static bool check_tones(const picture_reader *reader) {
    if (!reader->tones.has_doubts)
        return true;
    const maze *result = reader->result;
    mb_grid sure = find_sure(&reader->tones, false);
    const bool fills_cells = dark_share(&sure, &reader->cells) > 0;
    /* A tone that fills a cell is shading, which --wall has left out of the walls. Only if the
     * lines are under two pixels wide can blurring have made one of them as pale as that. */
    const bool is_shading = fills_cells && reader->hints->walls &&
                            (!result->has_rooms || lround(reader->cells.axes[ACROSS].wall) >= 2);
    const bool is_sure =
        is_shading || (result->has_rooms ? !has_closed_gap(&sure, &reader->cells, 0, &result->grid)
                                         : !fills_cells);
    mb_grid_destroy(&sure);
    return (is_sure && !is_inside_other_wall(reader)) ||
           failure(
               "%s has more than two tones or colours, and does not say which are walls; give %s",
               reader->picture->file->name, colour_advice(&reader->tones));
}

static bool refuse_picture(const picture_reader *reader) {
    const mb_cell unclear = reader->unclear;
    const bool may_need_tones = reader->tones.has_doubts || is_mostly_dark(reader);
    const char *cause =
        unclear.row < 0 ? "it shows no maze on evenly spaced rows and columns"
                        : format_text("what is drawn near pixel %d,%d is neither wall nor floor",
                                      unclear.row, unclear.col);
    return failure("found no grid in %s: %s; %s, or give --cell 1 with --start and --goal to solve "
                   "it pixel by pixel, margin and all%s%s",
                   reader->picture->file->name, cause,
                   reader->hints->cell_pixels
                       ? "leave out --cell if that is not the side of its blocks or rooms"
                       : "give --cell PIXELS if it is made of square blocks",
                   may_need_tones ? ", or " : "",
                   may_need_tones ? colour_advice(&reader->tones) : "");
}

static bool find_cells(picture_reader *reader) {
    const maze_hints *hints = reader->hints;
    maze *result = reader->result;
    const bool is_robot_map = reader->picture->robot.name || reader->tones.is_from_ros;
    const bool is_in_cells = is_robot_map || reader->picture->is_generated;
    apply_rule(reader, DARKER_HALF);
    if (hints->cell_pixels ? hints->cell_pixels == 1 : is_in_cells) {
        if (is_robot_map || !(is_in_cells || has_fine_detail(&reader->light)))
            result->corner_doubt = "is read pixel by pixel, so its corners may be margin";
        take_pixels(reader);
    } else if (!try_every_way(reader)) {
        return refuse_picture(reader);
    }
    if (!check_tones(reader))
        return false;
    if (is_in_cells || !is_ringed_by_floor(&result->grid, 2))
        return true;
    result->corner_doubt = "has floor all round it, which may be margin";
    return hints->walls || hints->cell_pixels == 1 || !may_be_inverted(result) ||
           failure("%s is light all round, which could be its outer wall or floor; give %s",
                   reader->picture->file->name, colour_advice(&reader->tones));
}

/* A mark is one spot, on or beside a free cell. */
static void place_mark(const picture_reader *reader, maze_end which) {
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
    const image *picture = reader->picture;
    const uint8_t tone =
        picture->tones[(size_t)centre[DOWN] * picture->width + (size_t)centre[ACROSS]];
    maze *result = reader->result;
    const mb_cell end =
        to_grid_cell(result, nearest_cell(&reader->cells, centre[DOWN], centre[ACROSS]));
    const bool is_in_one_cell = box_side(spot, DOWN) <= reader->cells.axes[DOWN].pitch &&
                                box_side(spot, ACROSS) <= reader->cells.axes[ACROSS].pitch;
    if (is_spot && (isnan(reader->tones.darkness[tone]) || is_in_one_cell) &&
        mb_is_free(&result->grid, end.row, end.col))
        set_end(result, which, end, END_MARKED);
    else
        result->corner_doubt = format_text("has %s that is not one spot on the floor",
                                           which == MAZE_START ? "green" : "red");
}

static void describe(const picture_reader *reader) {
    maze *result = reader->result;
    const lattice_axis *down = &reader->cells.axes[DOWN], *across = &reader->cells.axes[ACROSS];
    const robot_map *robot = &reader->picture->robot;
    add_reading(result, "%s%s", reader->picture->format,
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

bool find_maze(const image *picture, const maze_hints *hints, maze *result) {
    picture_reader reader = {hints, picture, result, .unclear = {-1, -1}};
    const bool is_found = read_palette(picture, hints->walls, &reader.tones) && find_cells(&reader);
    mb_grid_destroy(&reader.light);
    if (!is_found)
        return false;
    if (reader.tones.has_third_colour)
        result->corner_doubt = "has colours that may mark its ends";
    for (maze_end which = MAZE_START; which < MAZE_ENDS; which++)
        if (!end_is_given(hints, which))
            place_mark(&reader, which);
    describe(&reader);
    return true;
}
