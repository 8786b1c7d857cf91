/* A small maze gets several pixels a cell, and a huge one several cells a pixel. A pixel's palette
 * index is its colour, darkened by its cells' costs and by the share that are walls. Where cells
 * are too small to see with the picture fitted to a screen, the path glows: the cells around it are
 * tinted, and its exact line shows on zooming in. */
#include "view/canvas.h"

#include "formats/map.h"
#include "system/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    LARGEST_CELL = 48,
    GLOWS_A_SIDE = 400,
    WIDE_GLOW = 6 /* from this many pixels on, the path is white inside it */
};
_Static_assert((FIRST_SHADE + SHADES) * DARKNESSES == PALETTE_SIZE, "a full palette");

/* Ground stays light enough for its colour to show, and well apart from a wall. Walls need no row
 * of their own, so theirs is an even scale of greys. */
colour palette_colour(int pixel) {
    static const int percents[DARKNESSES] = {0, 9, 18, 27, 36, 45, 55, 100};
    const int index = pixel / DARKNESSES, darkness = pixel % DARKNESSES;
    const colour wall =
        blend(colour_of(WALL_COLOUR), colour_of(PATH_COLOUR), index == GLOW_COLOUR, 2);
    return index == WALL_COLOUR ? blend(colour_of(FLOOR_COLOUR), wall, darkness, DARKNESSES - 1)
                                : blend(colour_of(index), wall, percents[darkness], 100);
}

static int cell_darkness(const canvas *painter, int32_t row, int32_t col) {
    const mb_grid *grid = painter->shown->grid;
    if (!mb_is_free(grid, row, col))
        return DARKNESSES - 1;
    return grid->costs ? painter->darknesses[mb_cell_cost(grid, row, col)] : 0;
}

static int block_darkness(const canvas *painter, int32_t row, int32_t col) {
    const mb_grid *grid = painter->shown->grid;
    const int32_t block = painter->block;
    if (block == 1)
        return cell_darkness(painter, row, col);
    const int32_t rows = MIN(MIN(block, 8), grid->rows - row * block); /* enough to judge */
    const int32_t cols = MIN(MIN(block, 8), grid->cols - col * block);
    int sum = 0;
    for (int32_t down = 0; down < rows; down++)
        for (int32_t across = 0; across < cols; across++)
            sum += cell_darkness(painter, row * block + down, col * block + across);
    return (sum + rows * cols / 2) / (rows * cols);
}

static void paint_ground(canvas *painter, int32_t row) {
    const scene *shown = painter->shown;
    const int32_t zoom = painter->zoom, cols = painter->width / zoom;
    uint8_t *restrict pixel = painter->ground;
    for (int32_t col = 0; col < cols; col++) {
        const uint8_t value =
            pixel_of(shade_of(shown->explored, turn_at(shown->explored, row, col)),
                     block_darkness(painter, row, col));
        for (int32_t copy = 0; copy < zoom; copy++)
            *pixel++ = value;
    }
    painter->ground_row = row;
}

static void paint_glow(const canvas *painter, int32_t y) {
    const int32_t side = painter->glow_side;
    uint8_t *restrict line = painter->line;
    for (int32_t patch = 0; patch < painter->glow.cols; patch++)
        if (mb_is_free(&painter->glow, y / side, patch))
            for (int32_t x = patch * side, end = MIN(x + side, painter->width); x < end; x++)
                line[x] = pixel_of(GLOW_COLOUR, line[x] % DARKNESSES);
}

static void paint_path(const canvas *painter, int32_t y) {
    const uint8_t pixel = pixel_of(painter->glow_side >= WIDE_GLOW ? FLOOR_COLOUR : PATH_COLOUR, 0);
    const uint64_t *words = painter->path.bits + (size_t)y * painter->path.stride;
    for (size_t word = 0; word < painter->path.stride; word++)
        for (uint64_t bits = words[word]; bits; bits &= bits - 1)
            painter->line[64 * word + (size_t)__builtin_ctzll(bits)] = pixel;
}

/* The pixel in the middle of a cell, or for an any-angle path at its corner. */
static mb_cell middle_of(const canvas *painter, mb_cell cell) {
    const int32_t inset = painter->shown->is_any_angle ? 0 : painter->zoom / 2;
    return (mb_cell){MIN(cell.row / painter->block * painter->zoom + inset, painter->height - 1),
                     MIN(cell.col / painter->block * painter->zoom + inset, painter->width - 1)};
}

/* The start is a disc and the goal a square, so that colour is not needed to tell them apart. */
static void paint_end(const canvas *painter, int32_t y, mb_cell end, int colour_index) {
    const mb_cell middle = middle_of(painter, end);
    const int32_t radius = painter->end_radius, down = y - middle.row;
    for (int32_t x = MAX(0, middle.col - radius);
         abs(down) <= radius && x <= middle.col + radius && x < painter->width; x++)
        if (colour_index == GOAL_COLOUR ||
            down * down + (x - middle.col) * (x - middle.col) <= radius * (radius + 1))
            painter->line[x] =
                pixel_of(colour_index, painter->glow_side ? painter->line[x] % DARKNESSES / 2 : 0);
}

