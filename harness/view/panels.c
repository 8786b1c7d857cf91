#include "view/panels.h"

#include "system/memory.h"
#include "text/units.h"
#include "text/width.h"
#include "view/labels.h"

#include <inttypes.h>
#include <math.h>
#include <sys/param.h>

/* In pixels. */
enum { STILL_WIDTH = 1560, ANIMATED_WIDTH = 1140, NARROWEST_FIGURE = 760, NARROWEST_PANEL = 250 };
enum { GAP = 18, HEADING = 50, BAR = 8, LEGEND = 34, SWATCH = 15, LETTER = 8 };

enum { WIDEST_NAME = 26 }; /* in letters */

/* Wide mazes stack, and the last row is as full as it can be. */
static int32_t count_columns(const solved_maze *solved) {
    const double count = (double)solved->count;
    const double height = (double)solved->given.grid.rows / solved->given.grid.cols;
    const double wished = fmax(1, fmin(fmin(count, 4), round(sqrt(3 * count * height))));
    return (int32_t)ceil(count / ceil(count / wished));
}

canvas panel_canvas(const solved_maze *solved, bool is_animated) {
    const mb_grid *grid = &solved->given.grid;
    /* No more than a third of the width, unless the maze is wide or has the figure to itself. */
    const int32_t fewest = grid->cols > 2 * grid->rows ? 1 : solved->count <= 2 ? 2 : 3;
    const int32_t wished =
        (is_animated ? ANIMATED_WIDTH : STILL_WIDTH) / MAX(count_columns(solved), fewest);
    return fit_canvas(grid, wished, wished + wished / 4);
}

static void add_heading(json_t *labels, int32_t x, int32_t y, const solution *found) {
    const size_t goals = found->drawn.goal_count;
    if (goals) {
        add_label(labels, x, y + 23, true,
                  goals > 1 ? format_text("Cost to the nearest of %zu goals", goals)
                            : "Cost to the goal");
        return;
    }
    const char *result = has_path(found)
                             ? format_text("cost %.*f", cost_decimals(found, 2), found->answer.cost)
                             : "no path";
    append_text(&result, ", %" PRIu64 " cell%s%s", found->summary.expanded,
                plural_s(found->summary.expanded), found->by->can_watch ? "" : " (not shown)");
    add_label(labels, x, y + 12, true, shortened(found->by->algorithm->name, WIDEST_NAME));
    add_label(labels, x, y + 34, false, found->is_sound ? result : "failed");
}

typedef struct {
    pixel_area whole;
    json_t *labels;
    int32_t next_x;
} legend;

/* Returns the swatch, for the caller to paint. */
static pixel_area add_key(legend *keys, int32_t width, const char *text) {
    const int32_t x = keys->next_x, y = keys->whole.height - LEGEND;
    add_label(keys->labels, x + width + 6, y + SWATCH / 2, false, text);
    keys->next_x += width + 6 + LETTER * text_width(text) + GAP;
    return part_of(keys->whole, x, y, width, SWATCH);
}

static void add_marker_key(legend *keys, int colour_index, const char *text) {
    paint_marker(add_key(keys, SWATCH, text), (mb_cell){SWATCH / 2, SWATCH / 2}, SWATCH / 2,
                 colour_index, 0);
}

static void add_shades_key(legend *keys, const char *text) {
    const pixel_area swatch = add_key(keys, 3 * SHADES, text);
    for (int shade = 0; shade < SHADES; shade++)
        fill_area(part_of(swatch, 3 * shade, 0, 3, SWATCH), pixel_of(FIRST_SHADE + shade, 0));
}

static void add_costs_key(legend *keys, cost_range costs) {
    const pixel_area swatch = add_key(keys, 12 * (COSTLIEST_GROUND + 1),
                                      format_text("cost %d to %d", costs.least, costs.most));
    for (int darkness = 0; darkness <= COSTLIEST_GROUND; darkness++)
        fill_area(part_of(swatch, 12 * darkness, 0, 12, SWATCH), pixel_of(FLOOR_COLOUR, darkness));
}

