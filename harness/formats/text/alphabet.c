#include "formats/text/alphabet.h"

#include <ctype.h>
#include <string.h>

static bool is_floor(const text_grid *page, unsigned char symbol) {
    return symbol && strchr(page->is_map ? ".GSE" : ".0", symbol);
}

static bool is_no_cell(const text_grid *page, unsigned char symbol) {
    return symbol == WORD_SYMBOL || iscntrl(symbol) || isnan(page->parsed.values[symbol]);
}

bool refuse_symbol(const text_grid *page, const alphabet *letters, unsigned char symbol) {
    const bool *is_number = page->parsed.is_number;
    const char *way_out = "correct it, or list all the walls with --wall CHARS and give any ends "
                          "that it marks with --start and --goal";
    if (page->is_map)
        way_out = "if it is a weighted map from Moving AI, whose letters have no fixed costs, "
                  "write the rows alone with a cost for each letter, and give --costs";
    else if (is_no_cell(page, symbol))
        way_out = "correct or delete it";
    else if (is_number[symbol] && is_number[*letters->order])
        way_out = "give --costs if the numbers are costs, or list all that are walls, as in --wall "
                  "1 or --wall -1,100";
    return failure_at(page->file, letters->first[symbol].row->line,
                      ", column %zu: '%s' has no meaning in this maze; %s",
                      letters->first[symbol].col + 1, symbol_name(page, symbol), way_out);
}

static bool place_marker(const text_grid *page, alphabet *letters, unsigned char symbol) {
    const bool is_start = strchr("SAsa2", symbol);
    const char *role = is_start ? "start" : "goal";
    text_place *end = is_start ? &letters->start : &letters->goal;
    if (is_start ? page->hints->start_is_given : page->hints->goal_is_given)
        return true;
    const text_place other = end->row ? letters->first[symbol] : letters->second[symbol];
    *end = end->row ? *end : letters->first[symbol];
    return !other.row ||
           failure_at(
               page->file, other.row->line,
               ", column %zu: '%c' marks a second %s, after the one at line %zu, column %zu; "
               "remove one or choose with --%s ROW,COL%s",
               other.col + 1, symbol, role, end->row->line, end->col + 1, role,
               letters->first['|'].row
                   ? " in rooms"
                   : format_text(", unless it is the wall: then give --wall %c", symbol));
}

static bool is_single(const text_grid *page, const alphabet *letters, unsigned char symbol) {
    return letters->first[symbol].row && !letters->second[symbol].row &&
           !is_wall_symbol(page, symbol);
}

/* One 2 and one 3 among numbers are the ends, unless letters are. More of them are costs. */
static bool has_numbered_ends(const text_grid *page, const alphabet *letters) {
    for (int symbol = 'A'; symbol <= 'z'; symbol++)
        if (letters->first[symbol].row && is_marker_symbol((unsigned char)symbol))
            return false;
    return (letters->has_digits || page->hints->walls) &&
           (is_single(page, letters, '2') || page->hints->start_is_given) &&
           (is_single(page, letters, '3') || page->hints->goal_is_given);
}

bool take_census(const text_grid *page, alphabet *letters) {
    *letters = (alphabet){0};
    unsigned char found[SYMBOLS];
    size_t count = 0;
    for (const text_row *row = page->rows; row < page->rows + page->row_count; row++)
        FOR_LAYERS(each, page, row) {
            text_place *first = &letters->first[each->symbol];
            text_place *second = &letters->second[each->symbol];
            for (size_t col = 0; !second->row && (col = next_column(row, each, col)) < row->length;
                 col++) {
                if (!first->row)
                    found[count++] = each->symbol;
                *(first->row ? second : first) = (text_place){row, col};
            }
        }
    letters->has_digits = letters->first['0'].row || letters->first['1'].row;
    const bool numbers_mark = has_numbered_ends(page, letters);
    for (const unsigned char *symbol = found; symbol < found + count; symbol++) {
        const bool marks =
            is_marker_symbol(*symbol) || (numbers_mark && (*symbol == '2' || *symbol == '3') &&
                                          is_single(page, letters, *symbol));
        letters->is_wall[*symbol] = is_wall_symbol(page, *symbol);
        if (marks && !page->is_map && !letters->is_wall[*symbol]) {
            if (!place_marker(page, letters, *symbol))
                return false;
        } else if (*symbol != ' ') {
            letters->order[letters->count++] = *symbol;
        }
    }
    return true;
}

/* In a maze of just two symbols, one that has no meaning is whatever the other is not. A number is
 * never guessed at: beside 0, 255 may be wall or floor, and beside 1 it may be a cost. */
static bool guess_symbol(const text_grid *page, alphabet *letters, unsigned char symbol,
                         maze *result) {
    const bool is_known = letters->is_wall[symbol] || is_floor(page, symbol);
    const bool has_blanks = letters->first[' '].row && !letters->has_floor && !letters->has_walls;
    if (page->is_map || letters->count + has_blanks != 2 ||
        (!is_known && (page->parsed.is_number[symbol] || symbol == SURPLUS_SYMBOL)) ||
        (letters->has_walls == letters->has_floor && !has_blanks) ||
        (is_known && letters->is_wall[symbol] == letters->has_walls))
        return refuse_symbol(page, letters, symbol);
    letters->is_wall[symbol] = !letters->has_walls;
    *(letters->is_wall[symbol] ? &letters->has_walls : &letters->has_floor) = true;
    letters->is_guessed = true;
    add_reading(result, ", '%s' as %s", symbol_name(page, symbol),
                letters->is_wall[symbol] ? "wall" : "floor");
    return true;
}

bool judge_symbols(const text_grid *page, alphabet *letters, maze *result) {
    const char *walls = page->hints->walls;
    unsigned char first_known = 0, odd = 0;
    for (const unsigned char *at = letters->order; at < letters->order + letters->count; at++) {
        const unsigned char symbol = *at;
        const bool is_known = letters->is_wall[symbol] || is_floor(page, symbol);
        if (!is_known && is_no_cell(page, symbol))
            return refuse_symbol(page, letters, symbol);
        first_known = is_known && !first_known ? symbol : first_known;
        if ((walls && !page->hints->has_costs) ||
            (is_known && !isdigit(symbol) == !isdigit(first_known)))
            *(letters->is_wall[symbol] ? &letters->has_walls : &letters->has_floor) = true;
        else if (!odd || odd == '.') /* digits and drawing do not mix, but a dot is the least odd */
            odd = symbol;
    }
    const bool is_plain =
        letters->count == 1 && (is_floor(page, *letters->order) || *letters->order == '1');
    if (walls && letters->count && !letters->has_walls && !letters->is_wall[' '] && !is_plain)
        return failure("%s has none of the walls in --wall '%s'; spell them as the file does, with "
                       "commas between numbers",
                       page->file->name, walls);
    result->has_water = page->is_map && letters->is_wall['W'];
    return !odd || guess_symbol(page, letters, odd, result);
}
