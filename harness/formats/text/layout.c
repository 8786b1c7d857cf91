/* Finds the maze in a text grid: which blanks are margin, which space the cells out, and which are
 * floor. */
#include "formats/text/text_grid.h"

#include <sys/param.h>

typedef struct {
    const text_row *top, *bottom; /* both in the maze */
    size_t left, right;           /* `right` is past it */
    size_t step;                  /* 2 where a space follows each cell */
} frame;

static size_t cells_between(const frame *area, size_t from, size_t to) {
    return to > from ? (to - from + area->step - 1) / area->step : 0;
}

static bool has_gaps(const frame *area, const text_row *row) {
    return row->filled < cells_between(area, row->filled_start, row->filled_end);
}

/* Where only walls are written, the blanks or empty fields are the floor, unless they part numbers.
 */
static bool shows_floor(const text_grid *page) {
    return page->has_floor || page->is_map || (page->has_digits && page->separator == ' ');
}

static bool is_in_step(const text_grid *page, const text_row *row) {
    return row->alternates && (!row->filled || (row->filled_start - page->filled_start) % 2 == 0);
}

/* Where floor is blank, only a border of spaced walls tells spacing from floor. Where it shows, a
 * few rows out of step are mistakes, to be reported. */
static bool is_spaced(const text_grid *page, const frame *area) {
    if (page->separator != PACKED || !is_in_step(page, area->top))
        return false;
    size_t in_step = 0;
    for (const text_row *row = area->top; row <= area->bottom; row++)
        in_step += row->filled && is_in_step(page, row);
    return shows_floor(page) ? 2 * in_step > page->filled_rows && area->top->filled > 1
                             : in_step == page->filled_rows && area->top->filled > 3;
}

static bool check_row(const text_grid *page, const frame *area, const text_row *row,
                      bool has_blanks) {
    const size_t expected = cells_between(area, area->top->filled_start, area->top->filled_end);
    const size_t found = cells_between(area, row->filled_start, row->filled_end);
    if (!row->length || (!row->filled && !has_blanks))
        return refuse_blank_line(page, row->line);
    if (area->step == 2 && !is_in_step(page, row))
        return failure_at(page->file, row->line, ": %s",
                          "unlike the other rows, this one lacks a single space between each two "
                          "cells; line it up with them");
    if (has_blanks)
        return row->length >= area->right ||
               failure_at(page->file, row->line,
                          ", column %zu: the row ends, but the longest has %zu columns; make all "
                          "rows as long",
                          row->length + 1, area->right);
    if (found != expected)
        return failure_at(page->file, row->line,
                          ", column %zu: this row has %zu cells, but line %zu has %zu; make all "
                          "rows as long",
                          row->filled_start + (found < expected ? found : expected) * area->step +
                              1,
                          found, area->top->line, expected);
    return (row->filled_start == area->top->filled_start && !has_gaps(area, row)) ||
           failure_at(page->file, row->line, ": %s",
                      "this row has an empty cell or is out of line; fill in every cell");
}

static bool is_spaced_widely(const frame *area) {
    for (const text_row *row = area->top; row <= area->bottom; row++)
        if (row->filled != area->top->filled || 3 * row->filled > area->right - area->left + 2)
            return false;
    return area->top < area->bottom;
}

/* Filled from side to side, but for an entrance and an exit. */
static bool is_outer_wall(const frame *area, const text_row *row) {
    const size_t width = area->right - area->left;
    return row->filled_start == area->left && row->filled_end == area->right &&
           row->filled + 2 >= width && 2 * row->filled > width;
}

/* Where floor shows, blanks around the maze are margin and every row is whole. */
static bool frame_shown_floor(const text_grid *page, frame *area) {
    bool has_blanks = false;
    if (page->separator == PACKED && !(page->has_digits && page->has_walls) && !page->is_map)
        for (const text_row *row = area->top; row <= area->bottom; row++)
            has_blanks |= has_gaps(area, row);
    if (has_blanks && page->has_digits)
        return failure("%s has blanks among its 0s; give --wall 0 if 0 is the wall, or else fill "
                       "in every cell",
                       page->file->name);
    if (has_blanks && is_spaced_widely(area))
        return failure_at(page->file, area->top->line, ": %s",
                          "these spaces could be floor or spacing; write floor as . and leave at "
                          "most one space between cells");
    if (has_blanks && area->step == 1 &&
        !(is_outer_wall(area, area->top) && is_outer_wall(area, area->bottom)))
        area->left = 0;
    for (const text_row *row = area->top; row <= area->bottom; row++)
        if (!check_row(page, area, row, has_blanks))
            return false;
    return true;
}

/* No path can use the blanks behind a wall with one opening. */
static bool is_walled_on_the_right(const text_grid *page, const frame *area) {
    size_t openings = 0;
    for (const text_row *row = area->top; row <= area->bottom; row++)
        openings += !text_grid_has_wall(page, row, area->right - 1);
    return openings <= 1 && text_grid_has_wall(page, area->top, 0);
}

static bool has_floor_all_round(const text_grid *page, const frame *area) {
    return area->left > 0 && area->top > page->rows && area->top[-1].length > area->right &&
           area->bottom + 1 < page->rows + page->row_count && area->bottom[1].length > area->right;
}

static bool has_outer_walls(const text_grid *page, const frame *area) {
    return area->top + 1 < area->bottom && is_outer_wall(area, area->top) &&
           is_outer_wall(area, area->bottom) && !has_floor_all_round(page, area);
}

