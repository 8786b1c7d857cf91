/* A picture is read in the first of these ways that accounts for all of it: a pixel a cell, rooms
 * between thin walls, or blocks. Each is checked cell by cell, so that a wrong guess fails, and
 * then for tones that could be wall or floor. */
#include "formats/image/cell_finder.h"

#include "formats/evidence.h"
#include "formats/image/lattice_fit.h"
#include "formats/map.h"
#include "system/memory.h"

#include <math.h>
#include <string.h>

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

static bool take_pixels(picture_reader *reader) {
    reader->cells = square_blocks(reader->whole, 1);
    reader->result->grid = reader->light;
    reader->light = (mb_grid){0};
    return true;
}

/* Leaves out blank floor round an outer wall. Between two open corners it may be corridors, unless
 * it goes all the way round. A wall with more gaps than a way in and a way out may itself be the
 * corridors of a maze whose walls are light. */
static bool drop_margin(picture_reader *reader) {
    mb_grid *all = &reader->result->grid;
    const int open_corners = mb_is_free(all, 0, 0) + mb_is_free(all, all->rows - 1, all->cols - 1);
    pixel_box wall;
    if (!open_corners || (open_corners == 2 && !is_ringed_by_floor(all, 0)) ||
        !find_outer_wall(all, &wall))
        return true;
    maze inner;
    const lattice inside = square_blocks(wall, 1);
    read_blocks(all, &inside, wall, &inner, &reader->unclear);
    const bool is_margin = count_walls(all) == count_walls(&inner.grid) &&
                           (count_border(&inner.grid).doors <= 2 || reader->hints->walls);
    mb_grid_destroy(is_margin ? all : &inner.grid);
    if (!is_margin)
        return true;
    *all = inner.grid;
    for (axis a = DOWN; a < AXES; a++) {
        reader->cells.axes[a].first += wall.from[a] * reader->cells.axes[a].pitch;
        reader->cells.axes[a].count = inside.axes[a].count;
    }
    return true;
}

static bool keep_if(picture_reader *reader, lattice cells, bool is_maze) {
    reader->cells = cells;
    if (!is_maze)
        mb_grid_destroy(&reader->result->grid);
    return is_maze;
}

static bool try_blocks(picture_reader *reader, pixel_box area) {
    const int32_t side = reader->hints->cell_pixels;
    lattice blocks = square_blocks(area, side ? side : 1);
    if (side ? box_side(area, DOWN) % side || box_side(area, ACROSS) % side
             : !fit_blocks(&reader->light, area, &blocks))
        return false;
    if (!read_blocks(&reader->light, &blocks, area, reader->result, &reader->unclear))
        return false;
    /* Lines between the blocks may be ruled on them, but if they are most of the ink they are
     * walls. */
    const mb_grid *cells = &reader->result->grid;
    const double ink =
        (double)count_walls(cells) * blocks.axes[DOWN].pitch * blocks.axes[ACROSS].pitch;
    return keep_if(reader, blocks,
                   (side || has_fine_detail(cells)) &&
                       2 * ink >= (double)count_walls(&reader->light)) &&
           drop_margin(reader);
}

/* Walls as thick as the rooms are wide are blocks; resizing may move each edge by half a pixel.
 * Thicker ones may be the rooms of a maze whose walls have the other tone. */
static bool are_blocks(const picture_reader *reader, const lattice_axis *rooms) {
    const double slack = reader->tones.has_doubts ? fmin(1.8, rooms->pitch / 5) : 0.75;
    return fabs(2 * rooms->wall - rooms->pitch) <= fmax(slack, rooms->pitch / 10) ||
           (!reader->hints->walls && 2 * rooms->wall > rooms->pitch);
}

static bool take_rooms(picture_reader *reader, lattice rooms) {
    const mb_grid *light = &reader->light, *cells = &reader->result->grid;
    return dark_share(light, &rooms) <= 0.05 &&
           read_rooms(light, &rooms, reader->result, &reader->unclear) &&
           keep_if(reader, rooms,
                   is_maze_of_rooms(cells) && !has_closed_gap(light, &rooms, 0.25, cells));
}

