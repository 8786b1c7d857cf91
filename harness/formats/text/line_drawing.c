/* Thin-wall mazes in text. Each character is drawn as pixels, two to a side with its neighbours
 * sharing those between them, and the drawing is read as a picture is.
 *
 *     +-+        #####          _ _
 *                #   #                    #######
 *     | |        #   #         |  _|     #       #
 *                #   #                   #    ####
 *     + +        #   #
 */
#include "formats/text/readers.h"

#include "formats/lattice.h"
#include "system/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    NORTH = 1 << MB_N,
    SOUTH = 1 << MB_S,
    WEST = 1 << MB_W,
    EAST = 1 << MB_E,
    POST = 16,
    UNDERSCORE = 32,
    NO_STROKE = 64 /* a symbol that has no place in a drawing */
};

typedef struct {
    uint8_t *strokes; /* of each character */
    size_t length, line;
} drawn_row;

typedef struct {
    drawn_row *rows;
    size_t count, width;
    bool has_box_symbols;
} drawing;

static unsigned strokes_of(unsigned char symbol) {
    if (symbol > BOX_SYMBOL && symbol < BOX_SYMBOL + POST)
        return symbol - BOX_SYMBOL;
    if (symbol == '-' || symbol == '|')
        return symbol == '-' ? WEST | EAST : NORTH | SOUTH;
    if (symbol == '_')
        return UNDERSCORE;
    if (symbol == '+' || symbol == 'o' || symbol == ':')
        return POST;
    return symbol == ' ' || symbol == '.' || symbol == '*' || is_marker_symbol(symbol) ? 0
                                                                                       : NO_STROKE;
}

/* All the strokes in a line, and NO_STROKE if it is not UTF-8. */
static unsigned parse_strokes(text_grid *page, span line) {
    if (!parse_row(&page->parsed, line, page->separator))
        return NO_STROKE;
    unsigned all = 0;
    for (size_t col = 0; col < page->parsed.count; col++)
        all |= strokes_of(page->parsed.symbols[col]);
    return all;
}

/* A line with a horizontal stroke above one with a vertical stroke, and nothing else in either. A
 * marker may stand above them, and an empty line between them. */
bool starts_line_drawing(text_grid *page) {
    if (page->hints->walls)
        return false;
    static const unsigned wanted[] = {EAST | UNDERSCORE, NORTH};
    size_t found = 0;
    page->parsed.has_box_symbols = true;
    for (size_t ahead = 0; ahead < 4 && found < 2; ahead++) {
        OWNED char *text = source_peek_line(page->file, ahead);
        const span line = {text, strlen(text)};
        if (!found)
            page->separator = find_separator(line, page->hints);
        const unsigned strokes = parse_strokes(page, line);
        if (strokes & wanted[found] && !(strokes & NO_STROKE))
            found++;
        else if (strokes || (found ? line.length : ahead || trimmed(line).length != 1))
            break;
    }
    *page->parsed.other = '\0';
    return page->parsed.has_box_symbols = found == 2;
}

static bool refuse_drawing(const text_grid *page, size_t line, const char *cause) {
    return failure_at(page->file, line,
                      ": %s; correct it, or read each character as a cell with "
                      "--wall CHARS, as in --wall '+-|'",
                      cause);
}

static bool add_drawn_row(text_grid *page, drawing *drawn) {
    const symbol_row *parsed = &page->parsed;
    drawn->width = MAX(parsed->count, drawn->width);
    if (!size_is_allowed(2 * drawn->count + 3, 2 * drawn->width + 1))
        return failure("%s is past the limit of %d characters a side and %d in all for a maze "
                       "drawn with lines; use a smaller maze",
                       page->file->name, MB_MAX_SIDE / 2 - 1, MB_MAX_CELLS / 4);
    uint8_t *strokes = allocate(parsed->count, 1);
    APPEND(drawn->rows, drawn->count, (drawn_row){strokes, parsed->count, page->file->line});
    for (size_t col = 0; col < parsed->count; col++) {
        const unsigned char symbol = parsed->symbols[col];
        strokes[col] = (uint8_t)strokes_of(symbol);
        drawn->has_box_symbols |= symbol > BOX_SYMBOL;
        if (strokes[col] == NO_STROKE) {
            char name[24];
            name_symbol(parsed, symbol, name);
            const char *cause = format_text(
                "'%s' in column %zu has no meaning in a maze drawn with lines", name, col + 1);
            return refuse_drawing(page, page->file->line, cause);
        }
        if (!strokes[col] && is_marker_symbol(symbol) && !place_marker(page, col))
            return false;
    }
    return true;
}

/* Whether the current line is as far below the last row as the second row is below the first. */
static bool is_evenly_spaced(const text_grid *page, const drawing *drawn) {
    const drawn_row *rows = drawn->rows;
    return drawn->count < 2 ||
           page->file->line - rows[drawn->count - 1].line == rows[1].line - rows[0].line;
}

/* The drawing ends at a line of words. It may have an empty line after every row. */
static bool read_drawn_rows(text_grid *page, drawing *drawn, prose *kept) {
    bool has_ended = false;
    for (span line; source_line(page->file, &line);) {
        const unsigned strokes = parse_strokes(page, line);
        const bool is_like_a_row = strokes & NORTH && page->parsed.count == drawn->width;
        if (strokes & NO_STROKE && !is_like_a_row)
            has_ended |= !(strokes & (NORTH | EAST)) || is_prose(page, line, true);
        if (has_ended && is_like_a_row && !(strokes & NO_STROKE))
            return failure_at(page->file, page->file->line, ": %s",
                              "the maze goes on after other text; keep one maze to a file");
        if (!has_ended && strokes && !is_evenly_spaced(page, drawn))
            return refuse_blank_line(page, drawn->rows[drawn->count - 1].line + 1);
        const bool is_row = !has_ended && line.length;
        if (!(is_row ? add_drawn_row(page, drawn) : keep_prose(kept, page->file, line)))
            return false;
    }
    return !page->file->failed;
}

