#include "formats/text/symbols.h"

#include "system/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <wchar.h>

enum { RUN = 32 };

static bool is_padding(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

span trimmed(span text) {
    while (text.length && is_padding(text.text[0]))
        text.text++, text.length--;
    while (text.length && is_padding(text.text[text.length - 1]))
        text.length--;
    return text;
}

span unquoted(span field) {
    field = trimmed(field);
    const bool is_quoted = field.length >= 2 && (field.text[0] == '"' || field.text[0] == '\'') &&
                           field.text[field.length - 1] == field.text[0];
    return is_quoted ? trimmed((span){field.text + 1, field.length - 2}) : field;
}

static bool holds(span text, char character) {
    return memchr(text.text, character, text.length);
}

/* As in "1 11111": a wall of one digit, with an opening. */
static bool is_wall_of_digits(span line) {
    const char digit = *line.text, run[] = {digit, digit, digit, digit};
    const char others[] = {' ', digit, '\0'};
    return strspn(line.text, others) >= line.length &&
           memmem(line.text, line.length, run, sizeof run);
}

char find_separator(span line, const char *walls, bool has_costs) {
    const span core = trimmed(line);
    for (const char *separator = ";\t,"; *separator; separator++)
        if (holds(core.length > 1 ? core : line, *separator) && !strchr(walls, *separator))
            return *separator;
    if (!has_costs && is_wall_of_digits(core))
        return PACKED;
    /* A row of walls or of truth values has no digits, and is split all the same. */
    const bool has_numbers =
        strcspn(core.text, "0123456789") < core.length || (has_costs && *walls) ||
        read_number((span){core.text, MIN(strcspn(core.text, " "), core.length)}, &(double){0});
    const bool is_decimal = core.length > 2 && isdigit((unsigned char)core.text[0]) &&
                            strncmp(core.text + 1, ".0", 2) == 0;
    return has_numbers && (holds(core, ' ') || is_decimal) ? ' ' : PACKED;
}

void open_symbols(symbol_reader *reader) {
    *reader = (symbol_reader){.named = FIRST_NAMED,
                              .names = {[SURPLUS_SYMBOL] = "...", [BLOCK_SYMBOL] = "█"}};
    for (int symbol = 0; symbol < FIRST_NAMED; symbol++) {
        snprintf(reader->names[symbol], MOST_NAME, iscntrl(symbol) ? "\\x%02X" : "%c", symbol);
        reader->is_number[symbol] = isdigit(symbol);
        reader->values[symbol] = symbol - '0';
    }
}

/* 0 if the text has no symbol yet. */
static unsigned char find_name(const symbol_reader *reader, span text) {
    for (size_t symbol = FIRST_NAMED; symbol < reader->named && text.length < MOST_NAME; symbol++)
        if (!reader->names[symbol][text.length] &&
            memcmp(reader->names[symbol], text.text, text.length) == 0)
            return (unsigned char)symbol;
    return text.length == 3 && memcmp(text.text, "█", 3) == 0 ? BLOCK_SYMBOL : 0;
}

static unsigned char give_name(symbol_reader *reader, size_t symbol, span text) {
    memcpy(memset(reader->names[symbol], 0, MOST_NAME), text.text, MIN(text.length, MOST_NAME - 1));
    return (unsigned char)symbol;
}

static unsigned char add_name(symbol_reader *reader, span text, bool is_number, double value) {
    if (reader->named == SURPLUS_SYMBOL)
        return SURPLUS_SYMBOL;
    reader->is_number[reader->named] = is_number;
    reader->values[reader->named] = value;
    return give_name(reader, reader->named++, text);
}

static bool is_ascii(span text) {
    unsigned char bits = 0;
    for (size_t i = 0; i < text.length; i++)
        bits |= (unsigned char)text.text[i];
    return bits < 0x80;
}

/* Whether every byte that is not ASCII is in its place in a block, E2 96 88. */
static bool has_only_blocks(span line) {
    const unsigned char *byte = (const unsigned char *)line.text;
    if (line.length < 3 || (byte[0] >= 0x80 && byte[0] != 0xE2) ||
        (byte[line.length - 1] >= 0x80 && byte[line.length - 1] != 0x88))
        return false;
    unsigned char misplaced = 0;
    for (size_t i = 1; i < line.length; i++) {
        const unsigned char last = byte[i - 1], own = byte[i];
        misplaced |= ((last == 0xE2) ^ (own == 0x96)) | ((last == 0x96) ^ (own == 0x88)) |
                     ((own >= 0x80) & (own != 0xE2) & (own != 0x96) & (own != 0x88));
    }
    return !misplaced;
}

/* The quick way through a maze of █: keeps each character's first byte, without a branch. */
static void parse_blocks(symbol_reader *reader, span line) {
    unsigned char *symbol = reader->buffer;
#pragma GCC unroll 8
    for (size_t i = 0; i < line.length; i++) {
        const unsigned char byte = (unsigned char)line.text[i];
        *symbol = byte;
        symbol += (signed char)byte > (signed char)0xBF;
    }
    reader->count = (size_t)(symbol - reader->buffer);
}

static void parse_characters(symbol_reader *reader, span line) {
    reader->count = 0;
    for (size_t at = 0, length; at < line.length; at += length) {
        wchar_t character = (unsigned char)line.text[at];
        length =
            character < 0x80 ? 1 : (size_t)mbtowc(&character, line.text + at, line.length - at);
        if (length == 1 || wcwidth(character) != 0) /* an emoji's variation selector is no cell */
            reader->buffer[reader->count++] =
                length == 1 ? (unsigned char)character
                            : field_symbol(reader, (span){line.text + at, length});
    }
}

bool read_number(span field, double *number) {
    char text[64], *end;
    if (field.length >= sizeof text)
        return false;
    *(char *)mempcpy(text, field.text, field.length) = '\0';
    char *comma = strchr(text, ',');
    if (comma)
        *comma = '.';
    *number = strtod(text, &end);
    if (end > text && !*end)
        return !strpbrk(text, "xX");
    *number = strcasecmp(text, "true") == 0;
    return *number == 1 || strcasecmp(text, "false") == 0;
}

unsigned char field_symbol(symbol_reader *reader, span field) {
    field = unquoted(field);
    if (field.length == 0)
        return ' ';
    if (field.length == 1 && isascii(field.text[0]))
        return (unsigned char)field.text[0];
    if (isdigit((unsigned char)field.text[0]) && field.text[1] == '.' &&
        strspn(field.text + 2, "0e+") == field.length - 2)
        return (unsigned char)field.text[0]; /* NumPy's 1.000e+00, which strtod is slow on */
    const unsigned char known = find_name(reader, field);
    double number;
    if (known)
        return known;
    if (!read_number(field, &number))
        return (size_t)mblen(field.text, field.length) == field.length
                   ? add_name(reader, field, false, 0)
                   : give_name(reader, WORD_SYMBOL, field);
    for (size_t symbol = '0'; symbol < reader->named; symbol++)
        if (reader->is_number[symbol] && is_same_number(reader->values[symbol], number))
            return (unsigned char)symbol;
    return add_name(reader, field, true, number);
}

/* The quick way through "0,1,0" and "0, 1, 0": takes RUN fields at once if each is one visible
 * character. `pitch` is the bytes to a field. */
static inline bool take_short_fields(const char *restrict text, size_t pitch, char separator,
                                     unsigned char *restrict symbols) {
    unsigned char unfit = 0;
    for (size_t i = 0; i < RUN; i++, text += pitch) {
        const signed char symbol = (signed char)text[pitch - 2];
        unfit |= (symbol <= ' ') | (symbol == separator) | (text[pitch - 1] != separator) |
                 (pitch == 3 && text[0] != ' ');
        symbols[i] = (unsigned char)symbol;
    }
    return !unfit;
}

static void parse_fields(symbol_reader *reader, span line, char separator) {
    unsigned char *symbol = reader->buffer;
    const char *at = line.text, *const end = at + line.length;
    while (at <= end) {
        const size_t pitch = *at == ' ' ? 3 : 2;
        if ((size_t)(end - at) >= RUN * pitch && at[pitch - 1] == separator &&
            (pitch == 2 ? take_short_fields(at, 2, separator, symbol)
                        : take_short_fields(at, 3, separator, symbol))) {
            at += RUN * pitch;
            symbol += RUN;
            continue;
        }
        const char *next = memchr(at, separator, (size_t)(end - at));
        const span field = {at, (size_t)((next ? next : end) - at)};
        if (separator != ' ' || trimmed(field).length)
            *symbol++ = field_symbol(reader, field);
        at += field.length + 1;
    }
    reader->count = (size_t)(symbol - reader->buffer);
}

bool parse_row(symbol_reader *reader, span line, char separator) {
    if (reader->capacity <= line.length) {
        reader->capacity = line.length + 1;
        reader->buffer = must_have(realloc(reader->buffer, reader->capacity));
    }
    reader->symbols = reader->buffer;
    const bool is_packed = separator == PACKED || !line.length;
    while (is_packed && line.length && line.text[line.length - 1] == '\t')
        line.length--;
    const bool is_wide = !is_ascii(line), has_blocks = is_wide && has_only_blocks(line);
    if (is_wide && !has_blocks && mbstowcs(NULL, line.text, 0) == (size_t)-1)
        return false;
    if (!is_packed)
        parse_fields(reader, line, separator);
    else if (has_blocks)
        parse_blocks(reader, line);
    else if (is_wide)
        parse_characters(reader, line);
    else
        reader->symbols = (const unsigned char *)line.text, reader->count = line.length;
    return true;
}
