/* Finds the maze in a text grid: which blanks are margin, which space the cells out, and which are
 * floor. */
#include "formats/text/readers.h"

#include "formats/evidence.h"
#include "text/values.h"

#include <string.h>
#include <sys/param.h>

typedef struct {
    const text_row *top, *bottom; /* both in the maze */
    size_t left, right;           /* `right` is past it */
    size_t step;                  /* 2 where a space follows each cell */
    bool shows_floor;             /* or else blanks are the floor */
} frame;

static size_t cells_between(const frame *area, size_t from, size_t to) {
    return to > from ? (to - from + area->step - 1) / area->step : 0;
}

static bool has_gaps(const frame *area, const text_row *row) {
    return row->filled < cells_between(area, row->filled_start, row->filled_end);
}

static bool refuse_blank_line(const text_grid *page, const text_row *row) {
    return refuse_line(page->file, row->line,
                       "a blank line splits the maze; delete it, and keep one maze to a file");
}

static bool is_in_step(const frame *area, const text_row *row) {
    return row->alternates && (!row->filled || (row->filled_start - area->left) % 2 == 0);
}

/* Whether a space follows each cell. Where floor is blank, such a space could be floor, so it takes
 * a long top row and no exceptions. Elsewhere a few rows out of step are mistakes, to be reported.
 */
static bool is_spaced(const text_grid *page, const frame *area) {
    if (page->separator != PACKED || !is_in_step(area, area->top))
        return false;
    ptrdiff_t in_step = 0;
    for (const text_row *row = area->top; row <= area->bottom; row++)
        in_step += is_in_step(area, row);
    const ptrdiff_t count = area->bottom - area->top + 1;
    return area->shows_floor ? 2 * in_step > count && area->top->filled > 1
                             : in_step == count && area->top->filled > 3;
}

/* Filled from side to side, but for an entrance and an exit. */
static bool is_outer_wall(const frame *area, const text_row *row) {
    const size_t width = area->right - area->left;
    return row->filled_start == area->left && row->filled_end == area->right &&
           row->filled + 2 >= width && 2 * row->filled > width;
}

static bool has_outer_walls(const frame *area) {
    return area->top + 1 < area->bottom && is_outer_wall(area, area->top) &&
           is_outer_wall(area, area->bottom);
}

static bool check_row(const text_grid *page, const frame *area, const text_row *row,
                      bool has_blanks) {
    const size_t expected = cells_between(area, area->top->filled_start, area->top->filled_end);
    const size_t found = cells_between(area, row->filled_start, row->filled_end);
    if (!row->length || (!row->filled && !has_blanks))
        return refuse_blank_line(page, row);
    if (area->step == 2 && !is_in_step(area, row))
        return refuse_line(page->file, row->line,
                           "unlike the other rows, this one lacks a single space between each two "
                           "cells; line it up with them");
    if (has_blanks ? row->length < area->right : found != expected)
        return failure_at(
            page->file, row->line, ": this row has %zu cells, but %s %zu; make all rows as long",
            has_blanks ? row->length : found,
            has_blanks ? "the longest has" : format_text("line %zu has", area->top->line),
            has_blanks ? area->right : expected);
    return has_blanks || (row->filled_start == area->top->filled_start && !has_gaps(area, row)) ||
           refuse_line(page->file, row->line,
                       "this row has an empty cell or is out of line; fill in every cell");
}

/* Where floor shows, blanks around the maze are margin and every row is whole. */
static bool frame_shown_floor(const text_grid *page, const alphabet *letters, frame *area) {
    bool has_blanks = false, is_spaced_widely = area->top < area->bottom;
    for (const text_row *row = area->top; row <= area->bottom; row++) {
        has_blanks |= has_gaps(area, row) && page->separator == PACKED;
        is_spaced_widely &=
            row->filled == area->top->filled && 3 * row->filled <= area->right - area->left + 2;
    }
    if (has_blanks && letters->has_digits && !letters->has_walls)
        return failure("%s has blanks among its 0s; give --wall 0 if 0 is the wall, or else fill "
                       "in every cell",
                       page->file->name);
    if (has_blanks && is_spaced_widely)
        return refuse_line(page->file, area->top->line,
                           "these spaces could be floor or spacing; write floor as . and leave at "
                           "most one space between cells");
    has_blanks &= !letters->has_digits && !letters->is_guessed;
    if (has_blanks && area->step == 1 && !has_outer_walls(area))
        area->left = 0;
    for (const text_row *row = area->top; row <= area->bottom; row++)
        if (!check_row(page, area, row, has_blanks))
            return false;
    return true;
}

/* Where floor is blank, so is whatever a short row lacks. Blanks outside a maze's outer walls are
 * margin; without such walls, a blank row as wide as the maze is part of it. */
static bool frame_blank_floor(const text_grid *page, frame *area) {
    size_t widest = 0, open_on_the_right = 0;
    for (const text_row *row = area->top; row <= area->bottom; row++) {
        if (!row->filled && row > area->top + 1 && is_outer_wall(area, row - 1) &&
            is_outer_wall(area, row + 1) && has_outer_walls(area))
            return refuse_blank_line(page, row);
        widest = MAX(row->length, widest);
        open_on_the_right += row->filled_end < area->right;
    }
    const bool has_floor_above =
        area->left > 0 && area->top > page->rows && area->top[-1].length > area->right;
    if (area->step == 2 || (has_outer_walls(area) && !has_floor_above))
        return true;
    area->left = 0;
    if (open_on_the_right > 1 || area->top->filled_start > 0)
        area->right = widest;
    while (area->top > page->rows && area->top[-1].length == area->right)
        area->top--;
    while (area->bottom < last_row(page) && area->bottom[1].length == area->right)
        area->bottom++;
    return true;
}

