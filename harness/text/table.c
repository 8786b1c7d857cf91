#include "text/table.h"

#include "system/memory.h"
#include "text/width.h"

#include <stdbool.h>

enum { GAP = 2 };

void add_column(text_table *table, char alignment, const char *heading) {
    append_text(&table->alignment, "%c", alignment);
    table->column_count++;
    ADD_CELLS(table, heading);
}

text_table new_text_table(const char *const *columns) {
    text_table table = {0};
    for (; *columns; columns++)
        add_column(&table, **columns, *columns + 2);
    return table;
}

void add_cells(text_table *table, const char *const *cells) {
    for (; *cells; cells++)
        APPEND_KEPT(table->cells, table->cell_count, *cells);
}

size_t text_table_rows(const text_table *table) {
    return table->cell_count ? table->cell_count / table->column_count - 1 : 0;
}

static int *column_widths(const text_table *table) {
    int *widths = allocate(table->column_count, sizeof *widths);
    for (size_t i = 0; i < table->cell_count; i++)
        if (text_width(table->cells[i]) > widths[i % table->column_count])
            widths[i % table->column_count] = text_width(table->cells[i]);
    return widths;
}

int text_table_width(const text_table *table) {
    OWNED int *widths = column_widths(table);
    int width = -GAP;
    for (size_t i = 0; i < table->column_count; i++)
        width += widths[i] + GAP;
    return width;
}

/* Blanks are written only once text follows them, so that no line ends in any. */
static void print_plain(FILE *stream, const text_table *table) {
    OWNED int *widths = column_widths(table);
    int blanks = 0;
    for (size_t i = 0; i < table->cell_count; i++) {
        const size_t column = i % table->column_count;
        const int spare = widths[column] - text_width(table->cells[i]);
        const bool is_right = table->alignment[column] == 'r';
        blanks += is_right ? spare : 0;
        if (*table->cells[i]) {
            fprintf(stream, "%*s", blanks, "");
            write_escaped(stream, AS_PLAIN_TEXT, table->cells[i]);
            blanks = 0;
        }
        blanks += GAP + (is_right ? 0 : spare);
        if (column + 1 == table->column_count) {
            fputc('\n', stream);
            blanks = 0;
        }
    }
}

static void print_markdown(FILE *stream, const text_table *table) {
    for (size_t i = 0; i < table->cell_count; i++) {
        fputs("| ", stream);
        write_escaped(stream, AS_MARKDOWN, table->cells[i]);
        fputs((i + 1) % table->column_count ? " " : " |\n", stream);
        if (i + 1 != table->column_count)
            continue;
        for (const char *letter = table->alignment; *letter; letter++)
            fputs(*letter == 'r' ? "|--:" : "|---", stream);
        fputs("|\n", stream);
    }
}

/* A cell's class is its column's letter. */
static void print_html(FILE *stream, const text_table *table) {
    fputs("<table>\n", stream);
    for (size_t i = 0; i < table->cell_count; i++) {
        const size_t column = i % table->column_count;
        const char *tag = i == column ? "th" : "td";
        fprintf(stream, "%s<%s class=\"%c\">", column ? "" : "<tr>", tag, table->alignment[column]);
        write_escaped(stream, AS_HTML, table->cells[i]);
        fprintf(stream, "</%s>%s", tag, column + 1 < table->column_count ? "" : "</tr>\n");
    }
    fputs("</table>\n", stream);
}

static void print_latex(FILE *stream, const text_table *table) {
    fputs("\\begin{tabular}{@{}", stream);
    for (const char *letter = table->alignment; *letter; letter++)
        fputs(*letter == 'r' ? "r" : *letter == 'p' ? "p{0.55\\linewidth}" : "l", stream);
    fputs("@{}}\n\\toprule\n", stream);
    for (size_t i = 0; i < table->cell_count; i++) {
        write_escaped(stream, AS_LATEX, table->cells[i]);
        fputs((i + 1) % table->column_count ? " & " : " \\\\\n", stream);
        if (i + 1 == table->column_count)
            fputs("\\midrule\n", stream);
    }
    fputs("\\bottomrule\n\\end{tabular}\n", stream);
}

void print_text_table(FILE *stream, const text_table *table, text_language language) {
    static void (*const printers[])(FILE *, const text_table *) = {[AS_PLAIN_TEXT] = print_plain,
                                                                   [AS_MARKDOWN] = print_markdown,
                                                                   [AS_HTML] = print_html,
                                                                   [AS_LATEX] = print_latex};
    if (text_table_rows(table) > 0)
        printers[language](stream, table);
}
