/* A picture is read in the first of these ways that accounts for all of it: a pixel a cell, rooms
 * between thin walls, or blocks. Each is checked cell by cell, so that a wrong guess fails.
 * A try_ function looks for a lattice, and a take_ function reads the cells of a given one. */
#include "formats/image/cell_finder.h"

#include "formats/image/lattice_fit.h"
#include "formats/image/pixel_maze.h"
#include "formats/image/plausibility.h"
#include "formats/map.h"
#include "system/memory.h"

#include <math.h>
#include <string.h>

enum { SMALL_PICTURE = 32 }; /* too few pixels a side for a drawing */

static void apply_rule(picture_reader *reader, wall_rule rule) {
    mb_grid *light = &reader->light;
    if (reader->picture.tones) {
        mb_grid_destroy(light);
        find_light_pixels(&reader->tones, rule, light);
    } else if (has_light_walls(rule) != has_light_walls(reader->rule)) {
        for (size_t row = 1; row <= (size_t)light->rows; row++) {
            uint64_t *const end = light->bits + row * light->stride;
            for (uint64_t *word = end - light->stride; word < end; word++)
                *word = ~*word;
            end[-1] &= UINT64_MAX >> (-light->cols & 63);
        }
    }
    reader->rule = rule;
}

static bool is_small(const picture_reader *reader) {
    return reader->picture.width <= SMALL_PICTURE && reader->picture.height <= SMALL_PICTURE;
}

static lattice square_blocks(pixel_box area, int32_t side) {
    lattice blocks = {0};
    for (axis a = DOWN; a < AXES; a++)
        blocks.axes[a] = (lattice_axis){area.from[a], side, 0, box_side(area, a) / side};
    return blocks;
}

/* Leaves out the cells outside an outer wall. Between two open corners they may be corridors,
 * unless they go all the way round. */
static bool drop_margin(picture_reader *reader) {
    mb_grid all = reader->result->grid;
    pixel_box wall;
    if (!find_outer_wall(&all, box_of(&all), &wall) || !is_margin(&all, wall))
        return true;
    const int sides = (wall.from[DOWN] > 0) + (wall.from[ACROSS] > 0) + (wall.to[DOWN] < all.rows) +
                      (wall.to[ACROSS] < all.cols);
    const bool has_open_corners =
        mb_is_free(&all, 0, 0) && mb_is_free(&all, all.rows - 1, all.cols - 1);
    if (sides < (has_open_corners ? 4 : 1))
        return true;
    const lattice inside = square_blocks(wall, 1);
    read_blocks(&all, &inside, wall, reader->result, &reader->unclear);
    mb_grid_destroy(&all);
    for (axis a = DOWN; a < AXES; a++) {
        lattice_axis *along = &reader->cells.axes[a];
        along->first += wall.from[a] * along->pitch;
        along->count = inside.axes[a].count;
        reader->area.from[a] = (int32_t)lround(along->first);
        reader->area.to[a] = (int32_t)lround(along->first + along->count * along->pitch);
    }
    return true;
}

static bool take_pixels(picture_reader *reader) {
    reader->cells = square_blocks(reader->area = reader->whole, 1);
    reader->result->grid = reader->light;
    reader->light = (mb_grid){0};
    return true;
}

static bool take_pixel_maze(picture_reader *reader) {
    if (is_inverted_maze(&reader->light))
        apply_rule(reader, LIGHTER_HALF);
    return take_pixels(reader) && drop_margin(reader);
}

/* The share of cells whose centre is dark, or else a middle grey. */
static double share_of_centres(const picture_reader *reader, const lattice *cells, bool of_greys) {
    const lattice_axis *down = &cells->axes[DOWN], *across = &cells->axes[ACROSS];
    const image *picture = &reader->picture;
    double count = 0;
    for (int32_t row = 0; row < down->count; row++)
        for (int32_t col = 0; col < across->count; col++) {
            const int32_t y = (int32_t)cell_centre(down, row),
                          x = (int32_t)cell_centre(across, col);
            if (!of_greys)
                count += !mb_is_free(&reader->light, y, x);
            else if (picture->tones && (uint32_t)y < picture->height &&
                     (uint32_t)x < picture->width)
                count += is_middle_grey(&reader->tones, tone_at(picture, y, x));
        }
    return count / down->count / across->count;
}

static bool take_blocks(picture_reader *reader, lattice blocks, pixel_box area) {
    reader->cells = blocks;
    reader->area = area;
    if ((!reader->cell_pixels && share_of_centres(reader, &blocks, true) > 0.02) ||
        !read_blocks(&reader->light, &blocks, area, reader->result, &reader->unclear))
        return false;
    if (has_regular_seams(&reader->light, &blocks, area))
        return drop_margin(reader);
    mb_grid_destroy(&reader->result->grid);
    return false;
}

static bool try_blocks(picture_reader *reader, pixel_box area) {
    const int32_t side = reader->cell_pixels;
    lattice blocks;
    if (side)
        return box_side(area, DOWN) % side == 0 && box_side(area, ACROSS) % side == 0 &&
               take_blocks(reader, square_blocks(area, side), area);
    return fit_blocks(&reader->light, area, &blocks) && take_blocks(reader, blocks, area);
}