const uint8_t *paint_row(void *context, uint32_t row_of_pixels) {
    canvas *painter = context;
    const int32_t y = (int32_t)row_of_pixels;
    if (y / painter->zoom != painter->ground_row)
        paint_ground(painter, y / painter->zoom);
    if (!painter->path.bits)
        return painter->ground;
    memcpy(painter->line, painter->ground, (size_t)painter->width);
    paint_glow(painter, y);
    paint_path(painter, y);
    const scene *shown = painter->shown;
    for (size_t i = 0; i < MAX(shown->goal_count, 1); i++)
        paint_end(painter, y, shown->goals ? shown->goals[i] : shown->goal, GOAL_COLOUR);
    if (!shown->goals)
        paint_end(painter, y, shown->start, START_COLOUR);
    return painter->line;
}

static void stamp(canvas *painter, mb_cell middle) {
    const int32_t pen = painter->zoom <= 4             ? MIN(painter->zoom, 2)
                        : painter->shown->is_any_angle ? 3 + painter->zoom / 24 * 2
                                                       : painter->zoom / 5 * 2 + 1;
    for (int32_t y = MAX(middle.row - pen / 2, 0);
         y < MIN(middle.row - pen / 2 + pen, painter->height); y++)
        for (int32_t x = MAX(middle.col - pen / 2, 0);
             x < MIN(middle.col - pen / 2 + pen, painter->width); x++)
            mb_set_free(&painter->path, y, x, true);
    if (painter->glow_side)
        mb_set_free(&painter->glow, middle.row / painter->glow_side,
                    middle.col / painter->glow_side, true);
}

static void stamp_line(canvas *painter, mb_cell from, mb_cell to) {
    const int32_t down = to.row - from.row, across = to.col - from.col,
                  paces = MAX(MAX(abs(down), abs(across)), 1);
    for (int32_t pace = 0; pace <= paces; pace++)
        stamp(painter, (mb_cell){from.row + (int32_t)lround(1.0 * down * pace / paces),
                                 from.col + (int32_t)lround(1.0 * across * pace / paces)});
}

void add_path(canvas *painter) {
    const scene *shown = painter->shown;
    const int32_t longer = MAX(painter->width, painter->height);
    painter->glow_side = painter->zoom == 1 ? MAX(2, longer / GLOWS_A_SIDE + 1) : 0;
    painter->end_radius = MAX(painter->zoom * 2 / 5, MAX(5, longer / 100));
    const int32_t side = painter->glow_side;
    painter->path = new_map(painter->height, painter->width, false);
    if (side)
        painter->glow = new_map(painter->height / side + 1, painter->width / side + 1, false);
    mb_cell at = shown->start;
    for (size_t i = 0; i < shown->length; i++) {
        const mb_cell next =
            shown->is_any_angle ? shown->waypoints[i] : mb_step(at, (mb_move)shown->moves[i]);
        const mb_cell from = middle_of(painter, at), to = middle_of(painter, next);
        if (i == 0 || !is_same_cell(from, to))
            stamp_line(painter, from, to);
        at = next;
    }
}

canvas measure_canvas(const scene *shown, canvas_size size) {
    const mb_grid *grid = shown->grid;
    const int32_t block = block_side(grid, size.longest_side);
    const int32_t zoom = MAX(1, MIN(LARGEST_CELL, size.wished_side / MAX(grid->rows, grid->cols)));
    return (canvas){.shown = shown,
                    .block = block,
                    .zoom = zoom,
                    .width = (grid->cols + block - 1) / block * zoom,
                    .height = (grid->rows + block - 1) / block * zoom};
}

canvas open_canvas(const scene *shown, canvas_size size) {
    canvas painter = measure_canvas(shown, size);
    painter.ground = allocate((size_t)painter.width, 1);
    painter.line = allocate((size_t)painter.width, 1);
    painter.ground_row = -1;
    const cost_range costs = cost_range_of(shown->grid);
    painter.darknesses = allocate((size_t)costs.most + 1, 1);
    /* A field's shades must match its legend, so they are not darkened. */
    for (int cost = costs.least; !shown->goals && cost <= costs.most; cost++)
        painter.darknesses[cost] = (uint8_t)cost_level(costs, cost, COSTLIEST_GROUND);
    return painter;
}

void close_canvas(canvas *painter) {
    mb_grid_destroy(&painter->path);
    mb_grid_destroy(&painter->glow);
    free(painter->darknesses);
    free(painter->ground);
    free(painter->line);
}
