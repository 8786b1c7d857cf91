/* The report's text, written at once as report.html and summary.md, with its tables and figures as
 * LaTeX too. Everything given is plain text, and is escaped. */
#pragma once

#include "report/charts/charts.h"
#include "report/files.h"
#include "system/memory.h"
#include "text/table.h"

typedef enum {
    HEADING, /* the two headings appear only if something follows them */
    SUBHEADING,
    TITLE,
    PARAGRAPH,
    NOTE,
    LIST_ITEM,
    COMMAND,
    GOOD_NEWS,
    BAD_NEWS
} text_role;

typedef struct {
    report_file **files;
    report_file *html, *markdown;
    const char *headings[SUBHEADING + 1]; /* not written yet */
    bool wants_latex, is_folded;
    bool is_html_only; /* the caller's to set, for parts too long for the summary */
} page;

page open_page(report_file **files, bool wants_latex);
void close_page(page *out);

#define add_text(out, role, ...) add_words(out, role, format_text(__VA_ARGS__))
void add_words(page *out, text_role role, const char *text);

/* Returns whether it had rows to show. The caption may be NULL. With a
 * caption and a name, it also becomes tables/NAME.tex. */
bool add_table(page *out, text_table *table, const char *name, const char *caption);

/* What lies between is hidden until the reader asks for it. */
void open_fold(page *out, const char *label);
void close_fold(page *out);

/* The HTML holds a copy of a chart, and the Markdown a link to it. */
void add_chart(page *out, const drawn_chart *chart);

/* Thumbnails stand side by side, and only in the HTML. */
void add_thumbnail(page *out, const char *png, size_t size, const char *caption);
