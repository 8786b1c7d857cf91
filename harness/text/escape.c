#include "text/escape.h"

#include "system/memory.h"
#include "text/stream.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

/* Writes the ASCII digit or punctuation at `mark`, which lies within `text`. */
typedef void mark_writer(FILE *stream, const char *text, const char *mark);

static bool is_drawable(wchar_t letter) {
    return !iswcntrl((wint_t)letter) && letter != 0xFFFE && letter != 0xFFFF && letter <= 0x10FFFF;
}

static void write_with(FILE *stream, const char *text, mark_writer *write_mark) {
    for (const char *next = text, *end = text + strlen(text); next < end;) {
        wchar_t letter = (unsigned char)*next;
        const size_t length =
            letter < 0x80 ? 1 : mbrtowc(&letter, next, (size_t)(end - next), &(mbstate_t){0});
        const bool is_valid = length <= (size_t)(end - next);
        if (*next == '\t' || *next == '\r' || *next == '\n')
            putc_unlocked(' ', stream);
        else if (!is_valid || !is_drawable(letter))
            fputs("\uFFFD", stream);
        else if (write_mark && (ispunct((unsigned char)*next) || isdigit((unsigned char)*next)))
            write_mark(stream, text, next);
        else
            fwrite_unlocked(next, 1, length, stream);
        next += is_valid ? length : 1;
    }
}

static const char *escape(const char *text, mark_writer *write_mark, const char *quote) {
    text_buffer escaped;
    FILE *stream = open_text_stream(&escaped);
    fputs(quote, stream);
    write_with(stream, text, write_mark);
    fputs(quote, stream);
    fclose(stream);
    return keep(escaped.bytes);
}

static void write_markup_mark(FILE *stream, const char *text, const char *mark) {
    (void)text;
    static const char marks[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    const char *special = strchr(marks, *mark);
    if (special)
        fputs(entities[special - marks], stream);
    else
        putc_unlocked(*mark, stream);
}

/* Marks that mean nothing within a line stay bare, so that the source reads well too. */
static void write_markdown_mark(FILE *stream, const char *text, const char *mark) {
    const bool may_open_list = strchr("+-.)", *mark) &&
                               mark == text + strspn(text, " 0123456789") &&
                               (mark[1] == ' ' || mark[1] == *mark || mark[1] == '\0');
    if (strchr("<>&", *mark))
        write_markup_mark(stream, text, mark);
    else
        fprintf(stream, may_open_list || strchr("\\`*_[]|~#$@", *mark) ? "\\%c" : "%c", *mark);
}

/* gnuplot runs backticks even within quotes, so marks go as octal escapes. Version 5 reads a fourth
 * digit where 6 does not, so digits that follow one are escaped too. The SVG terminal copies "&#x"
 * and "]]>" into the file as they are: an invisible word joiner splits those two. */
static void write_gnuplot_mark(FILE *stream, const char *text, const char *mark) {
    const char *cause = mark;
    while (cause > text && isdigit((unsigned char)*cause))
        cause--;
    const bool is_escaped = ispunct((unsigned char)*cause) && !strchr("-.,:/()+=", *cause);
    fprintf(stream, is_escaped ? "\\%03o" : "%c", *mark);
    if (strncmp(mark, "&#", 2) == 0 || strncmp(mark, "]>", 2) == 0)
        fputs("\u2060", stream);
}

/* Braces keep "[" and "*" from being read as options of the "\\" before them, and part the pairs
 * that TeX would join, such as "--" and "?`". */
static void write_latex_mark(FILE *stream, const char *text, const char *mark) {
    static const char marks[] = "\\~^<>|\"'`";
    static const char *const commands[] = {"textbackslash",    "textasciitilde",  "textasciicircum",
                                           "textless",         "textgreater",     "textbar",
                                           "texttt{\\char34}", "textquotesingle", "textasciigrave"};
    const char *special = strchr(marks, *mark);
    if (special)
        fprintf(stream, "\\%s{}", commands[special - marks]);
    else if (strchr("[*", *mark) || (strchr("-,", *mark) && mark > text && mark[-1] == *mark))
        fprintf(stream, "{}%c", *mark);
    else
        fprintf(stream, strchr("#$%&_{}", *mark) ? "\\%c" : "%c", *mark);
}

void write_escaped(FILE *stream, text_language language, const char *text) {
    static mark_writer *const writers[] = {[AS_PLAIN_TEXT] = NULL,
                                           [AS_MARKDOWN] = write_markdown_mark,
                                           [AS_HTML] = write_markup_mark,
                                           [AS_LATEX] = write_latex_mark};
    write_with(stream, text, writers[language]);
}

const char *markup_text(const char *text) {
    return escape(text, write_markup_mark, "");
}

const char *markdown_text(const char *text) {
    return escape(text, write_markdown_mark, "");
}

const char *gnuplot_string(const char *text) {
    return escape(text, write_gnuplot_mark, "\"");
}
