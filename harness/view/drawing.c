#include "view/drawing.h"

#include "formats/map.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { USUAL_COLUMNS = 80, MOST_COLUMNS = 8192, MOST_ROWS = 200 };

/* What a cell of a map of marks holds: 0, 1 + a move, or one of these. */
enum { SEGMENT_MARK = MB_SE + 2, GOAL_MARK };
static const char *const mark_texts[] = {"", "↑", "↓", "←", "→", "↖", "↗", "↙", "↘", "*"};

typedef struct {
    const char *text;
    int colour;
    int darkness;
} glyph;

typedef struct {
    const scene *shown;
    const block_map *marks;
    const char *floor; /* for a cell that was not reached; NULL for its cost */
    cost_range costs;
    bool is_wide, is_coloured;
} drawing;

static long terminal_columns(FILE *stream) {
    struct winsize size;
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
        return size.ws_col;
    const char *columns = getenv("COLUMNS");
    const long stated = columns ? strtol(columns, NULL, 10) : 0;
    return stated > 0 && stated <= MOST_COLUMNS ? stated : USUAL_COLUMNS;
}

bool fits_terminal(FILE *stream, const mb_grid *grid) {
    return grid->cols <= terminal_columns(stream) && grid->rows <= MOST_ROWS;
}

static bool takes_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

/* A digit is the cost itself if all are below 10, or else its place on a scale. */
static glyph cost_glyph(const drawing *drawn, mb_cell cell, int shade) {
    static const char digits[][2] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    const int cost = (int)mb_cell_cost(drawn->shown->grid, cell.row, cell.col);
    return (glyph){digits[drawn->costs.most <= 9 ? cost : 1 + cost_level(drawn->costs, cost, 8)],
                   shade, cost_level(drawn->costs, cost, COSTLIEST_GROUND)};
}

static glyph glyph_at(const drawing *drawn, mb_cell cell) {
    const scene *shown = drawn->shown;
    const uint8_t mark = *byte_at(drawn->marks, cell);
    if (!shown->goals && is_same_cell(cell, shown->start))
        return (glyph){"S", START_COLOUR, 0};
    if (shown->goals ? mark == GOAL_MARK : is_same_cell(cell, shown->goal))
        return (glyph){"G", GOAL_COLOUR, 0};
    if (!mb_is_free(shown->grid, cell.row, cell.col))
        return mark ? (glyph){"!", PATH_COLOUR, 0} : (glyph){"#", WALL_COLOUR, 0};
    if (mark)
        return (glyph){mark_texts[mark], PATH_COLOUR, 0};
    const exploration *explored = &shown->explored;
    const int stage = explored->stages.bytes ? *byte_at(&explored->stages, cell) : 0;
    const int shade = shade_of(explored, stage, explored->length);
    if (!drawn->floor)
        return cost_glyph(drawn, cell, shade);
    return (glyph){shade == FLOOR_COLOUR ? drawn->floor : ":", shade, 0};
}

/* The nearest of the 256 colours that every terminal has: a cube with these levels. */
static int cube_level(uint8_t value) {
    return value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40;
}

/* Walls and floor are bare colour; a cost is a black digit, and the rest is white. */
static void put_coloured(FILE *stream, glyph cell, bool is_wide) {
    const colour paint = cell.darkness ? palette_colour(pixel_of(cell.colour, cell.darkness))
                                       : colour_of(cell.colour);
    const bool is_cost = isdigit((unsigned char)*cell.text);
    const bool is_bare = !is_cost && (cell.colour <= WALL_COLOUR || cell.colour >= FIRST_SHADE);
    fprintf(stream, "\033[%d;48;5;%dm%s%s", is_cost ? 30 : 97,
            16 + 36 * cube_level(paint.red) + 6 * cube_level(paint.green) + cube_level(paint.blue),
            is_bare ? " " : cell.text, is_wide ? " " : "");
}

static void put_rows(FILE *stream, const drawing *drawn) {
    const mb_grid *grid = drawn->shown->grid;
    for (mb_cell at = {0, 0}; at.row < grid->rows; at.row++) {
        for (at.col = 0; at.col < grid->cols; at.col++) {
            const glyph cell = glyph_at(drawn, at);
            if (drawn->is_coloured) {
                put_coloured(stream, cell, drawn->is_wide);
                continue;
            }
            if (at.col && drawn->is_wide)
                putc_unlocked(' ', stream);
            for (const char *byte = cell.text; *byte; byte++)
                putc_unlocked(*byte, stream);
        }
        fputs(drawn->is_coloured ? "\033[0m\n" : "\n", stream);
    }
}

void draw_arrows(FILE *stream, const scene *shown, const block_map *moves) {
    scene bare = *shown;
    bare.explored = (exploration){0};
    for (size_t i = 0; i < shown->goal_count; i++)
        *byte_at(moves, shown->goals[i]) = GOAL_MARK;
    put_rows(stream, &(drawing){.shown = &bare, .marks = moves, .floor = "·", .is_wide = true});
}

static bool is_on_grid(const mb_grid *grid, mb_cell cell) {
    return cell.row >= 0 && cell.row < grid->rows && cell.col >= 0 && cell.col < grid->cols;
}

/* Each cell of the path shows the move that leaves it. */
static void mark_path(const scene *shown, const block_map *map) {
    mb_cell at = shown->start;
    for (size_t i = 0; i < shown->length && shown->moves[i] <= MB_SE; i++) {
        *byte_at(map, at) = shown->moves[i] + 1;
        at = mb_step(at, (mb_move)shown->moves[i]);
        if (!is_on_grid(shown->grid, at))
            return;
        *byte_at(map, at) = shown->moves[i] + 1;
    }
}

/* The cells that the segments cross, or run beside. */
static void mark_segments(const scene *shown, const block_map *map) {
    for (const mb_cell *to = shown->waypoints + 1; to < shown->waypoints + shown->length; to++) {
        const double down = (double)to->row - to[-1].row, across = (double)to->col - to[-1].col;
        const int32_t paces = (int32_t)fmin(fmax(fabs(down), fabs(across)), MB_MAX_SIDE);
        for (int32_t pace = 0; pace < paces; pace++) {
            mb_cell cell = {(int32_t)floor(to[-1].row + down * (pace + 0.5) / paces),
                            (int32_t)floor(to[-1].col + across * (pace + 0.5) / paces)};
            if (!mb_is_free(shown->grid, cell.row, cell.col))
                cell = (mb_cell){cell.row - (down == 0), cell.col - (across == 0)};
            if (is_on_grid(shown->grid, cell))
                *byte_at(map, cell) = SEGMENT_MARK;
        }
    }
}

void draw_scene(FILE *stream, const scene *shown) {
    const mb_grid *grid = shown->grid;
    const block_map path = new_block_map(grid, 1);
    if (shown->length > 0)
        (shown->is_any_angle ? mark_segments : mark_path)(shown, &path);
    put_rows(stream, &(drawing){.shown = shown,
                                .marks = &path,
                                .floor = grid->costs ? NULL : ".",
                                .costs = cost_range_of(grid),
                                .is_wide = 2L * grid->cols <= terminal_columns(stream),
                                .is_coloured = takes_colour(stream)});
}
