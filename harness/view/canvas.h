/* Paints a scene in layers: the ground, the explored cells, and the path with its ends. */
#pragma once

#include "view/scene.h"

/* A picture, or a rectangle within one. */
typedef struct {
    uint8_t *pixels; /* as pixel_of makes them */
    int32_t stride, width, height;
} pixel_area;

static inline uint8_t *pixel_at(pixel_area area, int32_t x, int32_t y) {
    return area.pixels + (size_t)y * (size_t)area.stride + x;
}

/* Cut to what lies within the whole. */
pixel_area part_of(pixel_area whole, int32_t x, int32_t y, int32_t width, int32_t height);
void fill_area(pixel_area area, uint8_t pixel);

/* The area that a maze takes, and its scale. */
typedef struct {
    pixel_area area;
    int32_t block, zoom; /* cells a pixel, and pixels a cell: one of them is 1 */
} canvas;

/* A small maze is enlarged towards the first side, and a large one shrunk to the second. The area
 * has no pixels yet. */
canvas fit_canvas(const mb_grid *grid, int32_t wished_side, int32_t longest_side);

void paint_ground(const canvas *target, const scene *shown);

/* Shades what the search had reached after `time` expansions. Its blocks must be the canvas's. */
void paint_explored(const canvas *target, const exploration *explored, uint64_t time);

/* The path must be a legal one. */
void paint_path(const canvas *target, const scene *shown);
void paint_ends(const canvas *target, const scene *shown);

/* A disc for START_COLOUR and a square for GOAL_COLOUR, so that colour is not needed to tell them
 * apart. What lies beneath shows through up to `most_darkness`. */
void paint_marker(pixel_area area, mb_cell middle, int32_t radius, int colour_index,
                  int most_darkness);
