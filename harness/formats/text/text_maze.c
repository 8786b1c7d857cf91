/* Tells the kinds of text apart, and makes the first pass over the plain one: a block of rows, with
 * perhaps a size line above it, and words, rules and short lines of numbers above and below. */
#include "formats/text/readers.h"

#include "formats/text/moving_ai.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static const char between_fields[] = " \t\",;", digits[] = "0123456789";
static const char in_numbers[] = "0123456789-,;() \t\r\n";
enum { LOOK_AHEAD = 1024 };

typedef struct {
    size_t size_line;      /* 0 if there is none */
    size_t sides[2];       /* the second is 0 if only one is given */
    bool has_numbers;      /* in lines of their own, which may give the ends in any order */
    text_row above, below; /* the nearest that are no part of the maze */
    size_t width;          /* of the first row */
    bool has_digits;       /* in that row */
    size_t last_cells;     /* the previous line, if it is below the maze's end but like a row */
} surroundings;

/* "7 11", "7,11", "7 x 11" or "7". */
static bool parse_sides(const char *text, size_t sides[2]) {
    sides[0] = sides[1] = 0;
    text += strspn(text, " \t\"");
    for (int i = 0; i < 2 && *text >= '1' && *text <= '9'; i++) {
        char *end;
        sides[i] = strtoull(text, &end, 10);
        text = end + strspn(end, between_fields);
        if (i == 0 && sides[0] > 1 && *text && strchr("xX×", *text))
            text += strspn(text, "xX× ");
    }
    return sides[0] && !*text;
}

static size_t count_cells(const char *line) {
    const span head = {line, MIN(strcspn(line, "\r\n"), LOOK_AHEAD)};
    const bool is_packed = find_separator(head, "", true) == PACKED;
    size_t count = 0;
    for (const char *at = line; at < line + head.length; at++)
        count += !strchr(between_fields, *at) &&
                 (is_packed || at == line || strchr(between_fields, at[-1]));
    return count;
}

/* A line such as "10" or "1 1" can be a row too, and so can any two costs. It is then a size only
 * if the next line has another number of cells. */
static bool is_size_line(const text_grid *page, const char *line, const char *next,
                         size_t sides[2]) {
    if (!parse_sides(line, sides) ||
        (page->separator == PACKED && sides[1] && !strpbrk(line, "xX×"))) /* as in "1 1111" */
        return false;
    const size_t cells = count_cells(next);
    if (!page->hints->has_costs && !page->wall_number_count && (sides[1] || sides[0] <= 9))
        return sides[0] > 1 || sides[1] > 1 || (strcmp(line, "1 1") == 0 && cells == 1);
    return sides[0] <= MB_MAX_SIDE && sides[1] <= MB_MAX_SIDE && cells &&
           cells != count_cells(line);
}

static bool is_numbers(const char *line) {
    return strpbrk(line, digits) && !line[strspn(line, in_numbers)];
}

/* Whether the lines ahead are numbers, and then a row of characters. */
static bool leads_to_characters(const text_grid *page, const char *ahead) {
    const char *row = ahead + strspn(ahead, in_numbers);
    return (row == ahead || strchr("\r\n", row[-1])) && *row && isascii(*row) &&
           (*row == '.' || is_wall_symbol(page, (unsigned char)*row)) &&
           strcspn(row, "0123456789aeiu") >= strcspn(row, "\r\n");
}

/* A line such as =====, unless the maze beside it is drawn with that or with |. */
static bool is_rule(const char *line, const char *beside) {
    return *line && strchr("=-~", *line) && !line[strspn(line, (char[]){*line, ' ', '\0'})] &&
           strcspn(beside, (char[]){*line, '|', '\0'}) >= strcspn(beside, "\r\n");
}

/* Whether the last row counts up, as a table's column numbers or letters do, which would pass for
 * cells. Costs may well count up from 1. */
static bool labels_columns(const text_grid *page) {
    const symbol_reader *row = &page->parsed;
    const size_t first = row->count && row->symbols[0] == ' ';
    size_t col = first + 1;
    while (col < row->count && row->symbols[col] == row->symbols[col - 1] + 1 &&
           isalnum(row->symbols[col]))
        col++;
    if (col - first < 3 || (col < row->count && col - first < 9))
        return false;
    return !page->hints->has_costs || isalpha(row->symbols[first]) ||
           (col - first > 3 && row->symbols[first] == '0' && page->separator != PACKED);
}

