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

#include <stdlib.h>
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

static unsigned strokes_of(const text_grid *page, unsigned char symbol) {
    /* The box-drawing characters from U+2500 on. Each letter is 'a' plus the bits of its arms. */
    static const char arms[] = "mmddmmddmmddkkkkggggjjjjffffllllllllhhhhhhhhoooooooonnnnnnnnpppp"
                               "ppppppppppppmmddmdkkkgggjjjffflllhhhooonnnpppkgfjaaaebicebicmdmd";
    wchar_t character = 0;
    mbtowc(&character, page->parsed.names[symbol], MOST_NAME);
    if (character >= 0x2500 && character < 0x2580 && arms[character - 0x2500] != 'a')
        return (unsigned)(arms[character - 0x2500] - 'a');
    if (symbol == '-' || symbol == '|')
        return symbol == '-' ? WEST | EAST : NORTH | SOUTH;
    if (symbol == '_')
        return UNDERSCORE;
    if (symbol == '+' || symbol == 'o' || symbol == ':')
        return POST;
    return symbol == ' ' || symbol == '.' || symbol == '*' || is_marker_symbol(symbol) ? 0
                                                                                       : NO_STROKE;
}

bool is_line_drawing(const text_grid *page, const alphabet *letters) {
    unsigned all = 0;
    for (size_t i = 0; i < letters->count; i++)
        all |= strokes_of(page, letters->order[i]);
    return !page->hints->walls && all & (EAST | UNDERSCORE) && all & NORTH;
}

static bool refuse_drawing(const text_grid *page, const text_row *row, const char *cause) {
    return failure_at(page->file, row->line,
                      ": %s; correct it, or read each character as a cell with "
                      "--wall CHARS, as in --wall '+-|'",
                      cause);
}

/* The lines of the lattice along one axis, in pixels. `first` is 0 until there is one. */
typedef struct {
    int32_t first, last, pitch;
} line_spacing;

static void add_line(line_spacing *lines, int32_t at) {
    if (!lines->first)
        lines->first = at;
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

static mb_grid draw(const text_grid *page, const text_row *top, mb_cell size,
                    line_spacing lines[AXES]) {
    mb_grid light = open_map(size.row, size.col, false);
    for (const text_row *row = top; row < top + size.row / 2; row++)
        FOR_LAYERS(each, page, row) {
            const unsigned strokes = strokes_of(page, each->symbol);
            for (size_t col = 0; strokes && (col = next_column(row, each, col)) < row->length;
                 col++)
                draw_character(&light, lines,
                               (mb_cell){2 * (int32_t)(row - top) + 1, 2 * (int32_t)col + 1},
                               strokes);
        }
    return light;
}

static bool read_drawing(const text_grid *page, const alphabet *letters, const text_row *top,
                         const mb_grid *light, const line_spacing lines[AXES], maze *result) {
    lattice rooms = {.is_exact = true};
    for (axis a = DOWN; a < AXES; a++) {
        /* Only box-drawing characters and underscores can join with no character between them. */
        const bool is_tight = !letters->first['|'].row || (a == DOWN && lines[a].first % 2 == 0);
        if (lines[a].pitch < (is_tight ? 2 : 4) || lines[a].pitch % 2 ||
            lines[a].last == lines[a].first)
            return refuse_drawing(page, top, "the walls from here on are not evenly spaced");
        rooms.axes[a] = (lattice_axis){lines[a].first + 1, lines[a].pitch, 1,
                                       (lines[a].last - lines[a].first) / lines[a].pitch};
    }
    mb_cell unclear;
    if (!read_rooms(light, &rooms, &result->grid, &unclear))
        return refuse_drawing(
            page, top + (unclear.row - (unclear.row > 0)) / 2,
            format_text("the wall at column %d is only partly drawn", unclear.col / 2 + 1));
    result->has_rooms = true;
    for (maze_end which = MAZE_START; which < MAZE_ENDS; which++) {
        const text_place mark = letters->ends[which];
        if (mark.row) {
            const double y = 2.0 * (double)(mark.row - top) + 1.5, x = 2.0 * (double)mark.col + 1.5;
            set_end(result, which, to_grid_cell(result, nearest_cell(&rooms, y, x)), END_MARKED);
        }
    }
    if (cell_count(&result->grid) == 9 ||
        (result->has_start && result->has_goal && is_same_cell(result->start, result->goal)))
        return refuse_drawing(page, top, "these lines frame a room and not a maze");
    add_reading(result, ", thin walls, %d by %d characters a room", lines[ACROSS].pitch / 2,
                lines[DOWN].pitch / 2);
    return true;
}

bool read_line_drawing(const text_grid *page, const alphabet *letters, const text_row *top,
                       const text_row *bottom, maze *result) {
    for (size_t i = 0; i < letters->count; i++)
        if (strokes_of(page, letters->order[i]) == NO_STROKE)
            return refuse_symbol(page, letters, letters->order[i]);
    const size_t height = 2 * (size_t)(bottom - top) + 3;
    size_t width = 0;
    for (const text_row *row = top; row <= bottom; row++) {
        if (!row->length)
            return refuse_drawing(page, row, "a blank line splits the maze");
        width = MAX(2 * row->length + 1, width);
    }
    if (!check_maze_size(format_text("%s, at two pixels to a character,", page->file->name), height,
                         width))
        return false;
    line_spacing lines[AXES] = {{0}};
    mb_grid light = draw(page, top, (mb_cell){(int32_t)height, (int32_t)width}, lines);
    const bool is_read = read_drawing(page, letters, top, &light, lines, result);
    mb_grid_destroy(&light);
    return is_read;
}
