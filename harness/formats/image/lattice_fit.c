/* The walls of a maze begin and end on lattice lines, so that counting the edges between light and
 * dark at each row, and at each column, gives a comb. A lattice fits if its lines meet the comb's
 * teeth. Lattices are tried from the coarsest, since any finer one that divides it fits too. */
#include "formats/image/lattice_fit.h"

#include "system/memory.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_SAMPLES = 512, FEWEST_ROOMS = 3, FEWEST_BLOCKS = 3 };
static const double MOST_STRETCH = 1.8; /* of a room; at 2 it is likelier that a fit is wrong */

/* The pixels of one row or column. */
typedef struct {
    int32_t dark;
    int32_t begins, ends; /* where a wall begins, or has just ended */
} line_counts;

/* `at` counts along the axis. What is off the bitmap is light. */
static bool is_dark(const mb_grid *light, axis a, int32_t at, int32_t other) {
    const int32_t y = a == DOWN ? at : other, x = a == DOWN ? other : at;
    return y >= 0 && y < light->rows && x >= 0 && x < light->cols && !mb_is_free(light, y, x);
}

static int32_t sample_count(pixel_box area, axis a) {
    return MIN(box_side(area, !a), MOST_SAMPLES);
}

/* Where to cross the area along `a`. Steps of the golden ratio fall in with no lattice. */
static int32_t sample_place(pixel_box area, axis a, int32_t sample) {
    const int32_t length = box_side(area, !a);
    const uint32_t fraction = (uint32_t)sample * UINT32_C(0x9E3779B9);
    return area.from[!a] +
           (length <= MOST_SAMPLES ? sample : (int32_t)(fraction * (uint64_t)length >> 32));
}

/* One entry for each pixel along the axis, from the area's first. The caller frees them. */
static line_counts *count_lines(const mb_grid *light, pixel_box area, axis a) {
    const int32_t length = box_side(area, a);
    line_counts *lines = allocate((size_t)length, sizeof *lines);
    for (int32_t sample = 0; sample < sample_count(area, a); sample++) {
        const int32_t place = sample_place(area, a, sample);
        bool was_dark = is_dark(light, a, area.from[a], place);
        for (int32_t at = 0; at < length; at++) {
            const bool dark = is_dark(light, a, area.from[a] + at, place);
            lines[at].dark += dark;
            lines[at].begins += dark > was_dark;
            lines[at].ends += dark < was_dark;
            was_dark = dark;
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
        if (run > last + 1 - first)
            first = at + 1 - run, last = at;
    }
    for (int32_t at = first; at <= last; at++)
        darkest = MAX(lines[at].dark, darkest);
    while (darkest && 2 * lines[first].dark < darkest)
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

/* Narrows the box, along one axis, to the first line where many walls end and the last where many
 * begin. */
static void narrow_to_inside(const line_counts *lines, pixel_box *box, axis a) {
    int32_t most = 0, first = 0, last = box_side(*box, a) - 1;
    for (int32_t at = 0; at <= last; at++)
        most = MAX(lines[at].ends, most);
    while (first < last && 3 * lines[first].ends < most)
        first++;
    while (last > first && 3 * lines[last].begins < most)
        last--;
    box->to[a] = box->from[a] + last;
    box->from[a] += first;
}

/* The commonest length of a dark run along the axis, to a fraction of a pixel. */
static double wall_thickness(const mb_grid *light, pixel_box inside, axis a) {
    const int32_t length = box_side(inside, a);
    OWNED int32_t *runs = allocate((size_t)length + 2, sizeof *runs);
    for (int32_t sample = 0; sample < sample_count(inside, a); sample++) {
        const int32_t place = sample_place(inside, a, sample);
        for (int32_t at = inside.from[a], run = 0; at < inside.to[a]; at++) {
            const bool dark = is_dark(light, a, at, place);
            runs[run] += !dark && run;
            run = dark ? run + 1 : 0;
        }
    }
    int32_t mode = 1;
    for (int32_t run = 2; run <= length; run++)
        mode = runs[run] > runs[mode] ? run : mode;
    const double near = runs[mode - 1] + runs[mode] + runs[mode + 1];
    return near > 0 ? mode + (runs[mode + 1] - runs[mode - 1]) / near : 0;
}

/* A resized picture has its edges rounded to whole pixels, and a drawn one has grid lines. */
static bool is_on_line(double offset, double pitch) {
    return fabs(offset - pitch * rint(offset / pitch)) <= fmin(pitch / 5, 1 + pitch / 16);
}

/* `first` counts from the first line. */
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

/* The share of the lattice's lines on which a wall ends. */
static double used_share(const line_counts *lines, int32_t length, lattice_axis along) {
    int32_t used = 0;
    double last = -1;
    for (int32_t at = 0; at < length; at++) {
        const double line = rint((at - along.first) / along.pitch);
        if (lines[at].ends && line > last && is_on_line(at - along.first, along.pitch))
            used++, last = line;
    }
    return (double)used / along.count;
}

static bool fit_room_axis(const mb_grid *light, pixel_box wall, axis a, int32_t cell_pixels,
                          double stray, lattice_axis *along) {
    OWNED line_counts *lines = count_lines(light, wall, a);
    pixel_box inside = wall;
    narrow_to_inside(lines, &inside, a);
    if (box_side(inside, a) < 3)
        return false;
    const double allowed = stray * count_edges(lines, box_side(wall, a));
    *along = (lattice_axis){.first = inside.from[a] - wall.from[a],
                            .wall = wall_thickness(light, inside, a)};
    for (along->count = FEWEST_ROOMS; along->wall > 0; along->count++) {
        along->pitch = (box_side(inside, a) + along->wall) / along->count;
        if (along->pitch < 3 || along->wall > 0.75 * along->pitch)
            break;
        const bool is_wanted = !cell_pixels || fabs(along->pitch - cell_pixels) < 1 ||
                               fabs(along->pitch - along->wall - cell_pixels) < 1;
        if (is_wanted && fits(lines, box_side(wall, a), *along, allowed)) {
            /* One that uses few of its lines is a finer one that divides the true one. */
            const bool is_true = cell_pixels || used_share(lines, box_side(wall, a), *along) > 0.5;
            along->first = inside.from[a];
            return is_true;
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
    for (int32_t count = FEWEST_BLOCKS; count <= width / 2 && row_edges + col_edges > 0; count++) {
        lattice_axis across = {.pitch = (double)width / count, .count = count};
        lattice_axis down = {.count = (int32_t)lround(height / across.pitch)};
        if (down.count < FEWEST_BLOCKS)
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