static bool try_rooms(picture_reader *reader, wall_rule rule) {
    /* The second allows for rounded line ends and for figures in the rooms. */
    static const double stray_edges[] = {0.02, 0.3};
    apply_rule(reader, rule);
    pixel_box wall;
    lattice rooms = {0};
    if (find_outer_wall(&reader->light, &wall))
        for (size_t i = 0; i < COUNT_OF(stray_edges); i++)
            if (fit_rooms(&reader->light, wall, reader->hints->cell_pixels, stray_edges[i],
                          &rooms) &&
                !are_blocks(reader, &rooms.axes[ACROSS]) && take_rooms(reader, rooms))
                return reader->result->has_rooms = true;
    apply_rule(reader, DARKER_HALF);
    return false;
}

static bool is_mostly_dark(const picture_reader *reader) {
    return 5 * count_walls(&reader->light) > 3 * cell_count(&reader->light);
}

static bool try_every_way(picture_reader *reader) {
    const maze_hints *hints = reader->hints;
    /* Thin light lines on a dark ground would pass for passages a pixel wide, so they come first.
     */
    if (!hints->walls && is_mostly_dark(reader) && try_rooms(reader, LIGHT_LINES))
        return true;
    if (!hints->cell_pixels && has_fine_detail(&reader->light))
        return take_pixels(reader) && drop_margin(reader);
    pixel_box wall;
    return try_rooms(reader, DARK_LINES) || try_blocks(reader, reader->whole) ||
           (find_outer_wall(&reader->light, &wall) && try_blocks(reader, wall));
}

static const char *tone_advice(const picture_reader *reader) {
    const bool may_be_costs = !reader->tones.has_third_colour && reader->picture.tones &&
                              strcmp(reader->picture.format, "JPEG") != 0;
    return join_text(colour_advice(&reader->tones),
                     may_be_costs ? ", or --costs if its greys are costs" : "");
}

static bool check_tones(const picture_reader *reader) {
    if (!reader->tones.has_doubts)
        return true;
    const maze *result = reader->result;
    mb_grid sure = find_sure(&reader->tones);
    const bool is_sure = result->has_rooms
                             ? !has_closed_gap(&sure, &reader->cells, 0, &result->grid)
                             : dark_share(&sure, &reader->cells) == 0;
    mb_grid_destroy(&sure);
    return is_sure ||
           failure(
               "%s has more than two tones or colours, and does not say which are walls; give %s",
               reader->picture.file->name, tone_advice(reader));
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
                   reader->picture.file->name, cause,
                   reader->hints->cell_pixels
                       ? "leave out --cell if that is not the side of its blocks or rooms"
                       : "give --cell PIXELS if it is made of square blocks",
                   may_need_tones ? ", or " : "", may_need_tones ? tone_advice(reader) : "");
}

bool find_cells(picture_reader *reader) {
    const maze_hints *hints = reader->hints;
    maze *result = reader->result;
    const bool is_robot_map = reader->picture.robot.name || reader->tones.is_from_ros;
    const bool is_in_cells = is_robot_map || reader->picture.is_generated;
    apply_rule(reader, DARKER_HALF);
    if (hints->cell_pixels ? hints->cell_pixels == 1 : is_in_cells) {
        if (is_robot_map || !(is_in_cells || has_fine_detail(&reader->light)))
            result->unclear_marks = "is read pixel by pixel, so its corners may be margin";
        take_pixels(reader);
    } else if (!try_every_way(reader)) {
        return refuse_picture(reader);
    }
    if (!check_tones(reader))
        return false;
    if (is_in_cells || !is_ringed_by_floor(&result->grid, 2))
        return true;
    result->unclear_marks = "has floor all round it, which may be margin";
    return hints->walls || hints->cell_pixels == 1 || !may_be_inverted(result) ||
           failure("%s is light all round, which could be its outer wall or floor; give %s",
                   reader->picture.file->name, colour_advice(&reader->tones));
}
