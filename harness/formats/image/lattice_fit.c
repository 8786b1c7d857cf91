/* The walls of a maze begin and end on the lines of its lattice. So this counts the edges between
 * light and dark at each row of pixels, and at each column, and looks for evenly spaced lines that
 * meet nearly all of them. The coarsest lattice is tried first, since any that divides it fits too.
 */
#include "formats/image/lattice_fit.h"

#include "system/memory.h"

#include <math.h>
#include <sys/param.h>

enum { MOST_SAMPLES = 512, FEWEST_CELLS = 3 };
static const double MOST_STRETCH = 1.8; /* of a room; at 2 it is likelier that a fit is wrong */

/* What was seen at a distance along an axis, in crossing an area many times. */
typedef struct {
    int32_t dark;
    int32_t begins, ends; /* a wall begins here, or has just ended */
    int32_t as_thick;     /* a wall anywhere is as thick as this distance */
} line_counts;

/* `at` counts along the axis. What is off the bitmap is light. */
static bool is_dark(const mb_grid *light, axis a, int32_t at, int32_t other) {
    const int32_t y = a == DOWN ? at : other, x = a == DOWN ? other : at;
    return y >= 0 && y < light->rows && x >= 0 && x < light->cols && !mb_is_free(light, y, x);
}

/* One entry for each pixel along the axis, from the area's first. The caller frees them. A wide
 * area is sampled at steps of the golden ratio, which keep in step with no lattice. */
static line_counts *count_lines(const mb_grid *light, pixel_box area, axis a) {
    const int32_t length = box_side(area, a), width = box_side(area, !a);
    line_counts *lines = allocate((size_t)length + 2, sizeof *lines);
    for (int32_t sample = 0; sample < MIN(width, MOST_SAMPLES); sample++) {
        const uint64_t fraction = (uint32_t)sample * 0x9E3779B9ULL & UINT32_MAX;
        const int32_t place =
            width <= MOST_SAMPLES ? sample : (int32_t)(fraction * (uint64_t)width >> 32);
        for (int32_t at = 0, run = 0; at < length; at++) {
            const bool dark = is_dark(light, a, area.from[a] + at, area.from[!a] + place);
            lines[at].dark += dark;
            lines[at].begins += dark && !run && at;
            if (run && !dark) {
                lines[at].ends++;
                lines[run].as_thick++;
            }
            run = dark ? run + 1 : 0;
        }
    }
    return lines;
}

/* Narrows the box to the first and the last line that is half as dark as the darkest, of all its
 * lines or of their longest run without a blank one. */
static bool narrow_to_walls(const mb_grid *light, pixel_box *box, axis a, bool in_one_run) {
    OWNED line_counts *lines = count_lines(light, *box, a);
    int32_t darkest = 0, first = 0, last = -1;
    for (int32_t at = 0, run = 0; at < box_side(*box, a); at++) {
        run = lines[at].dark || !in_one_run ? run + 1 : 0;
        if (run > last + 1 - first) {
            first = at + 1 - run;
            last = at;
        }
    }
    for (int32_t at = first; at <= last; at++)
        darkest = MAX(lines[at].dark, darkest);
    while (2 * lines[first].dark < darkest)
        first++;
    while (darkest && 2 * lines[last].dark < darkest)
        last--;
    box->to[a] = box->from[a] + last + 1;
    box->from[a] += first;
    return last > first + 1;
}

/* The share of the wall that is closed, or 0 if there is no wall. */
static double find_wall(const mb_grid *light, pixel_box *wall, bool in_one_run) {
    if (!narrow_to_walls(light, wall, DOWN, in_one_run) ||
        !narrow_to_walls(light, wall, ACROSS, false))
        return 0;
    /* Walls that go on outwards belong to a larger maze, whose edge is open. The pixels next to the
     * box's edge may be a ragged fringe, on either side. */
    int32_t length = 0, closed = 0, continued = 0;
    for (axis a = DOWN; a < AXES; a++)
        for (int inwards = -1; inwards <= 1; inwards += 2) {
            const int32_t edge = inwards > 0 ? wall->from[a] : wall->to[a] - 1;
            for (int32_t at = wall->from[!a]; at < wall->to[!a]; at++, length++) {
                const bool is_closed =
                    is_dark(light, a, edge, at) || is_dark(light, a, edge + inwards, at);
                closed += is_closed;
                continued += is_closed && is_dark(light, a, edge - inwards, at) &&
                             is_dark(light, a, edge - 2 * inwards, at);
            }
        }
    return closed > 0.75 * length && continued < 0.02 * length ? (double)closed / length : 0;
}

/* A line of a caption can be darker than a small maze's wall, but blank lines part the two. */
bool find_outer_wall(const mb_grid *light, pixel_box *wall) {
    pixel_box area = *wall = box_of(light);
    const double closed = find_wall(light, wall, false);
    if (closed > 0.95 || find_wall(light, &area, true) <= closed + 0.05)
        return closed > 0;
    *wall = area;
    return true;
}

/* What is inside an outer wall, along one axis: from the first line where many walls end to the
 * last where many begin. */
static pixel_box inside_of(pixel_box wall, axis a, const line_counts *lines) {
    int32_t most = 0, first = 0, last = box_side(wall, a) - 1;
    for (int32_t at = 0; at <= last; at++)
        most = MAX(lines[at].ends, most);
    while (first < last && 3 * lines[first].ends < most)
        first++;
    while (last > first && 3 * lines[last].begins < most)
        last--;
    wall.to[a] = wall.from[a] + last;
    wall.from[a] += first;
    return wall;
}