static void add_legend(const panel_figure *figure, json_t *labels, const solved_maze *solved) {
    legend keys = {.whole = figure->whole, .labels = labels, .next_x = GAP};
    if (solved->asked.goals) {
        const double highest = solved->solutions->highest_cost;
        const int decimals = highest < 100 && has_diagonals(solved->asked.rule);
        add_marker_key(&keys, GOAL_COLOUR, "goal");
        add_shades_key(&keys, format_text("from 0 to %.*f", decimals, highest));
        if (solved->solutions->has_cut_off_floor) {
            const pixel_area swatch = add_key(&keys, SWATCH, "no path");
            fill_area(swatch, pixel_of(WALL_COLOUR, 3)); /* the frame */
            fill_area(part_of(swatch, 1, 1, SWATCH - 2, SWATCH - 2), pixel_of(FLOOR_COLOUR, 0));
        }
        return;
    }
    add_marker_key(&keys, START_COLOUR, "start");
    add_marker_key(&keys, GOAL_COLOUR, "goal");
    fill_area(part_of(add_key(&keys, 2 * SWATCH, "path"), 0, SWATCH / 2 - 1, 2 * SWATCH, 4),
              pixel_of(PATH_COLOUR, 0));
    if (figure->end_time > 1)
        add_shades_key(&keys, "expanded, first to last");
    if (solved->given.grid.costs)
        add_costs_key(&keys, cost_range_of(&solved->given.grid));
}

bool open_panels(const solved_maze *solved, bool is_animated, panel_figure *figure) {
    canvas maze_canvas = panel_canvas(solved, is_animated);
    const pixel_area size = maze_canvas.area;
    const int32_t count = (int32_t)solved->count, columns = count_columns(solved);
    const int32_t bar_width = MAX(size.width, NARROWEST_PANEL);
    const int32_t across = bar_width + GAP, down = HEADING + size.height + 2 * BAR + GAP;
    const int32_t width = MAX(GAP + columns * across, NARROWEST_FIGURE);
    const int32_t height = GAP / 2 + howmany(count, columns) * down + LEGEND;
    const pixel_area whole = {KEPT_ARRAY((size_t)width, (size_t)height), width, width, height};
    *figure = (panel_figure){.whole = whole, .end_time = 1};
    json_t *labels = json_object();
    for (int32_t i = 0; i < count; i++) {
        const int32_t x = GAP + i % columns * across, y = GAP / 2 + i / columns * down + HEADING;
        const scene *shown = &solved->solutions[i].drawn;
        add_heading(labels, x, y - HEADING, &solved->solutions[i]);
        fill_area(part_of(whole, x - 1, y - 1, size.width + 2, size.height + 2),
                  pixel_of(WALL_COLOUR, 3)); /* the frame */
        maze_canvas.area = part_of(whole, x, y, size.width, size.height);
        paint_ground(&maze_canvas, shown);
        paint_ends(&maze_canvas, shown);
        const pixel_area bar = part_of(whole, x, y + size.height + BAR, bar_width, BAR);
        APPEND_KEPT(figure->panels, figure->count, (panel){maze_canvas, bar, shown});
        figure->end_time = MAX(figure->end_time, shown->explored.length);
    }
    add_legend(figure, labels, solved);
    return paint_labels(whole, labels);
}

static void paint_bar(pixel_area bar, uint64_t length, uint64_t time, uint64_t end_time) {
    for (int32_t x = 0; x < bar.width; x++) {
        const uint64_t time_at_x = (uint64_t)x * end_time / (uint64_t)bar.width;
        if (time_at_x < MIN(time, length))
            fill_area(part_of(bar, x, 0, 1, BAR),
                      pixel_of(FIRST_SHADE + (int)(time_at_x * SHADES / length), 0));
    }
}

void advance_panels(panel_figure *figure, uint64_t time) {
    for (const panel *own = figure->panels; own < figure->panels + figure->count; own++) {
        const exploration *explored = &own->shown->explored;
        if (figure->time > 0 && figure->time >= explored->length)
            continue;
        paint_explored(&own->maze, explored, time);
        if (!own->shown->goals)
            paint_bar(own->bar, explored->length, time, figure->end_time);
        if (time >= explored->length) {
            paint_path(&own->maze, own->shown);
            paint_ends(&own->maze, own->shown);
        }
    }
    figure->time = time;
}