/* Takes a line above the maze, or its first row. */
static bool add_leading_line(text_grid *page, span line, surroundings *around) {
    const char *walls = page->hints->walls && !page->wall_number_count ? page->hints->walls : "";
    page->separator = find_separator(line, walls, page->hints->has_costs);
    const size_t named = page->parsed.named;
    if (!add_symbols(page, line))
        return false;
    const text_row row = *last_row(page);
    if (!row.filled)
        return keep_prose(page, line);
    const char *next = source_peek(page->file, LOOK_AHEAD).text;
    next += strspn(next, "\r\n");
    size_t sides[2];
    if (!around->size_line && !around->has_numbers && is_size_line(page, line.text, next, sides)) {
        around->size_line = row.line;
        memcpy(around->sides, sides, sizeof sides);
    } else if (is_numbers(line.text) && leads_to_characters(page, next)) {
        around->has_numbers = true;
    } else if (labels_columns(page)) {
        return refuse_line(
            page->file, row.line,
            "this row labels the columns; save the cells alone, without a header or an index");
    } else if (is_prose(page, &row) || is_rule(line.text, next)) {
        around->above = row;
    } else {
        around->width = row.length;
        around->has_digits = page->hints->has_costs || strpbrk(line.text, digits);
        drop_rows(page, page->row_count - 1);
        return add_maze_row(page, line);
    }
    page->parsed.named = named;
    drop_rows(page, 0);
    return keep_prose(page, line);
}

/* Takes a row, or a line below the maze. `first` is the first row. */
static bool add_later_line(text_grid *page, span line, const char *first, surroundings *around) {
    const size_t count = page->row_count;
    if (page->costs && !around->below.line && add_maze_row(page, line))
        return true;
    if (!add_symbols(page, line))
        return false;
    const text_row row = *last_row(page);
    const bool is_footer =
        !around->has_digits && is_numbers(line.text) && strpbrk(line.text, between_fields);
    const bool is_walled =
        row.length == around->width && is_wall_symbol(page, page->parsed.symbols[0]);
    const bool is_cells =
        is_walled || !(is_footer || is_prose(page, &row) || is_rule(line.text, first));
    if (is_cells && !around->below.line) {
        if (page->costs) /* add_maze_row has recorded why these are no costs */
            return false;
        return page->parsed.named < SURPLUS_SYMBOL || page->hints->walls ||
               refuse_line(page->file, row.line,
                           "there are too many kinds of cell; give --costs if they are costs");
    }
    if (is_cells && row.filled &&
        (row.length == around->width || row.line == around->last_cells + 1) && row.filled > 1)
        return refuse_line(
            page->file, around->below.line,
            "these words split the maze; correct or delete them, and keep one maze to a file");
    around->last_cells = is_cells && row.filled > 3 ? row.line : 0;
    around->has_numbers |= is_footer;
    around->below = around->below.line ? around->below : row;
    drop_rows(page, count);
    return keep_prose(page, line);
}

/* Words as wide as the maze and right beside it could be a mistyped row, unless they are spaced. */
static bool check_caption(const text_grid *page, text_row beside, const text_row *row) {
    const bool is_adjacent = row->line == beside.line + 1 || row->line + 1 == beside.line;
    return !is_adjacent || !row->filled || beside.length != row->length ||
           4 * beside.filled < 3 * row->filled ||
           refuse_line(
               page->file, beside.line,
               "this could be a title or a mistyped row; correct it, or part it from the maze "
               "with a blank line");
}

static bool check_size_line(const text_grid *page, const surroundings *around, const maze *result) {
    const size_t rows = (size_t)user_size(result).row, cols = (size_t)user_size(result).col;
    const size_t *sides = around->sides;
    const bool may_count_lines = around->has_numbers && !sides[1];
    return !around->size_line || may_count_lines ||
           (sides[0] == rows && (sides[1] == cols || !sides[1])) ||
           (sides[0] == cols && sides[1] == rows) ||
           failure_at(page->file, around->size_line,
                      ": this is not the size of the maze below, which has %zu rows of %zu cells; "
                      "correct it or delete the line",
                      rows, cols);
}

static bool read_rows(text_grid *page, const char *first, surroundings *around, maze *result) {
    for (span line; source_line(page->file, &line);)
        if (!add_later_line(page, line, first, around))
            return false;
    add_reading(result, "text");
    if (around->has_numbers)
        result->border_doubt = "has lines of numbers that may be its ends";
    return !page->file->failed && check_caption(page, around->above, page->rows) &&
           check_caption(page, around->below, last_row(page)) && lay_out(page, result);
}

static bool read_any_text(text_grid *page, surroundings *around, maze *result) {
    for (span line; page->file->line < MB_MAX_SIDE;) {
        if (starts_moving_ai_map(page->file))
            return read_moving_ai_map(page->file, page->hints, result);
        const char *opener = find_array(page);
        if (opener)
            return read_array_maze(page, opener, result);
        if (!source_line(page->file, &line))
            break;
        OWNED char *copy = must_have(strdup(line.text)); /* a peek would move it */
        if (!add_leading_line(page, (span){copy, line.length}, around))
            return false;
        if (around->width)
            return read_rows(page, copy, around, result);
    }
    return !page->file->failed &&
           failure("%s holds no maze%s", page->file->name,
                   around->above.line
                       ? ", only words; if its walls are letters, list them with --wall CHARS"
                       : "; draw one with # for walls and . for floor");
}

bool read_text_maze(source *file, const maze_hints *hints, maze *result) {
    text_grid page;
    surroundings around = {0};
    open_text_grid(&page, file, hints);
    const bool is_read =
        read_any_text(&page, &around, result) && check_size_line(&page, &around, result) &&
        take_named_end(&page, MAZE_START, result) && take_named_end(&page, MAZE_GOAL, result);
    close_text_grid(&page);
    return is_read;
}
