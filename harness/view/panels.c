/* A panel is a heading, the maze, and a bar whose length is the number of cells expanded. */
#include "view/panels.h"

#include "system/memory.h"
#include "text/units.h"
#include "text/width.h"
#include "view/labels.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { /* in pixels */
       STILL_WIDTH = 1560,
       ANIMATED_WIDTH = 1140,
       NARROWEST_PANEL = 250,
       GAP = 18,
       HEADING = 50,
       BAR = 8,
       LEGEND = 34,
       SWATCH = 14,
       NARROWEST_FIGURE = 760
};

enum { WIDEST_NAME = 26 }; /* in letters */

typedef struct {
    int32_t x, y, width, height;
} rectangle;

/* Wide mazes stack, and the last row is as full as it can be. */
static int32_t count_columns(const solved_maze *solved) {
    const double count = (double)solved->count;
    const double height = (double)solved->given->grid.rows / solved->given->grid.cols;
    const double wished = fmax(1, fmin(fmin(count, 4), round(sqrt(3 * count * height))));
    return (int32_t)ceil(count / ceil(count / wished));
}

canvas_size panel_size(const solved_maze *solved, bool is_animated) {
    const mb_grid *grid = &solved->given->grid;
    /* No more than a third of the width, unless the maze is wide or has the figure to itself. */
    const int32_t columns = count_columns(solved);
    const int32_t fewest = grid->cols > 2 * grid->rows ? 1 : solved->count <= 2 ? 2 : 3;
    const int32_t wished =
        (is_animated ? ANIMATED_WIDTH : STILL_WIDTH) / (columns > fewest ? columns : fewest);
    return (canvas_size){wished, wished + wished / 4};
}

static size_t index_of(const panel_figure *drawn, int32_t y, int32_t x) {
    return (size_t)y * (size_t)drawn->width + (size_t)x;
}

static void paint_layer(const panel_figure *drawn, uint8_t *layer, rectangle place,
                        const scene *shown, canvas_size size) {
    canvas painter = open_canvas(shown, size);
    add_path(&painter);
    for (int32_t y = 0; y < place.height; y++)
        memcpy(layer + index_of(drawn, place.y + y, place.x), paint_row(&painter, (uint32_t)y),
               (size_t)place.width);
    close_canvas(&painter);
}

/* A pixel that is the same at all times. */
static void set_fixed(const panel_figure *drawn, int32_t y, int32_t x, uint8_t pixel) {
    drawn->finished[index_of(drawn, y, x)] = pixel;
}

static void draw_maze(const panel_figure *drawn, rectangle place, scene shown, canvas_size size) {
    const exploration *explored = shown.explored;
    const int32_t zoom = measure_canvas(&shown, size).zoom;
    for (int32_t y = -1; y <= place.height; y++)
        for (int32_t x = -1; x <= place.width; x++) {
            const size_t at = index_of(drawn, place.y + y, place.x + x);
            if (y < 0 || x < 0 || y == place.height || x == place.width) {
                set_fixed(drawn, place.y + y, place.x + x, pixel_of(WALL_COLOUR, 3));
                continue;
            }
            drawn->expanded_at[at] = turn_at(explored, y / zoom, x / zoom);
            drawn->finished_at[at] = explored && explored->last_turn ? explored->last_turn : 1;
        }
    paint_layer(drawn, drawn->finished, place, &shown, size);
    shown.length = 0;
    paint_layer(drawn, drawn->expanded, place, &shown, size);
    shown.explored = NULL;
    paint_layer(drawn, drawn->untouched, place, &shown, size);
}

static void draw_bar(const panel_figure *drawn, rectangle place, const exploration *explored) {
    for (int32_t x = 0; x < place.width && explored; x++) {
        const uint32_t turn = 1 + (uint32_t)((double)x * drawn->last_turn / place.width);
        for (int32_t y = 0; y < place.height && turn <= explored->last_turn; y++) {
            const size_t at = index_of(drawn, place.y + y, place.x + x);
            drawn->finished[at] = pixel_of(shade_of(explored, turn), 0);
            drawn->finished_at[at] = turn;
        }
    }
}

static void add_heading(json_t *texts, int32_t y, int32_t x, const solution *found) {
    if (found->goals) {
        add_label(texts, y + 23, x, true,
                  found->goal_count > 1
                      ? format_text("Cost to the nearest of %zu goals", found->goal_count)
                      : "Cost to the goal");
        return;
    }
    add_label(texts, y + 12, x, true, shortened(found->algorithm->name, WIDEST_NAME));
    const char *result = has_path(found)
                             ? format_text("cost %.*f", cost_decimals(found, 2), found->shown.cost)
                             : "no path";
    if (found->is_sound)
        add_label(texts, y + 34, x, false,
                  format_text("%s, %" PRIu64 " cell%s%s", result, found->summary.expanded,
                              plural_s(found->summary.expanded),
                              found->explored.turns ? "" : " (not shown)"));
    else
        add_label(texts, y + 34, x, false, "failed");
}

typedef enum { KEY_START, KEY_GOAL, KEY_PATH, KEY_ORDER, KEY_COST } legend_key;