/* The commonest thickness along the axis, to a fraction of a pixel. */
static double wall_thickness(const mb_grid *light, pixel_box inside, axis a) {
    OWNED line_counts *lines = count_lines(light, inside, a);
    int32_t mode = 1;
    for (int32_t run = 2; run <= box_side(inside, a); run++)
        mode = lines[run].as_thick > lines[mode].as_thick ? run : mode;
    const double thinner = lines[mode - 1].as_thick, thicker = lines[mode + 1].as_thick;
    const double near = thinner + lines[mode].as_thick + thicker;
    return near > 0 ? mode + (thicker - thinner) / near : 0;
}

/* A resized picture has its edges rounded to whole pixels, and a drawn one has grid lines. */
static bool is_on_line(double offset, double pitch) {
    return fabs(offset - pitch * rint(offset / pitch)) <= fmin(pitch / 5, 1 + pitch / 16);
}

/* Whether at most `allowed` edges are off the lattice, whose `first` counts from the first line. */
static bool fits(const line_counts *lines, int32_t length, lattice_axis along, double allowed) {
    for (int32_t at = 0; at < length && allowed >= 0; at++) {
        if (lines[at].ends && !is_on_line(at - along.first, along.pitch))
            allowed -= lines[at].ends;
        if (lines[at].begins && !is_on_line(at - along.first + along.wall, along.pitch))
            allowed -= lines[at].begins;
    }
    return allowed >= 0;
}

static double count_edges(const line_counts *lines, int32_t length) {
    double edges = 0;
    for (int32_t at = 0; at < length; at++)
        edges += lines[at].begins + lines[at].ends;
    return edges;
}

/* Whether a wall ends on most of the lattice's lines. If not, it only divides the true lattice. */
static bool is_well_used(const line_counts *lines, int32_t length, lattice_axis along) {
    int32_t used = 0;
    double last = -1;
    for (int32_t at = 0; at < length; at++) {
        const double line = rint((at - along.first) / along.pitch);
        if (lines[at].ends && line > last && is_on_line(at - along.first, along.pitch)) {
            used++;
            last = line;
        }
    }
    return 2 * used > along.count;
}

static bool fit_room_axis(const mb_grid *light, pixel_box wall, axis a, int32_t cell_pixels,
                          double stray, lattice_axis *found) {
    OWNED line_counts *lines = count_lines(light, wall, a);
    const pixel_box inside = inside_of(wall, a, lines);
    const int32_t length = box_side(wall, a);
    const double allowed = stray * count_edges(lines, length);
    lattice_axis along = {.first = inside.from[a] - wall.from[a],
                          .wall = wall_thickness(light, inside, a)};
    for (along.count = FEWEST_CELLS; along.wall > 0; along.count++) {
        along.pitch = (box_side(inside, a) + along.wall) / along.count;
        if (along.pitch < 3 || along.wall > 0.75 * along.pitch)
            break;
        const bool is_wanted = !cell_pixels || fabs(along.pitch - cell_pixels) < 1 ||
                               fabs(along.pitch - along.wall - cell_pixels) < 1;
        if (is_wanted && fits(lines, length, along, allowed)) {
            *found = along;
            found->first = inside.from[a];
            return cell_pixels || is_well_used(lines, length, along);
        }
    }
    return false;
}

bool fit_rooms(const mb_grid *light, pixel_box wall, int32_t cell_pixels, double stray,
               lattice *rooms) {
    return fit_room_axis(light, wall, DOWN, cell_pixels, stray, &rooms->axes[DOWN]) &&
           fit_room_axis(light, wall, ACROSS, cell_pixels, stray, &rooms->axes[ACROSS]) &&
           fabs(log(rooms->axes[DOWN].pitch / rooms->axes[ACROSS].pitch)) < log(MOST_STRETCH);
}

bool fit_blocks(const mb_grid *light, pixel_box area, lattice *blocks) {
    OWNED line_counts *rows = count_lines(light, area, DOWN);
    OWNED line_counts *cols = count_lines(light, area, ACROSS);
    const int32_t height = box_side(area, DOWN), width = box_side(area, ACROSS);
    const double row_edges = count_edges(rows, height), col_edges = count_edges(cols, width);
    for (int32_t count = FEWEST_CELLS; count <= width / 2 && row_edges + col_edges > 0; count++) {
        lattice_axis across = {.pitch = (double)width / count, .count = count};
        lattice_axis down = {.count = (int32_t)lround(height / across.pitch)};
        if (down.count < FEWEST_CELLS)
            continue;
        down.pitch = (double)height / down.count;
        /* Any picture at all would fit small blocks of a fractional size. */
        const bool is_whole = width % count == 0 && down.pitch == across.pitch;
        if ((is_whole || (across.pitch > 3 && fabs(down.pitch / across.pitch - 1) < 0.05)) &&
            fits(cols, width, across, 0.05 * col_edges) &&
            fits(rows, height, down, 0.05 * row_edges)) {
            down.first = area.from[DOWN];
            across.first = area.from[ACROSS];
            *blocks = (lattice){.axes = {down, across}};
            return true;
        }
    }
    return false;
}
