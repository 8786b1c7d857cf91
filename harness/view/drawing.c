#include "view/drawing.h"

#include "workload/query_set.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { USUAL_COLUMNS = 80, MOST_COLUMNS = 8192, MOST_ROWS = 200 };

static const char *const arrows[] = {"↑", "↓", "←", "→", "↖", "↗", "↙", "↘", "*"};

/* In an arrow map, beside the moves. */
enum { MARKED_SEGMENT = MB_SE + 2, MARKED_GOAL };

typedef struct {
    const char *text;
    int colour;
    int darkness; /* in tenths of the way to a wall */
} glyph;

typedef struct {
    const scene *shown;
    const arrow_map *arrows;
    const char *floor; /* for a cell that was not reached; NULL for its cost */
    cost_range costs;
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
                   shade, cost_level(drawn->costs, cost, 6)};
}

static glyph glyph_at(const drawing *drawn, mb_cell cell) {
    const scene *shown = drawn->shown;
    const uint8_t move = *move_at(drawn->arrows, cell);
    if (!shown->goals && is_same_cell(cell, shown->start))
        return (glyph){"S", START_COLOUR, 0};
    if (shown->goals ? move == MARKED_GOAL : is_same_cell(cell, shown->goal))
        return (glyph){"G", GOAL_COLOUR, 0};
    if (!mb_is_free(shown->grid, cell.row, cell.col))
        return move ? (glyph){"!", PATH_COLOUR, 0} : (glyph){"#", WALL_COLOUR, 0};
    if (move)
        return (glyph){arrows[move - 1], PATH_COLOUR, 0};
    const exploration *explored = shown->explored;
    const int32_t block = explored ? explored->block : 1;
    const int shade = shade_of(explored, turn_at(explored, cell.row / block, cell.col / block));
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
    const colour paint = blend(colour_of(cell.colour), colour_of(WALL_COLOUR), cell.darkness, 10);
    const bool is_cost = isdigit((unsigned char)*cell.text);
    const bool is_bare = !is_cost && (cell.colour <= WALL_COLOUR || cell.colour >= FIRST_SHADE);
    fprintf(stream, "\033[%d;48;5;%dm%s%s", is_cost ? 30 : 97,
            16 + 36 * cube_level(paint.red) + 6 * cube_level(paint.green) + cube_level(paint.blue),
            is_bare ? " " : cell.text, is_wide ? " " : "");
}

static void put_plain_row(FILE *stream, const drawing *drawn, int32_t row, bool is_wide) {
    for (int32_t col = 0; col < drawn->shown->grid->cols; col++) {
        if (col && is_wide)
            putc_unlocked(' ', stream);
        for (const char *at = glyph_at(drawn, (mb_cell){row, col}).text; *at; at++)
            putc_unlocked(*at, stream);
    }
    putc_unlocked('\n', stream);
}

void draw_arrows(FILE *stream, const scene *shown, const arrow_map *map) {
    scene bare = *shown;
    bare.explored = NULL;
    for (size_t i = 0; i < shown->goal_count; i++)
        *move_at(map, shown->goals[i]) = MARKED_GOAL;
    for (int32_t row = 0; row < shown->grid->rows; row++)
        put_plain_row(stream, &(drawing){&bare, map, .floor = "·"}, row, true);
}

/* Each cell of the path shows the move that leaves it. */
static void mark_path(const scene *shown, const arrow_map *map) {
    mb_cell at = shown->start;
    for (size_t i = 0; i < shown->length && shown->moves[i] <= MB_SE; i++) {
        *move_at(map, at) = shown->moves[i] + 1;
        at = mb_step(at, (mb_move)shown->moves[i]);
        if (at.row < 0 || at.row >= shown->grid->rows || at.col < 0 || at.col >= shown->grid->cols)
            return;
        *move_at(map, at) = shown->moves[i] + 1;
    }
}

/* The cells that the segments cross, or run beside. */
static void mark_segments(const scene *shown, const arrow_map *map) {
    for (const mb_cell *to = shown->waypoints + 1; to < shown->waypoints + shown->length; to++) {
        const double down = (double)to->row - to[-1].row, across = (double)to->col - to[-1].col;
        const int32_t paces = (int32_t)fmin(fmax(fabs(down), fabs(across)), MB_MAX_SIDE);
        for (int32_t pace = 0; pace < paces; pace++) {
            mb_cell cell = {(int32_t)floor(to[-1].row + down * (pace + 0.5) / paces),
                            (int32_t)floor(to[-1].col + across * (pace + 0.5) / paces)};
            if (!mb_is_free(shown->grid, cell.row, cell.col))
                cell = (mb_cell){cell.row - (down == 0), cell.col - (across == 0)};
            if ((uint32_t)cell.row < (uint32_t)shown->grid->rows &&
                (uint32_t)cell.col < (uint32_t)shown->grid->cols)
                *move_at(map, cell) = MARKED_SEGMENT;
        }
    }
}

void draw_scene(FILE *stream, const scene *shown) {
    const mb_grid *grid = shown->grid;
    const bool is_wide = 2L * grid->cols <= terminal_columns(stream);
    const bool is_coloured = takes_colour(stream);
    arrow_map path;
    open_arrow_map(grid, &path);
    if (shown->length > 0)
        (shown->is_any_angle ? mark_segments : mark_path)(shown, &path);
    const drawing drawn = {shown, &path, grid->costs ? NULL : ".", cost_range_of(grid)};
    for (int32_t row = 0; row < grid->rows; row++) {
        if (!is_coloured) {
            put_plain_row(stream, &drawn, row, is_wide);
            continue;
        }
        for (int32_t col = 0; col < grid->cols; col++)
            put_coloured(stream, glyph_at(&drawn, (mb_cell){row, col}), is_wide);
        fputs("\033[0m\n", stream);
    }
}
