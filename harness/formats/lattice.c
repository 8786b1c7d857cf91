#include "formats/lattice.h"

#include <math.h>
#include <sys/param.h>

static const double WHOLE_WALL = 0.9; /* of its length */

static int32_t clamp(double value, int32_t least, int32_t most) {
    return value < least ? least : value > most ? most : (int32_t)value;
}

mb_cell nearest_cell(const lattice *cells, double y, double x) {
    const double point[AXES] = {y, x};
    int32_t index[AXES];
    for (axis a = DOWN; a < AXES; a++) {
        const lattice_axis *along = &cells->axes[a];
        index[a] =
            clamp((point[a] - along->first + along->wall / 2) / along->pitch, 0, along->count - 1);
    }
    return (mb_cell){index[DOWN], index[ACROSS]};
}

/* Sets the box, along one axis, to the pixels whose centres lie within `reach` of `centre`. There
 * is always one, and none is outside the bitmap. */
static void span_pixels(const mb_grid *bitmap, pixel_box *box, axis a, double centre,
                        double reach) {
    const int32_t side = box_side(box_of(bitmap), a);
    reach = MAX(reach, 0.5);
    box->from[a] = clamp(centre - reach + 0.5, 0, side - 1);
    box->to[a] = clamp(centre + reach + 0.5, box->from[a] + 1, side);
}

static bool fail_at(pixel_box place, mb_cell *unclear) {
    *unclear = (mb_cell){place.from[DOWN], place.from[ACROSS]};
    return false;
}

static bool is_uniform(const mb_grid *light, pixel_box box, bool is_light) {
    for (int32_t y = box.from[DOWN]; y < box.to[DOWN]; y++)
        for (int32_t x = box.from[ACROSS]; x < box.to[ACROSS]; x++)
            if (mb_is_free(light, y, x) != is_light)
                return false;
    return true;
}

static pixel_box middle_of(const mb_grid *bitmap, const lattice *cells, int32_t row, int32_t col) {
    const lattice_axis *down = &cells->axes[DOWN], *across = &cells->axes[ACROSS];
    pixel_box middle;
    span_pixels(bitmap, &middle, DOWN, cell_centre(down, row), down->pitch / 4);
    span_pixels(bitmap, &middle, ACROSS, cell_centre(across, col), across->pitch / 4);
    return middle;
}

bool read_blocks(const mb_grid *light, const lattice *blocks, mb_grid *cells, mb_cell *unclear) {
    mb_grid_destroy(cells);
    *cells = new_map(blocks->axes[DOWN].count, blocks->axes[ACROSS].count, false);
    for (int32_t row = 0; row < cells->rows; row++)
        for (int32_t col = 0; col < cells->cols; col++) {
            const pixel_box middle = middle_of(light, blocks, row, col);
            const bool is_light = mb_is_free(light, middle.from[DOWN], middle.from[ACROSS]);
            if (!is_uniform(light, middle, is_light))
                return fail_at(middle, unclear);
            mb_set_free(cells, row, col, is_light);
        }
    return true;
}

double dark_share(const mb_grid *light, const lattice *cells) {
    const int32_t rows = cells->axes[DOWN].count, cols = cells->axes[ACROSS].count;
    double dark = 0;
    for (int32_t row = 0; row < rows; row++)
        for (int32_t col = 0; col < cols; col++)
            dark += is_uniform(light, middle_of(light, cells, row, col), false);
    return dark / rows / cols;
}

/* The share of a strip's length along `length` at which some pixel across it is dark. */
static double drawn_share(const mb_grid *light, pixel_box strip, axis length) {
    int32_t drawn = 0;
    pixel_box slice = strip;
    for (int32_t at = strip.from[length]; at < strip.to[length]; at++) {
        slice.from[length] = at;
        slice.to[length] = at + 1;
        drawn += !is_uniform(light, slice, true);
    }
    return (double)drawn / (strip.to[length] - strip.from[length]);
}

/* Where the wall at a cell of the grid would be. The strip stops short of the posts, and is a
 * little wider than the wall where the rooms leave space for that. */
static pixel_box wall_strip(const mb_grid *light, const lattice *rooms, mb_cell cell,
                            double spread) {
    pixel_box strip;
    for (axis a = DOWN; a < AXES; a++) {
        const lattice_axis *along = &rooms->axes[a];
        const int32_t index = a == DOWN ? cell.row : cell.col;
        const double room = along->pitch - along->wall, centre = cell_centre(along, index / 2);
        if (index % 2)
            span_pixels(light, &strip, a, centre, room * (rooms->is_exact ? 0.5 : 0.4) - 1);
        else
            span_pixels(light, &strip, a, centre - along->pitch / 2,
                        along->wall / 4 + fmax(fmin(room / 8, 1.5), spread * along->pitch));
    }
    return strip;
}

bool read_rooms(const mb_grid *light, const lattice *rooms, mb_grid *cells, mb_cell *unclear) {
    mb_grid_destroy(cells);
    *cells = open_map(2 * rooms->axes[DOWN].count + 1, 2 * rooms->axes[ACROSS].count + 1, false);
    for (int32_t row = 0; row < cells->rows; row++)
        for (int32_t col = 0; col < cells->cols; col += 1 + row % 2) { /* all but the rooms */
            if (row % 2 == col % 2) {
                mb_set_free(cells, row, col, false); /* a post */
                continue;
            }
            const pixel_box strip = wall_strip(light, rooms, (mb_cell){row, col}, 0);
            const double drawn = drawn_share(light, strip, row % 2 ? DOWN : ACROSS);
            /* A route may cross a gap, and an opening may be narrow or hold an arrow. */
            const bool is_outer = !row || !col || row == cells->rows - 1 || col == cells->cols - 1;
            if (drawn > 0.4 && drawn < WHOLE_WALL && !is_outer)
                return fail_at(strip, unclear);
            mb_set_free(cells, row, col, drawn < WHOLE_WALL);
        }
    return true;
}

bool has_closed_gap(const mb_grid *light, const lattice *rooms, double spread,
                    const mb_grid *cells) {
    for (int32_t row = 0; row < cells->rows; row++)
        for (int32_t col = !(row % 2); col < cells->cols; col += 2)
            if (mb_is_free(cells, row, col) &&
                drawn_share(light, wall_strip(light, rooms, (mb_cell){row, col}, spread),
                            row % 2 ? DOWN : ACROSS) >= WHOLE_WALL)
                return true;
    return false;
}
