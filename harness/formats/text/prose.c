/* The text above and below a maze: titles, notes, and the code round an array. */
#include "formats/text/readers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

enum { MOST_PROSE = 16 << 20 }; /* bytes: room for a long path written out below its maze */

/* Words have several kinds of letter, and fill a third of the line. A row of cells may have one
 * letter for its floor, or a few among its walls. */
bool is_prose(const text_grid *page, const text_row *row) {
    size_t kinds = 0, letters = 0;
    FOR_LAYERS(each, page, row) {
        wchar_t character = 0;
        mbtowc(&character, page->parsed.names[each->symbol], MOST_NAME);
        const bool is_word = each->symbol == WORD_SYMBOL;
        if (page->parsed.is_number[each->symbol] || is_wall_symbol(page, each->symbol) ||
            !(is_word || iswalpha((wint_t)character) || character == '=' || character == '"'))
            continue;
        kinds += is_word ? 2 : !is_marker_symbol(each->symbol);
        for (size_t col = 0; (col = next_column(row, each, col)) < row->length; col++)
            letters++;
    }
    return kinds > 1 && 3 * letters >= row->filled;
}

bool keep_prose(text_grid *page, span text) {
    for (size_t i = 0; i < text.length; i++)
        APPEND(page->prose.text, page->prose.length, text.text[i]);
    APPEND(page->prose.text, page->prose.length, '\n');
    APPEND(page->prose.text, page->prose.length, '\0');
    return --page->prose.length <= MOST_PROSE ||
           failure_at(page->file, page->file->line,
                      ": over %d MiB of this is text and not a maze; give the maze alone",
                      MOST_PROSE >> 20);
}

/* A capital starts a new word, as in startPos. */
static size_t count_letters(const char *text) {
    size_t count = 0;
    while (isalpha((unsigned char)text[count]) && !(count && isupper((unsigned char)text[count]) &&
                                                    islower((unsigned char)text[count - 1])))
        count++;
    return count;
}

/* `list` has a blank before and after each word. */
static bool is_listed(const char *word, size_t length, const char *list) {
    char wanted[16];
    return length && length < sizeof wanted - 2 &&
           snprintf(wanted, sizeof wanted, " %.*s ", (int)length, word) && strcasestr(list, wanted);
}

/* What follows a name in `startPos = (9, 1)` or `"start": [9.0, 1.0]`. */
static bool parse_pair(const char *text, mb_cell *place) {
    text += strspn(text, "_");
    const size_t length = count_letters(text);
    text += is_listed(text, length, " pos position point cell node ") ? length : 0;
    text += strspn(text, "\"' :=");
    if (!*text || !strchr("([{", *text))
        return false;
    char *comma, *end;
    const double row = strtod(text + 1, &comma), col = strtod(comma + (*comma == ','), &end);
    if (*comma != ',' || end == comma + 1 || !(fabs(row) + fabs(col) <= 2 * MB_MAX_SIDE))
        return false;
    *place = (mb_cell){(int32_t)row, (int32_t)col};
    return place->row == row && place->col == col;
}

static bool names_a_place(const char *rest) {
    for (size_t i = 0; i < 24 && rest[i] && rest[i] != '\n'; i++)
        if (isdigit((unsigned char)rest[i]) || rest[i] == '[' || rest[i] == '{')
            return true;
    return false;
}

/* Code indexes its array by row and then column. In other text the order could be either. */
bool take_named_end(const text_grid *page, maze_end which, maze *result) {
    const char *names = which == MAZE_START ? " start source src entrance entry begin from "
                                            : " goal end finish target exit dest destination to ";
    if (end_is_given(page->hints, which) ||
        (which == MAZE_START ? result->has_start : result->has_goal))
        return true;
    mb_cell named = {-1, -1}, place;
    for (const char *at = page->prose.text; at && *at;) {
        const size_t length = count_letters(at);
        const bool is_name = is_listed(at, length, names);
        at += length ? length : 1;
        if (is_name && page->is_code && parse_pair(at, &place)) {
            const bool is_another = named.row >= 0 && !is_same_cell(place, named);
            if (is_another || !mb_is_free(&result->grid, place.row, place.col))
                return failure("%s names row %d, column %d as the %s, %s; give --start ROW,COL and "
                               "--goal ROW,COL, from 0,0 at the top left%s%s",
                               page->file->name, place.row, place.col, end_name(which),
                               is_another ? "after naming another" : "which is not a free cell",
                               result->advice ? ", or " : "", result->advice ? result->advice : "");
            set_end(result, which, named = place, END_NAMED);
        } else if (is_name && names_a_place(at)) {
            result->border_doubt = "names an end that is not a row and a column for certain";
        }
    }
    return true;
}