/* Small blocks with no narrow passage are only as small as the lines of a drawing. */
static bool try_walled_blocks(picture_reader *reader, pixel_box wall) {
    if (reader->rule != DARKER_HALF || !try_blocks(reader, wall))
        return false;
    if (reader->cell_pixels || reader->cells.axes[ACROSS].pitch >= 4 || is_small(reader) ||
        has_narrow_passages(&reader->result->grid))
        return true;
    mb_grid_destroy(&reader->result->grid);
    return false;
}

/* Walls as thick as the rooms are wide are blocks. Resizing may move each edge by half a pixel. */
static bool halve_into_blocks(lattice *cells, bool is_exact) {
    lattice blocks = {0};
    for (axis a = DOWN; a < AXES; a++) {
        const lattice_axis rooms = cells->axes[a];
        if (fabs(2 * rooms.wall - rooms.pitch) >
            fmax(is_exact ? 0.75 : fmin(1.1, rooms.pitch / 8), rooms.pitch / 10))
            return false;
        blocks.axes[a] = (lattice_axis){cell_centre(&rooms, 0) - 0.75 * rooms.pitch,
                                        rooms.pitch / 2, 0, 2 * rooms.count + 1};
    }
    *cells = blocks;
    return true;
}

/* A floor that is mostly middle grey is shaded, and may hide walls as pale as itself. */
static bool take_rooms(picture_reader *reader, lattice rooms, pixel_box wall) {
    maze *result = reader->result;
    if (share_of_centres(reader, &rooms, false) > 0.05 ||
        share_of_centres(reader, &rooms, true) > 0.5 ||
        !read_rooms(&reader->light, &rooms, result, &reader->unclear))
        return false;
    if (has_halved_rooms(&result->grid)) {
        mb_grid_destroy(&result->grid);
        for (axis a = DOWN; a < AXES; a++)
            rooms.axes[a].pitch *= 2, rooms.axes[a].count /= 2;
        if (!read_rooms(&reader->light, &rooms, result, &reader->unclear))
            return false;
    }
    reader->cells = rooms;
    reader->area = wall;
    result->has_rooms = is_maze_of_rooms(&result->grid);
    if (!result->has_rooms)
        mb_grid_destroy(&result->grid);
    return result->has_rooms;
}

/* The rules for lines thicken them, so only DARKER_HALF can tell thick walls from blocks. */
static bool try_rooms(picture_reader *reader, pixel_box wall) {
    /* The second allows for rounded line ends and for figures in the rooms. */
    static const double stray_edges[] = {0.02, 0.3};
    for (size_t i = 0; i < COUNT_OF(stray_edges); i++) {
        lattice cells = {0};
        if (!fit_rooms(&reader->light, wall, reader->cell_pixels, stray_edges[i], &cells))
            continue;
        if (reader->rule != DARKER_HALF &&
            cells.axes[ACROSS].wall > 0.37 * cells.axes[ACROSS].pitch)
            return false;
        if (halve_into_blocks(&cells, has_two_tones(&reader->tones))
                ? !reader->cell_pixels && take_blocks(reader, cells, wall)
                : take_rooms(reader, cells, wall))
            return true;
    }
    return false;
}

/* A maze may stand in a frame, which then passes for its outer wall. */
static bool try_walled(picture_reader *reader) {
    pixel_box area = reader->whole, wall;
    for (int depth = 0; depth < 2 && find_outer_wall(&reader->light, area, &wall); depth++) {
        if (try_rooms(reader, wall) || try_walled_blocks(reader, wall))
            return true;
        area = inside_of(&reader->light, wall);
    }
    return false;
}

static bool try_inverted_blocks(picture_reader *reader) {
    lattice blocks;
    mb_cell unclear;
    if (reader->cell_pixels || !mb_is_free(&reader->light, 0, 0) ||
        !fit_blocks(&reader->light, reader->whole, &blocks) ||
        !read_blocks(&reader->light, &blocks, reader->whole, reader->result, &unclear))
        return false;
    const bool is_inverted = is_inverted_maze(&reader->result->grid);
    mb_grid_destroy(&reader->result->grid);
    if (is_inverted)
        apply_rule(reader, LIGHTER_HALF);
    return is_inverted && take_blocks(reader, blocks, reader->whole);
}

/* Blocks of the same size outside a wall make it a building in a field. Anything else there is a
 * margin or a caption. */
static bool try_any_blocks(picture_reader *reader) {
    const mb_grid *light = &reader->light;
    pixel_box wall;
    lattice outside, inside;
    if (reader->cell_pixels || !find_outer_wall(light, reader->whole, &wall))
        return try_blocks(reader, reader->whole) || try_walled(reader);
    const bool is_field = !is_blank_outside(light, wall) &&
                          fit_blocks(light, reader->whole, &outside) &&
                          (!fit_blocks(light, wall, &inside) ||
                           outside.axes[ACROSS].pitch > 0.9 * inside.axes[ACROSS].pitch);
    return (is_field && take_blocks(reader, outside, reader->whole)) || try_walled(reader);
}

