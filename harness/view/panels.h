/* Searches side by side: a labelled panel for each, and a legend. Time is counted in expansions,
 * alike in all panels. */
#pragma once

#include "view/canvas.h"
#include "view/solution.h"

typedef struct {
    canvas maze;
    pixel_area bar; /* whose filled length is the number of cells expanded */
    const scene *shown;
} panel;

typedef struct {
    pixel_area whole;
    panel *panels;
    size_t count;
    uint64_t time, end_time; /* what is painted so far, and when the last search ends */
} panel_figure;

/* The size and scale of each panel's maze. */
canvas panel_canvas(const solved_maze *solved, bool is_animated);

/* Paints the figure as it is before any search begins. Its memory is kept. */
bool open_panels(const solved_maze *solved, bool is_animated, panel_figure *figure);

/* Paints on, up to a later time. A path appears when its search ends. */
void advance_panels(panel_figure *figure, uint64_t time);
