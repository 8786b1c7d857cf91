#include "formats/text/alphabet.h"

#include <ctype.h>
#include <string.h>

static bool is_known(const alphabet *letters, unsigned char symbol) {
    return letters->is_wall[symbol] || symbol == '.' || symbol == '0';
}

static bool is_no_cell(const text_grid *page, unsigned char symbol) {
    return symbol == WORD_SYMBOL || iscntrl(symbol) || isnan(page->parsed.values[symbol]);
}

bool refuse_symbol(const text_grid *page, const alphabet *letters, unsigned char symbol) {
    const bool *is_number = page->parsed.is_number;
    const char *way_out = "correct it, or list all the walls with --wall CHARS and give any ends "
                          "that it marks with --start and --goal";
    if (is_no_cell(page, symbol))
        way_out = "correct or delete it";
    else if (is_number[symbol] && is_number[*letters->order])
        way_out = "give --costs if the numbers are costs, or list all that are walls, as in --wall "
                  "1 or --wall -1,100";
    return failure_at(page->file, letters->first[symbol].row->line,
                      ", column %zu: '%s' has no meaning in this maze; %s",
                      letters->first[symbol].col + 1, symbol_name(page, symbol), way_out);
}

static bool place_marker(const text_grid *page, alphabet *letters, unsigned char symbol) {
    const maze_end which = strchr("SAsa2", symbol) ? MAZE_START : MAZE_GOAL;
    text_place *end = &letters->ends[which];
    if (end_is_given(page->hints, which))
        return true;
    const text_place other = end->row ? letters->first[symbol] : letters->second[symbol];
    *end = end->row ? *end : letters->first[symbol];
    if (!other.row)
        return true;
    const char *note = letters->first['|'].row
                           ? " in rooms"
                           : format_text(", unless it is the wall: then give --wall %c", symbol);
    return failure_at(
        page->file, other.row->line,
        ", column %zu: '%c' marks a second %s, after the one at line %zu, column %zu; "
        "remove one or choose with --%s ROW,COL%s",
        other.col + 1, symbol, end_name(which), end->row->line, end->col + 1, end_name(which),
        note);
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
        if (marks && !letters->is_wall[*symbol]) {
            if (!place_marker(page, letters, *symbol))
                return false;
        } else if (*symbol != ' ') {
            letters->order[letters->count++] = *symbol;
        }
    }
    return true;
}

/* In a maze of two symbols, one that has no meaning is whatever the other is not, and one among
 * blanks is the wall. A number is never guessed at: beside 0, 255 may be wall or floor, and beside
 * 1 it may be a cost. */
static bool guess_symbol(const text_grid *page, alphabet *letters, unsigned char symbol,
                         maze *result) {
    const unsigned char other =
        letters->count == 1 ? ' ' : letters->order[*letters->order == symbol];
    const bool has_partner =
        other == ' ' ? letters->first[' '].row != NULL : is_known(letters, other);
    if (letters->count > 2 || !has_partner || page->parsed.is_number[symbol] ||
        symbol == SURPLUS_SYMBOL)
        return false;
    letters->is_wall[symbol] = !letters->is_wall[other];
    letters->is_guessed = true;
    add_reading(result, ", '%s' as %s", symbol_name(page, symbol),
                letters->is_wall[symbol] ? "wall" : "floor");
    return true;
}

/* Digits among other characters are likely to be mistakes, unless the maze has just one kind of
 * wall and one of floor. */
static bool check_mixture(const text_grid *page, const alphabet *letters) {
    const unsigned char *order = letters->order;
    if (letters->count == 2 && letters->has_walls && letters->has_floor)
        return true;
    for (size_t i = 1; i < letters->count; i++)
        if (!isdigit(order[i]) != !isdigit(order[0]))
            return refuse_symbol(page, letters, order[i]);
    return true;
}

bool judge_symbols(const text_grid *page, alphabet *letters, maze *result) {
    const char *walls = page->hints->walls;
    for (size_t i = 0; i < letters->count; i++) {
        const unsigned char symbol = letters->order[i];
        if (!is_known(letters, symbol) &&
            (is_no_cell(page, symbol) || (!walls && !guess_symbol(page, letters, symbol, result))))
            return refuse_symbol(page, letters, symbol);
        *(letters->is_wall[symbol] ? &letters->has_walls : &letters->has_floor) = true;
    }
    if (!walls)
        return check_mixture(page, letters);
    const bool is_plain = letters->count == 1 && strchr(".01", *letters->order);
    return !letters->count || letters->has_walls || letters->is_wall[' '] || is_plain ||
           failure("%s has none of the walls in --wall '%s'; spell them as the file does, with "
                   "commas between numbers",
                   page->file->name, walls);
}