/* A program that draws each room's walls at its top and left edges puts the maze's last two walls
 * just off the picture. This draws them in. */
static bool restore_clipped_walls(mb_grid *light) {
    const int32_t bottom = light->rows - 1, right = light->cols - 1;
    int32_t near = 0, far = 0; /* dark pixels at the top and left, and at the bottom and right */
    for (int32_t x = 0; x <= right; x++)
        near += !mb_is_free(light, 0, x), far += !mb_is_free(light, bottom, x);
    for (int32_t y = 0; y <= bottom; y++)
        near += !mb_is_free(light, y, 0), far += !mb_is_free(light, y, right);
    if (near < 0.75 * (bottom + right) || far > 0.25 * (bottom + right))
        return false;
    for (int32_t x = 0; x <= right; x++)
        mb_set_free(light, bottom, x, false);
    for (int32_t y = 0; y <= bottom; y++)
        mb_set_free(light, y, right, false);
    return true;
}

static bool try_lines(picture_reader *reader, wall_rule rule) {
    apply_rule(reader, rule);
    if (try_walled(reader))
        return true;
    if (is_small(reader))
        return false;
    const mb_grid original = reader->light;
    reader->light = new_map(original.rows, original.cols, false);
    memcpy(reader->light.bits, original.bits,
           (size_t)original.rows * original.stride * sizeof *original.bits);
    const bool is_read = restore_clipped_walls(&reader->light) && try_walled(reader);
    mb_grid_destroy(&reader->light);
    reader->light = original;
    return is_read;
}

static bool is_mostly_dark(const mb_grid *light) {
    uint64_t count = 0;
    for (size_t word = 0; word < (size_t)light->rows * light->stride; word++)
        count += (uint64_t)__builtin_popcountll(light->bits[word]);
    return (double)count < 0.4 * light->rows * light->cols;
}

static bool refuse_picture(const picture_reader *reader) {
    const image *picture = &reader->picture;
    const char *name = picture->file->name;
    const int32_t side = reader->cell_pixels;
    if (side && (picture->width % (uint32_t)side || picture->height % (uint32_t)side))
        return failure("%s is %u pixels wide and %u high, which --cell %d does not divide; leave "
                       "out --cell, or give the side of one cell in pixels",
                       name, picture->width, picture->height, side);
    if (side && reader->unclear.row >= 0)
        return failure("%s: with --cell %d, the cell at %d,%d is part dark and part light; leave "
                       "out --cell, or give the side of one cell in pixels",
                       name, side, reader->unclear.row / side, reader->unclear.col / side);
    if (side)
        return failure("%s has lines between some of the cells that --cell %d gives; leave out "
                       "--cell",
                       name, side);
    char cause[96] = "its walls do not lie on evenly spaced rows and columns";
    if (!has_contrast(&reader->tones))
        strcpy(cause, "its walls do not stand out from its floor");
    else if (reader->unclear.row >= 0)
        snprintf(cause, sizeof cause, "what is drawn near pixel %d,%d is neither wall nor floor",
                 reader->unclear.row, reader->unclear.col);
    return failure("found no grid in %s: %s; give %s--cell PIXELS if it has square cells, or "
                   "--cell 1 to solve it pixel by pixel, margin and all",
                   name, cause, is_crisp(&reader->tones) ? "" : "--costs if its greys are costs, ");
}

/* Thin light lines on a dark ground would pass for passages a pixel wide, so they come first. */
static bool try_every_way(picture_reader *reader) {
    if (!has_contrast(&reader->tones))
        return try_blocks(reader, reader->whole);
    const bool is_dark = is_mostly_dark(&reader->light) && !is_small(reader);
    if (is_dark && (try_lines(reader, LIGHT_LINES) || try_lines(reader, LIGHTER_HALF)))
        return true;
    if (is_dark)
        apply_rule(reader, BELOW_MIDDLE_GREY);
    if (!reader->cell_pixels && has_pixel_cells(&reader->light, &reader->tones))
        return take_pixel_maze(reader);
    if (try_lines(reader, DARK_LINES) || (!is_dark && try_lines(reader, LIGHT_LINES)))
        return true;
    apply_rule(reader, DARKER_HALF);
    return try_inverted_blocks(reader) || (reader->rule == DARKER_HALF && try_any_blocks(reader));
}

bool find_cells(picture_reader *reader) {
    apply_rule(reader, BELOW_MIDDLE_GREY);
    const bool is_in_cells = reader->tones.is_robot_map || reader->picture.is_generated;
    if (reader->cell_pixels ? reader->cell_pixels == 1 : is_in_cells)
        return take_pixels(reader);
    if (try_every_way(reader))
        return true;
    if (reader->cell_pixels || !is_crisp(&reader->tones) || !is_small(reader))
        return refuse_picture(reader);
    apply_rule(reader, BELOW_MIDDLE_GREY);
    return take_pixel_maze(reader);
}