static uint8_t swatch_pixel(legend_key key, int32_t y, int32_t x, int32_t width) {
    const double down = y - (SWATCH - 1) / 2.0, across = x - (SWATCH - 1) / 2.0;
    switch (key) {
    case KEY_START:
        return pixel_of(hypot(down, across) < SWATCH / 2.0 ? START_COLOUR : FLOOR_COLOUR, 0);
    case KEY_GOAL:
        return pixel_of(GOAL_COLOUR, 0);
    case KEY_PATH:
        return pixel_of(fabs(down) < 2 ? PATH_COLOUR : FLOOR_COLOUR, 0);
    case KEY_ORDER:
        return pixel_of(FIRST_SHADE + x * SHADES / width, 0);
    case KEY_COST:
        break;
    }
    return pixel_of(FLOOR_COLOUR, x * (COSTLIEST_GROUND + 1) / width);
}

static void draw_legend(const panel_figure *drawn, json_t *texts, const solved_maze *solved) {
    const mb_grid *grid = &solved->given->grid;
    const bool is_field = solved->solutions->goals;
    const cost_range costs = cost_range_of(grid);
    const char *cost_text = format_text("cost %d to %d", costs.least, costs.most);
    const struct {
        int32_t x, width;
        const char *text;
    } keys[] = {[KEY_START] = {0, SWATCH, "start"},
                [KEY_GOAL] = {75, SWATCH, "goal"},
                [KEY_PATH] = {150, 2 * SWATCH, "path"},
                [KEY_ORDER] = {240, 3 * SHADES,
                               is_field ? format_text("from 0 to %.*f",
                                                      solved->solutions->highest_cost < 100 &&
                                                              has_diagonals(solved->rule)
                                                          ? 1
                                                          : 0,
                                                      solved->solutions->highest_cost)
                                        : "expanded, first to last"},
                [KEY_COST] = {510, 12 * (COSTLIEST_GROUND + 1), cost_text}};
    const int32_t top = drawn->height - LEGEND;
    for (legend_key key = KEY_START; key <= (grid->costs && !is_field ? KEY_COST : KEY_ORDER);
         key++) {
        if (is_field ? key == KEY_START || key == KEY_PATH
                     : key == KEY_ORDER && drawn->last_turn == 1)
            continue;
        const int32_t left = GAP + keys[key].x -
                             (!is_field         ? 0
                              : key == KEY_GOAL ? keys[KEY_GOAL].x
                                                : keys[KEY_ORDER].x - keys[KEY_GOAL].x);
        for (int32_t y = 0; y < SWATCH; y++)
            for (int32_t x = 0; x < keys[key].width; x++)
                set_fixed(drawn, top + y, left + x, swatch_pixel(key, y, x, keys[key].width));
        add_label(texts, top + SWATCH / 2, left + keys[key].width + 6, false, keys[key].text);
    }
}

static bool add_lettering(const panel_figure *drawn, json_t *texts) {
    OWNED uint8_t *greys = draw_labels(texts, drawn->width, drawn->height);
    for (size_t at = 0; greys && at < index_of(drawn, drawn->height, 0); at++) {
        const int darkness = (UINT8_MAX - greys[at]) * DARKNESSES / (UINT8_MAX + 1);
        if (darkness)
            drawn->finished[at] = pixel_of(WALL_COLOUR, darkness);
    }
    return greys;
}

static void open_figure(const solved_maze *solved, int32_t width, int32_t height,
                        panel_figure *drawn) {
    width = width > NARROWEST_FIGURE ? width : NARROWEST_FIGURE;
    const size_t area = (size_t)width * (size_t)height;
    *drawn = (panel_figure){width,
                            height,
                            allocate(area, 1),
                            allocate(area, 1),
                            allocate(area, 1),
                            allocate(area, sizeof *drawn->expanded_at),
                            allocate(area, sizeof *drawn->finished_at),
                            1};
    for (const solution *found = solved->solutions; found < solved->solutions + solved->count;
         found++)
        if (found->is_sound && found->explored.last_turn > drawn->last_turn)
            drawn->last_turn = found->explored.last_turn;
}

bool draw_panels(const solved_maze *solved, bool is_animated, panel_figure *drawn) {
    const canvas_size size = panel_size(solved, is_animated);
    const canvas measured = measure_canvas(&(scene){.grid = &solved->given->grid}, size);
    const int32_t count = (int32_t)solved->count, columns = count_columns(solved);
    const int32_t inner = measured.width > NARROWEST_PANEL ? measured.width : NARROWEST_PANEL;
    const int32_t across = inner + GAP, down = HEADING + measured.height + 2 * BAR + GAP;
    open_figure(solved, GAP + columns * across,
                GAP / 2 + (count + columns - 1) / columns * down + LEGEND, drawn);
    json_t *texts = json_object();
    for (int32_t i = 0; i < count; i++) {
        const int32_t x = GAP + i % columns * across, y = GAP / 2 + i / columns * down;
        const scene shown = scene_of(solved->given, &solved->solutions[i]);
        add_heading(texts, y, x, &solved->solutions[i]);
        draw_maze(drawn, (rectangle){x, y + HEADING, measured.width, measured.height}, shown, size);
        if (!shown.goals)
            draw_bar(drawn, (rectangle){x, y + HEADING + measured.height + BAR, inner, BAR},
                     shown.explored);
    }
    draw_legend(drawn, texts, solved);
    return add_lettering(drawn, texts);
}

void free_panels(panel_figure *drawn) {
    free(drawn->untouched);
    free(drawn->expanded);
    free(drawn->finished);
    free(drawn->expanded_at);
    free(drawn->finished_at);
}
