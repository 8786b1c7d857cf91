/* A pixel's darkness comes from its cells' costs and from the share that are walls. Where a cell
 * gets no more than a pixel, the path glows: the picture is divided into square patches, and those
 * that the path crosses are tinted. So it shows when a huge picture is fitted to a screen, and its
 * exact line shows on zooming in. */
#include "view/canvas.h"

#include "formats/map.h"
#include "system/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    LARGEST_CELL = 48,
    SAMPLED_SIDE = 8, /* of a larger block, a corner is enough to judge its darkness */
    PATCHES_A_SIDE = 400,
    WIDE_PATCH = 6 /* from this many pixels on, the path is white inside its glow */
};

pixel_area part_of(pixel_area whole, int32_t x, int32_t y, int32_t width, int32_t height) {
    const int32_t left = MAX(x, 0), top = MAX(y, 0);
    return (pixel_area){.pixels = pixel_at(whole, left, top),
                        .stride = whole.stride,
                        .width = MIN(x + width, whole.width) - left,
                        .height = MIN(y + height, whole.height) - top};
}

void fill_area(pixel_area area, uint8_t pixel) {
    for (int32_t y = 0; y < area.height; y++)
        memset(pixel_at(area, 0, y), pixel, (size_t)area.width);
}

canvas fit_canvas(const mb_grid *grid, int32_t wished_side, int32_t longest_side) {
    const int32_t longer = MAX(grid->rows, grid->cols), block = howmany(longer, longest_side);
    const int32_t zoom = MAX(1, MIN(LARGEST_CELL, wished_side / longer));
    const int32_t width = howmany(grid->cols, block) * zoom;
    return (canvas){{NULL, width, width, howmany(grid->rows, block) * zoom}, block, zoom};
}

/* `darknesses` go by cost, which is 0 for a wall. */
static int block_darkness(const mb_grid *grid, const uint8_t *darknesses, mb_cell first,
                          int32_t block) {
    if (block == 1)
        return darknesses[cell_cost(grid, first.row, first.col)];
    const int32_t rows = MIN(MIN(block, SAMPLED_SIDE), grid->rows - first.row);
    const int32_t cols = MIN(MIN(block, SAMPLED_SIDE), grid->cols - first.col);
    int sum = 0;
    for (int32_t row = first.row; row < first.row + rows; row++)
        for (int32_t col = first.col; col < first.col + cols; col++)
            sum += darknesses[cell_cost(grid, row, col)];
    return (sum + rows * cols / 2) / (rows * cols);
}

void paint_ground(const canvas *target, const scene *shown) {
    const mb_grid grid = *shown->grid;
    const cost_range costs = cost_range_of(&grid);
    OWNED uint8_t *darknesses = allocate((size_t)costs.most + 1, 1);
    darknesses[0] = WALL_DARKNESS;
    /* A field's shades must match its legend, so they are not darkened. */
    for (int cost = costs.least; !shown->goals && cost <= costs.most; cost++)
        darknesses[cost] = (uint8_t)cost_level(costs, cost, COSTLIEST_GROUND);
    const int32_t block = target->block, zoom = target->zoom;
    for (int32_t y = 0; y < target->area.height; y++) {
        uint8_t *pixel = pixel_at(target->area, 0, y);
        for (mb_cell first = {y / zoom * block, 0}; first.col < grid.cols; first.col += block) {
            const int darkness = block_darkness(&grid, darknesses, first, block);
            for (int32_t copy = 0; copy < zoom; copy++)
                *pixel++ = pixel_of(FLOOR_COLOUR, darkness);
        }
    }
}

void paint_explored(const canvas *target, const exploration *explored, uint64_t time) {
    const block_map stages = explored->stages;
    const int32_t zoom = target->zoom;
    int shades[UINT8_MAX + 1];
    for (int stage = 0; stage <= UINT8_MAX; stage++)
        shades[stage] = shade_of(explored, stage, time);
    for (int32_t y = 0; stages.bytes && y < target->area.height; y++) {
        const uint8_t *row = stages.bytes + (size_t)(y / zoom) * stages.cols;
        uint8_t *pixels = pixel_at(target->area, 0, y);
        for (int32_t col = 0; col < (int32_t)stages.cols; col++)
            for (int32_t x = col * zoom; row[col] && x < (col + 1) * zoom; x++)
                if (pixels[x] / DARKNESSES == FLOOR_COLOUR)
                    pixels[x] = pixel_of(shades[row[col]], pixels[x] % DARKNESSES);
    }
}

