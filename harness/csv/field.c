#include "csv/field.h"

#include "system/failure.h"
#include "system/memory.h"
#include "text/values.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { EXACT_DIGITS = 15 }; /* that a double, and so a spreadsheet, keeps */

/* A field of the form DIGITS[MARK DIGITS]REST. */
typedef struct {
    char *text, *rest;
    char *mark;      /* NULL if it has none */
    uint64_t digits; /* those on both sides of the mark, as one number; it may have overflowed */
    size_t whole_length, fraction_length;
} numeral;

static char *take_digits(char *text, uint64_t *digits) {
    for (; *text >= '0' && *text <= '9'; text++)
        *digits = 10 * *digits + (uint64_t)(*text - '0');
    return text;
}

static numeral split_numeral(char *text) {
    numeral number = {.text = text};
    number.rest = take_digits(text, &number.digits);
    number.whole_length = (size_t)(number.rest - text);
    if (*number.rest == '.' || *number.rest == ',') {
        number.mark = number.rest;
        number.rest = take_digits(number.mark + 1, &number.digits);
        number.fraction_length = (size_t)(number.rest - number.mark - 1);
    }
    return number;
}

/* Holds the number's mark against the file's others, and leaves a point in its place. A number such
 * as 12.345 may have a thousands separator, unless it is just what write_row would have written. */
static bool note_mark(number_style *style, const csv_column *column, const numeral *number,
                      size_t line) {
    if (style->decimal_mark && *number->mark != style->decimal_mark)
        return failure("%s is '%s', but earlier numbers have the decimal mark '%c'", column->name,
                       number->text, style->decimal_mark);
    style->decimal_mark = *number->mark;
    const bool may_be_grouped = number->fraction_length == 3 && !*number->rest &&
                                number->whole_length - 1 < 3 && *number->text != '0';
    const bool is_as_written =
        style->separator == ',' && *number->mark == '.' && column->decimals >= 3;
    style->is_settled |= !may_be_grouped;
    if (may_be_grouped && !is_as_written && !style->doubt) {
        style->doubt =
            format_text("%s is '%s', which may be a fraction or have a thousands separator",
                        column->name, number->text);
        style->doubt_line = line;
    }
    *number->mark = '.';
    return true;
}

/* Up to 15 digits and a power of ten are exact, so their quotient is what strtod would give. */
static bool read_real(const csv_column *column, const numeral *number, double *value) {
    *value = NAN;
    if (*number->rest || number->whole_length == 0 ||
        number->whole_length + number->fraction_length > EXACT_DIGITS)
        return !*number->text || parse_real(column->name, number->text, 0, 1e30, value);
    double scale = 1;
    for (size_t i = 0; i < number->fraction_length; i++)
        scale *= 10;
    *value = (double)number->digits / scale;
    return true;
}

/* Data frames write 9 as 9.0. */
static bool has_zero_fraction(const numeral *number) {
    return number->mark && number->fraction_length > 0 &&
           !number->mark[1 + strspn(number->mark + 1, "0")];
}

static bool read_whole(const csv_column *column, const numeral *number, uint64_t *value) {
    *value = number->digits;
    if (column->zero_name && strcasecmp(number->text, column->zero_name) == 0)
        return true;
    if (!number->mark && !*number->rest && number->whole_length - 1 < EXACT_DIGITS)
        return true;
    if (has_zero_fraction(number)) {
        if (number->whole_length > EXACT_DIGITS)
            return failure("%s was rounded to %s", column->name, number->text);
        *number->mark = '\0';
    }
    return parse_whole(column->name, number->text, 0, UINT64_MAX, value);
}

/* A number that has passed through a double and may have lost digits comes out with an exponent. */
static bool read_numeral(const csv_column *column, const numeral *number, char **value) {
    *value = number->text;
    if (has_zero_fraction(number))
        memcpy(number->mark, number->whole_length > EXACT_DIGITS ? "E0" : "\0\0", sizeof "E0");
    else if ((number->mark || *number->rest) && !strpbrk(number->rest, "Ee") &&
             !strstr(number->rest, "digits"))
        return failure("%s must be a whole number, not '%s'", column->name, number->text);
    return true;
}

static bool read_choice(const csv_column *column, const char *text, unsigned *value) {
    for (*value = 0; column->choices[*value]; ++*value)
        if (strcasecmp(text, column->choices[*value]) == 0)
            return true;
    return failure("'%s' is not a known %s", text, column->name);
}

static bool read_text(const csv_column *column, char *text, char **value) {
    *value = text + (*text == '\'' && strchr(GUARDED_STARTS, text[1 + strspn(text + 1, " ")]));
    return **value || column->type == COLUMN_TEXT || failure("%s is empty", column->name);
}

bool read_field(number_style *style, const csv_column *column, char *text, size_t line,
                void *value) {
    if (column->type == COLUMN_NAME || column->type == COLUMN_TEXT)
        return read_text(column, text, value);
    if (column->type == COLUMN_CHOICE)
        return read_choice(column, text, value);
    const numeral number = split_numeral(text);
    const bool has_second_mark = *number.rest == '.' || *number.rest == ',';
    if (number.mark && !has_second_mark && !note_mark(style, column, &number, line))
        return false;
    if (column->type == COLUMN_REAL)
        return read_real(column, &number, value);
    return column->type == COLUMN_WHOLE ? read_whole(column, &number, value)
                                        : read_numeral(column, &number, value);
}
