#include "view/drawing.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { USUAL_COLUMNS = 80, MOST_ROWS = 200 };

static const char *const arrows[] = {"↑", "↓", "←", "→", "↖", "↗", "↙", "↘"};

typedef struct {
    const char *text;
    int colour;
} glyph;

static long terminal_columns(FILE *stream) {
    struct winsize size;
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
        return size.ws_col;
    const char *columns = getenv("COLUMNS");
    const long stated = columns ? strtol(columns, NULL, 10) : 0;
    return stated > 0 && stated <= LONGEST_PICTURE_SIDE ? stated : USUAL_COLUMNS;
}

bool fits_terminal(FILE *stream, const mb_grid *grid) {
    return grid->cols <= terminal_columns(stream) && grid->rows <= MOST_ROWS;
}

static bool takes_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static glyph glyph_at(const scene *shown, const arrow_map *map, mb_cell cell, const char *floor) {
    const uint8_t move = *move_at(map, cell);
    if (cell.row == shown->start.row && cell.col == shown->start.col)
        return (glyph){"S", START_COLOUR};
    if (cell.row == shown->goal.row && cell.col == shown->goal.col)
        return (glyph){"G", GOAL_COLOUR};
    if (!mb_is_free(shown->grid, cell.row, cell.col))
        return move ? (glyph){"!", PATH_COLOUR} : (glyph){"#", WALL_COLOUR};
    if (move)
        return (glyph){arrows[move - 1], PATH_COLOUR};
    const int shade = shade_at(shown->explored, cell.row, cell.col);
    return (glyph){shade == FLOOR_COLOUR ? floor : ":", shade};
}

/* The nearest of the 256 colours that every terminal has: a cube with these levels. */
static int cube_level(uint8_t value) {
    return value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40;
}

static void put_coloured(FILE *stream, glyph drawn, bool is_wide) {
    const colour paint = colour_of(drawn.colour);
    const bool is_plain = drawn.colour <= WALL_COLOUR || drawn.colour >= FIRST_SHADE;
    fprintf(stream, "\033[97;48;5;%dm%s%s",
            16 + 36 * cube_level(paint.red) + 6 * cube_level(paint.green) + cube_level(paint.blue),
            is_plain ? " " : drawn.text, is_wide ? " " : "");
}

static void put_plain_row(FILE *stream, const scene *shown, const arrow_map *map, int32_t row,
                          const char *floor, bool is_wide) {
    for (int32_t col = 0; col < shown->grid->cols; col++) {
        if (col && is_wide)
            putc_unlocked(' ', stream);
        for (const char *at = glyph_at(shown, map, (mb_cell){row, col}, floor).text; *at; at++)
            putc_unlocked(*at, stream);
    }
    putc_unlocked('\n', stream);
}

void draw_arrows(FILE *stream, const scene *shown, const arrow_map *map) {
    scene bare = *shown;
    bare.explored = NULL;
    for (int32_t row = 0; row < shown->grid->rows; row++)
        put_plain_row(stream, &bare, map, row, "·", true);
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

void draw_scene(FILE *stream, const scene *shown) {
    const mb_grid *grid = shown->grid;
    const bool is_wide = 2L * grid->cols <= terminal_columns(stream);
    const bool is_coloured = takes_colour(stream);
    arrow_map path;
    open_arrow_map(grid, &path);
    mark_path(shown, &path);
    for (int32_t row = 0; row < grid->rows; row++) {
        if (!is_coloured) {
            put_plain_row(stream, shown, &path, row, ".", is_wide);
            continue;
        }
        for (int32_t col = 0; col < grid->cols; col++)
            put_coloured(stream, glyph_at(shown, &path, (mb_cell){row, col}, "."), is_wide);
        fputs("\033[0m\n", stream);
    }
    free(path.moves);
}