/* The pixel in the middle of a cell, or for an any-angle path at its corner. */
static mb_cell middle_of(const canvas *target, const scene *shown, mb_cell cell) {
    const int32_t inset = shown->is_any_angle ? 0 : target->zoom / 2;
    return (mb_cell){MIN(cell.row / target->block * target->zoom + inset, target->area.height - 1),
                     MIN(cell.col / target->block * target->zoom + inset, target->area.width - 1)};
}

/* Paints a square of `side` pixels at a pixel of the path. */
typedef void brush(pixel_area area, mb_cell at, int32_t side, int colour_index);

static void paint_dot(pixel_area area, mb_cell at, int32_t side, int colour_index) {
    fill_area(part_of(area, at.col - side / 2, at.row - side / 2, side, side),
              pixel_of(colour_index, 0));
}

static void tint_patch(pixel_area area, mb_cell at, int32_t side, int colour_index) {
    if (*pixel_at(area, at.col, at.row) / DARKNESSES == colour_index)
        return;
    const pixel_area patch = part_of(area, at.col / side * side, at.row / side * side, side, side);
    for (int32_t y = 0; y < patch.height; y++)
        for (int32_t x = 0; x < patch.width; x++)
            *pixel_at(patch, x, y) = pixel_of(colour_index, *pixel_at(patch, x, y) % DARKNESSES);
}

static void follow_path(const canvas *target, const scene *shown, brush *paint, int32_t side,
                        int colour_index) {
    mb_cell cell = shown->start, from = middle_of(target, shown, cell);
    for (size_t i = 0; i < shown->length; i++) {
        cell = shown->is_any_angle ? shown->waypoints[i] : mb_step(cell, (mb_move)shown->moves[i]);
        const mb_cell to = middle_of(target, shown, cell);
        const int32_t down = to.row - from.row, across = to.col - from.col;
        const int32_t paces = MAX(abs(down), abs(across));
        for (int32_t pace = 1; pace < paces; pace++)
            paint(target->area,
                  (mb_cell){from.row + (int32_t)lround(1.0 * down * pace / paces),
                            from.col + (int32_t)lround(1.0 * across * pace / paces)},
                  side, colour_index);
        paint(target->area, to, side, colour_index);
        from = to;
    }
}

void paint_path(const canvas *target, const scene *shown) {
    const int32_t zoom = target->zoom;
    if (zoom > 1) {
        const int32_t pen = shown->is_any_angle ? 3 + zoom / 24 * 2 : zoom / 5 * 2 + 1;
        follow_path(target, shown, paint_dot, zoom <= 4 ? 2 : pen, PATH_COLOUR);
        return;
    }
    const int32_t patch = MAX(2, MAX(target->area.width, target->area.height) / PATCHES_A_SIDE + 1);
    follow_path(target, shown, tint_patch, patch, GLOW_COLOUR);
    follow_path(target, shown, paint_dot, 1, patch >= WIDE_PATCH ? FLOOR_COLOUR : PATH_COLOUR);
}

void paint_marker(pixel_area area, mb_cell middle, int32_t radius, int colour_index,
                  int most_darkness) {
    for (int32_t y = MAX(0, middle.row - radius); y <= middle.row + radius && y < area.height; y++)
        for (int32_t x = MAX(0, middle.col - radius); x <= middle.col + radius && x < area.width;
             x++) {
            uint8_t *pixel = pixel_at(area, x, y);
            if (colour_index == GOAL_COLOUR || hypot(y - middle.row, x - middle.col) < radius + 0.5)
                *pixel = pixel_of(colour_index, MIN(*pixel % DARKNESSES, most_darkness));
        }
}

/* Where a marker covers many cells, their walls show through it. */
void paint_ends(const canvas *target, const scene *shown) {
    const pixel_area area = target->area;
    const int32_t radius = MAX(target->zoom * 2 / 5, MAX(5, MAX(area.width, area.height) / 100));
    const int darkness = target->zoom == 1 ? WALL_DARKNESS / 2 : 0;
    for (size_t i = 0; i < shown->goal_count; i++)
        paint_marker(area, middle_of(target, shown, shown->goals[i]), radius, GOAL_COLOUR,
                     darkness);
    if (shown->goals)
        return;
    paint_marker(area, middle_of(target, shown, shown->goal), radius, GOAL_COLOUR, darkness);
    paint_marker(area, middle_of(target, shown, shown->start), radius, START_COLOUR, darkness);
}
