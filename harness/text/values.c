#include "text/values.h"

#include "system/failure.h"
#include "system/memory.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

bool parse_whole(const char *what, const char *text, uint64_t least, uint64_t most,
                 uint64_t *value) {
    if (!text)
        return true;
    char *end;
    errno = 0;
    const uint64_t number = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || errno || number < least || number > most)
        return failure("%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", what,
                       least, most, text);
    *value = number;
    return true;
}

bool parse_real(const char *what, const char *text, double least, double most, double *value) {
    if (!text)
        return true;
    char *end;
    const double number = strtod(text, &end);
    if (end == text || *end || !(number >= least && number <= most))
        return failure("%s must be a number from %g to %g, not '%s'", what, least, most, text);
    *value = number;
    return true;
}

bool parse_choice(const char *what, const char *text, const char *const *names, unsigned *place) {
    if (!text)
        return true;
    const char *choices = *names;
    for (*place = 0; names[*place]; ++*place) {
        if (strcmp(text, names[*place]) == 0)
            return true;
        if (*place > 0)
            append_text(&choices, "%s%s", names[*place + 1] ? ", " : " or ", names[*place]);
    }
    return failure("%s must be %s, not '%s'", what, choices, text);
}

bool parse_cell(const char *what, const char *text, mb_cell *cell) {
    if (!text)
        return true;
    char *col_text = copy_text(text);
    const char *row_text = strsep(&col_text, ",");
    uint64_t row = 0, col = 0;
    if (!col_text || !parse_whole("", row_text, 0, INT32_MAX, &row) ||
        !parse_whole("", col_text + strspn(col_text, " "), 0, INT32_MAX, &col))
        return failure("%s must be ROW,COL, from 0,0 at the top left, not '%s'", what, text);
    *cell = (mb_cell){(int32_t)row, (int32_t)col};
    return true;
}

bool parse_size(const char *text, mb_recipe *recipe) {
    char *after_rows = copy_text(text);
    const char *rows_text = strsep(&after_rows, "xX");
    uint64_t rows = 0, cols = 0;
    if (!parse_whole("", rows_text, 1, MB_MAX_SIDE, &rows) ||
        !parse_whole("", after_rows ? after_rows : rows_text, 1, MB_MAX_SIDE, &cols) ||
        !mb_size_is_valid((int64_t)rows, (int64_t)cols))
        return failure("a size is SIDE or ROWSxCOLS, with sides from 1 to %d and at most %d cells, "
                       "not '%s'",
                       MB_MAX_SIDE, MB_MAX_CELLS, text);
    recipe->rows = (int32_t)rows;
    recipe->cols = (int32_t)cols;
    return true;
}

static bool parse_parameter(const mb_family *family, const char *text, double *value) {
    const mb_parameter *allowed = family->parameter;
    if (!allowed)
        return failure("the family %s has no parameter; leave out ':%s'", family->name, text);
    const char *what = format_text("in %s, %s", family->name, allowed->meaning);
    if (!allowed->is_whole)
        return parse_real(what, text, allowed->least, allowed->most, value);
    uint64_t whole = 0;
    const bool parsed =
        parse_whole(what, text, (uint64_t)allowed->least, (uint64_t)allowed->most, &whole);
    *value = (double)whole;
    return parsed;
}

bool parse_family(const char *text, const mb_family **family, mb_recipe *recipe) {
    char *parameter = copy_text(text);
    const char *name = strsep(&parameter, ":");
    *family = mb_find_family(name);
    if (!*family)
        return failure("there is no family '%s'; 'mazebench list' shows them all", name);
    recipe->density = (*family)->default_density;
    recipe->has_parameter = parameter != NULL;
    recipe->parameter = 0;
    return !parameter || parse_parameter(*family, parameter, &recipe->parameter);
}

const char *printable_text(const char *text) {
    char *copy = copy_text(text);
    for (char *next = copy; *next;) {
        wchar_t letter;
        const int length = mbtowc(&letter, next, MB_CUR_MAX);
        if (length < 1 || letter > 0x10FFFF || iswcntrl((wint_t)letter))
            *next++ = '?';
        else
            next += length;
    }
    return copy;
}

const char *shell_word(const char *word) {
    static const char harmless[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@";
    if (*word && !word[strspn(word, harmless)])
        return format_text("%s", word);
    char *quoted = KEPT_ARRAY(4 * strlen(word) + 3, 1), *end = quoted;
    *end++ = '\'';
    for (; *word; word++)
        end = *word == '\'' ? stpcpy(end, "'\\''") : mempcpy(end, word, 1);
    *end = '\'';
    return quoted;
}

size_t byte_order_mark(const char *text) {
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}
