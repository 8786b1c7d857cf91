/* The rows of a number grid as terrain, for --costs. */
#include "formats/text/readers.h"

#include "text/values.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static bool refuse_cost(const text_grid *page, size_t col, span field) {
    field = trimmed(field);
    const char *text = format_text("%.*s", (int)MIN(field.length, MOST_NAME), field.text);
    return failure_at(page->file, page->file->line,
                      ", column %zu: '%s' is not a cost; with --costs every cell is a whole number "
                      "from 1 to 65535 or a wall, which is %s",
                      col + 1, printable_text(text),
                      page->hints->walls ? format_text("--wall %s", page->hints->walls)
                                         : "0 unless named as in --wall -1 or --wall inf");
}

/* 1.000 and 1,000 are a thousand where a spreadsheet groups digits. */
static bool may_group_digits(span number) {
    const char *mark = number.text + strspn(number.text, "0123456789");
    return number.text + number.length == mark + 4 && strchr(".,", *mark) && *number.text != '0' &&
           strspn(mark + 1, "0123456789") >= 3;
}

static bool parse_cost(const text_grid *page, span field, uint16_t *cost) {
    const char *walls = page->hints->walls;
    double number;
    field = unquoted(field);
    *cost = 0;
    if (walls && field.length && (page->separator == PACKED || !page->wall_number_count) &&
        memmem(walls, strlen(walls), field.text, field.length))
        return true;
    if (!read_number(field, &number) || may_group_digits(field))
        return false;
    for (size_t i = 0; i < page->wall_number_count; i++)
        if (is_same_number(page->parsed.values[page->wall_numbers[i]], number))
            return true;
    return number >= (walls != NULL) && number <= UINT16_MAX &&
           (*cost = (uint16_t)number) == number;
}

static bool add_digits(const text_grid *page, span line, uint16_t *costs, text_row *row) {
    line = trimmed(line);
    for (size_t col = 0; col < line.length; col++) {
        const span field = {line.text + col, 1};
        costs[col] = (uint16_t)(*field.text - '0');
        if ((costs[col] > 9 || page->hints->walls) && !parse_cost(page, field, &costs[col]))
            return refuse_cost(page, col, field);
    }
    row->filled = line.length;
    return true;
}

/* Empty fields may stand before and after the cells, but not among them. */
static bool add_fields(const text_grid *page, span line, uint16_t *costs, text_row *row) {
    const char *const end = line.text + line.length;
    size_t col = 0;
    for (const char *at = line.text, *next; at <= end; at = next + 1) {
        unsigned whole = 0;
        for (next = at; next < end && *next >= '0' && *next <= '9' && whole <= UINT16_MAX; next++)
            whole = 10 * whole + (unsigned)(*next - '0');
        uint16_t cost = (uint16_t)whole;
        if (next == at || whole > UINT16_MAX || (next < end && *next != page->separator) ||
            page->hints->walls) {
            next = memchr(at, page->separator, (size_t)(end - at));
            next = next ? next : end;
            const span field = {at, (size_t)(next - at)};
            if (!unquoted(field).length) {
                col += page->separator != ' ';
                continue;
            }
            if (!parse_cost(page, field, &cost))
                return refuse_cost(page, col, field);
        }
        if (!row->filled)
            row->filled_start = col;
        if (col != row->filled_start + row->filled)
            return refuse_cost(page, row->filled_start + row->filled, (span){"", 0});
        costs[row->filled++] = cost;
        col++;
    }
    return true;
}

bool add_maze_row(text_grid *page, span line) {
    const bool is_first = !page->row_count || !last_row(page)->filled;
    if (!page->costs && !(page->hints->has_costs && is_first &&
                          (page->hints->walls || strpbrk(line.text, "0123456789"))))
        return add_symbols(page, line);
    if (!page->costs || page->cost_capacity < page->cost_count + line.length + 1) {
        page->cost_capacity = 2 * page->cost_count + line.length + 1;
        page->costs =
            must_have(reallocarray(page->costs, page->cost_capacity, sizeof *page->costs));
    }
    text_row row = {page->file->line, page->layer_count, .layer_end = page->layer_count};
    uint16_t *costs = page->costs + page->cost_count;
    if (!(page->separator == PACKED ? add_digits(page, line, costs, &row)
                                    : add_fields(page, line, costs, &row)))
        return false;
    page->cost_count += row.filled;
    row.length = row.filled_end = row.filled_start + row.filled;
    return keep_text_row(page, row);
}