/* A layer's 64 columns from `col` on. */
static uint64_t bits_from(const text_row *row, const layer *in, size_t col) {
    if (col >= row->length)
        return 0;
    const uint64_t *word = &in->bits[col / 64];
    const bool straddles = col % 64 && (col | 63) + 1 < row->length;
    return word[0] >> col % 64 | (straddles ? word[1] << (64 - col % 64) : 0);
}

/* Bits 0, 2, 4 and so on, moved together into the lower half. */
static uint64_t even_bits(uint64_t bits) {
    static const uint64_t kept[] = {0x3333333333333333, 0x0F0F0F0F0F0F0F0F, 0x00FF00FF00FF00FF,
                                    0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
    bits &= UINT64_MAX / 3;
    for (int round = 0; round < 5; round++)
        bits = (bits | bits >> (1 << round)) & kept[round];
    return bits;
}

static void copy_cells(const text_grid *page, const alphabet *letters, const frame *area,
                       mb_grid *grid) {
    for (const text_row *row = area->top; row <= area->bottom; row++) {
        uint64_t *walls = row_bits(grid, (size_t)(row - area->top));
        FOR_LAYERS(each, page, row) {
            for (size_t word = 0; letters->is_wall[each->symbol] && word < grid->stride; word++) {
                const size_t col = area->left + 64 * area->step * word;
                const uint64_t bits = bits_from(row, each, col);
                walls[word] |= area->step == 1
                                   ? bits
                                   : even_bits(bits) | even_bits(bits_from(row, each, col + 64))
                                                           << 32;
            }
        }
    }
    invert_map(grid);
}

/* Leaves out an empty line after every row. Under a row with blanks for floor such lines could be
 * rows too, unless they would breach an outer wall. */
static bool drop_double_spacing(text_grid *page, frame *area) {
    const size_t first = (size_t)(area->top - page->rows);
    const size_t count = (size_t)(area->bottom - area->top) / 2 + 1;
    if (count < 2 || (count == 2 && area->bottom == last_row(page)))
        return true;
    for (const text_row *row = area->top + 1; row <= area->bottom; row++)
        if ((row - area->top) % 2 ? row->length : !row->filled)
            return true;
    bool shows_floor = page->costs || page->separator != PACKED;
    FOR_LAYERS(each, page, area->top) {
        shows_floor |= each->symbol == '.' || each->symbol == '0' || each->symbol == '_';
    }
    if (!shows_floor && area->top->filled + 2 < area->right - area->left && !is_spaced(page, area))
        return count == 2 || refuse_blank_line(page, area->top + 1);
    for (size_t i = 0; i < count; i++)
        page->rows[i] = page->rows[first + 2 * i];
    page->row_count = count;
    area->top = page->rows;
    area->bottom = last_row(page);
    return true;
}

/* Files use 0 for a wall as often as 1, so refuse a grid that may be meant the other way round. */
static bool check_sense(const text_grid *page, const alphabet *letters, maze *result) {
    if (page->hints->walls || letters->count != 2 || !(letters->has_digits || letters->is_guessed))
        return true;
    const bool is_wall_first = letters->is_wall[letters->order[0]];
    const char *floor = symbol_name(page, letters->order[is_wall_first]);
    result->advice = format_text("--wall %s if %s is the wall", shell_word(floor), floor);
    return (page->hints->start_is_given && page->hints->goal_is_given) ||
           !may_be_inverted(result) ||
           failure("%s has %s all round it, which could be its outer wall or floor; give --wall %s "
                   "if it is floor, or %s",
                   page->file->name, floor,
                   shell_word(symbol_name(page, letters->order[!is_wall_first])), result->advice);
}

static bool find_frame(text_grid *page, frame *area) {
    *area = (frame){.left = SIZE_MAX, .step = 1};
    for (size_t i = 0; i < page->row_count; i++)
        if (page->rows[i].filled) {
            area->bottom = &page->rows[i];
            area->top = area->top ? area->top : area->bottom;
            area->left = MIN(area->bottom->filled_start, area->left);
            area->right = MAX(area->bottom->filled_end, area->right);
        }
    return area->top ? drop_double_spacing(page, area)
                     : failure("%s holds no maze; draw one with # for walls and . for floor",
                               page->file->name);
}

bool lay_out(text_grid *page, maze *result) {
    frame area;
    alphabet letters;
    if (!find_frame(page, &area) || !take_census(page, &letters))
        return false;
    if (is_line_drawing(page, &letters))
        return read_line_drawing(page, &letters, area.top, area.bottom, result);
    if (!judge_symbols(page, &letters, result))
        return false;
    area.shows_floor = letters.has_floor || page->costs || page->separator == ' ';
    area.step += is_spaced(page, &area);
    if (!(area.shows_floor ? frame_shown_floor(page, &letters, &area)
                           : frame_blank_floor(page, &area)))
        return false;
    const size_t rows = (size_t)(area.bottom - area.top + 1);
    const size_t cols = cells_between(&area, area.left, area.right);
    if (!check_maze_size(page->file->name, rows, cols))
        return false;
    if (page->costs) {
        result->grid = terrain_of((int32_t)rows, (int32_t)cols, page->costs);
        add_reading(result, " of costs");
        return true;
    }
    result->grid = new_map((int32_t)rows, (int32_t)cols, false);
    copy_cells(page, &letters, &area, &result->grid);
    for (maze_end which = MAZE_START; which < MAZE_ENDS; which++) {
        const text_place mark = letters.ends[which];
        if (mark.row)
            set_end(result, which,
                    (mb_cell){(int32_t)(mark.row - area.top),
                              (int32_t)((mark.col - area.left) / area.step)},
                    END_MARKED);
    }
    return check_sense(page, &letters, result);
}