/* The lines of the lattice along one axis, in pixels. */
typedef struct {
    int32_t first, last, pitch;
    bool is_seen;
} line_spacing;

static void add_line(line_spacing *lines, int32_t at) {
    if (!lines->is_seen)
        *lines = (line_spacing){at, at, lines->pitch, true};
    for (int32_t gap = abs(at - lines->first); gap;) { /* Euclid's algorithm */
        const int32_t rest = lines->pitch % gap;
        lines->pitch = gap;
        gap = rest;
    }
    lines->first = MIN(at, lines->first);
    lines->last = MAX(at, lines->last);
}

/* The character's centre is the pixel at 2 * row + 1, 2 * col + 1. */
static void draw_character(mb_grid *light, line_spacing lines[AXES], mb_cell centre,
                           unsigned strokes) {
    if (strokes & UNDERSCORE) { /* in this style every line of text is a row of rooms */
        centre.row++;
        strokes = WEST | EAST;
        lines[DOWN].pitch = 2;
    }
    if (strokes != (NORTH | SOUTH))
        add_line(&lines[DOWN], centre.row);
    if (strokes != (WEST | EAST))
        add_line(&lines[ACROSS], centre.col);
    mb_set_free(light, centre.row, centre.col, false);
    for (mb_move arm = MB_N; arm <= MB_E; arm++)
        if (strokes >> arm & 1)
            mb_set_free(light, mb_step(centre, arm).row, mb_step(centre, arm).col, false);
}

static void draw(const drawing *drawn, mb_grid *light, line_spacing lines[AXES]) {
    *light = new_map(2 * (int32_t)drawn->count + 1, 2 * (int32_t)drawn->width + 1, false);
    memset(light->bits, 0xFF, (size_t)light->rows * light->stride * sizeof *light->bits);
    for (size_t row = 0; row < drawn->count; row++)
        for (size_t col = 0; col < drawn->rows[row].length; col++)
            if (drawn->rows[row].strokes[col])
                draw_character(light, lines, (mb_cell){2 * (int32_t)row + 1, 2 * (int32_t)col + 1},
                               drawn->rows[row].strokes[col]);
}

static bool locate(const drawing *drawn, const lattice *rooms, text_place mark, const maze *result,
                   mb_cell *cell) {
    for (size_t row = 0; row < drawn->count; row++)
        if (drawn->rows[row].line == mark.line) {
            *cell = to_grid_cell(
                result, nearest_cell(rooms, 2.0 * (double)row + 1.5, 2.0 * (double)mark.col + 1.5));
            return true;
        }
    return false;
}

static bool read_drawing(const text_grid *page, const drawing *drawn, const mb_grid *light,
                         const line_spacing lines[AXES], maze *result) {
    lattice rooms = {.is_exact = true};
    for (axis a = DOWN; a < AXES; a++) {
        /* Only box-drawing characters and underscores can join with no character between them. */
        const bool is_tight = drawn->has_box_symbols || (a == DOWN && lines[a].first % 2 == 0);
        if (lines[a].pitch < (is_tight ? 2 : 4) || lines[a].pitch % 2)
            return refuse_drawing(page, drawn->rows[0].line,
                                  "the walls from here on are not evenly spaced");
        rooms.axes[a] = (lattice_axis){lines[a].first + 1, lines[a].pitch, 1,
                                       (lines[a].last - lines[a].first) / lines[a].pitch};
    }
    mb_cell unclear;
    if (!read_rooms(light, &rooms, result, &unclear)) {
        const char *cause =
            format_text("the wall at column %d is only partly drawn", unclear.col / 2 + 1);
        return refuse_drawing(page, drawn->rows[(unclear.row - (unclear.row > 0)) / 2].line, cause);
    }
    result->has_rooms = true;
    result->has_start = locate(drawn, &rooms, page->start, result, &result->start);
    result->has_goal = locate(drawn, &rooms, page->goal, result, &result->goal);
    if (result->grid.rows * result->grid.cols == 9 ||
        (result->has_start && result->has_goal &&
         !memcmp(&result->start, &result->goal, sizeof result->goal)))
        return refuse_drawing(page, drawn->rows[0].line, "these lines frame a room and not a maze");
    add_reading(result, "text, thin walls, %d by %d characters a room", lines[ACROSS].pitch / 2,
                lines[DOWN].pitch / 2);
    return true;
}

bool read_line_drawing(text_grid *page, prose *kept, maze *result) {
    drawing drawn = {0};
    mb_grid light = {0};
    bool is_read = read_drawn_rows(page, &drawn, kept);
    if (is_read && !drawn.count)
        is_read = refuse_drawing(page, page->file->line, "no row of a maze was found");
    if (is_read) {
        line_spacing lines[AXES] = {{0}};
        draw(&drawn, &light, lines);
        is_read = read_drawing(page, &drawn, &light, lines, result);
    }
    mb_grid_destroy(&light);
    for (size_t row = 0; row < drawn.count; row++)
        free(drawn.rows[row].strokes);
    free(drawn.rows);
    return is_read;
}