static bool check_one_maze(const text_grid *page, const frame *area) {
    for (const text_row *row = area->top + 2; row + 1 < area->bottom; row++)
        if (!row->filled && is_outer_wall(area, row - 1) && is_outer_wall(area, row + 1))
            return check_row(page, area, row, false);
    return true;
}

/* Where floor is blank, so is whatever a short row lacks. Blanks outside a maze's outer walls are
 * margin; without such walls, a blank row as wide as the maze is part of it. */
static bool frame_blank_floor(const text_grid *page, frame *area) {
    if (area->step == 2)
        return true;
    if (has_outer_walls(page, area))
        return check_one_maze(page, area);
    area->left = 0;
    if (!is_walled_on_the_right(page, area))
        for (const text_row *row = area->top; row <= area->bottom; row++)
            area->right = MAX(row->length, area->right);
    while (area->top > page->rows && area->top[-1].length == area->right)
        area->top--;
    while (area->bottom + 1 < page->rows + page->row_count && area->bottom[1].length == area->right)
        area->bottom++;
    return true;
}

static bool has_blank_cells(const frame *area) {
    for (const text_row *row = area->top; row <= area->bottom; row++)
        if (row->filled < cells_between(area, area->left, area->right))
            return true;
    return false;
}

/* The 64 symbols from `col` on; those past the row's end are no walls. */
static uint64_t walls_from(const text_grid *page, const text_row *row, size_t col) {
    if (col >= row->length)
        return 0;
    const uint64_t *word = &page->walls[row->first_word + col / 64];
    const bool straddles = col % 64 && (col | 63) + 1 < row->length;
    return word[0] >> col % 64 | (straddles ? word[1] << (64 - col % 64) : 0);
}

static uint64_t even_bits(uint64_t bits) {
    static const uint64_t kept[] = {0x3333333333333333, 0x0F0F0F0F0F0F0F0F, 0x00FF00FF00FF00FF,
                                    0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
    bits &= UINT64_MAX / 3;
    for (int round = 0; round < 5; round++)
        bits = (bits | bits >> (1 << round)) & kept[round];
    return bits;
}

static void copy_cells(const text_grid *page, const frame *area, mb_grid *grid) {
    uint64_t *word = grid->bits;
    for (const text_row *row = area->top; row <= area->bottom; row++) {
        for (size_t col = area->left; col < area->right; col += 64 * area->step) {
            const uint64_t walls = walls_from(page, row, col);
            *word++ = area->step == 1
                          ? ~walls
                          : ~(even_bits(walls) | even_bits(walls_from(page, row, col + 64)) << 32);
        }
        word[-1] &= UINT64_MAX >> (-grid->cols & 63);
    }
}

static bool locate(const frame *area, text_place mark, mb_cell *cell) {
    for (const text_row *row = area->top; row <= area->bottom && mark.line; row++)
        if (row->number == mark.row) {
            *cell = (mb_cell){(int32_t)(row - area->top),
                              (int32_t)((mark.col - area->left) / area->step)};
            return true;
        }
    return false;
}

/* Leaves out an empty line after every row. Where floor is blank, such lines could be rows, unless
 * they would breach an outer wall. */
static bool drop_double_spacing(text_grid *page) {
    text_row *top = page->rows;
    while (!top->filled)
        top++;
    const size_t count = page->filled_rows, left = (size_t)(page->rows + page->row_count - top);
    if (count < 2 || left < 2 * count - (count > 2))
        return true;
    for (size_t i = 1; i < count; i++)
        if (top[2 * i - 1].length || !top[2 * i].filled)
            return true;
    if (!page->costs && !shows_floor(page) &&
        top->filled + 2 < page->filled_end - page->filled_start)
        return count == 2 || refuse_blank_line(page, top[1].line);
    for (size_t i = 0; i < count; i++)
        page->rows[i] = top[2 * i];
    page->row_count = count;
    return true;
}

bool lay_out(text_grid *page, maze *result) {
    if (!page->filled_rows)
        return failure("%s holds no maze; draw one with # for walls and . for floor",
                       page->file->name);
    if (!drop_double_spacing(page))
        return false;
    if (page->costs)
        return lay_out_costs(page, result);
    if (page->has_unnamed_floor && !page->has_walls)
        return failure("%s has none of the walls in --wall '%s'; spell them as the file does",
                       page->file->name, page->hints->walls);
    frame area = {page->rows, page->rows + page->row_count - 1, page->filled_start,
                  page->filled_end, .step = 1};
    while (!area.top->filled)
        area.top++;
    while (!area.bottom->filled)
        area.bottom--;
    if (is_spaced(page, &area))
        area.step = 2;
    const bool is_framed =
        shows_floor(page) ? frame_shown_floor(page, &area) : frame_blank_floor(page, &area);
    if (!is_framed || !close_alphabet(page, has_blank_cells(&area), result) ||
        !create_grid(page->file->name, (uint64_t)(area.bottom - area.top + 1),
                     cells_between(&area, area.left, area.right), &result->grid))
        return false;
    copy_cells(page, &area, &result->grid);
    result->has_start = locate(&area, page->start, &result->start);
    result->has_goal = locate(&area, page->goal, &result->goal);
    if (page->has_digits && !page->hints->walls)
        result->advice = "--wall 0 if 0 is the wall";
    return true;
}
