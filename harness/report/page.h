/* The report's text, written at once as report.html and summary.md, with its tables and figures as
 * LaTeX too. Everything given is plain text, and is escaped. */
#pragma once

#include "report/files.h"
#include "report/report.h"
#include "system/memory.h"
#include "text/table.h"

typedef enum {
    HEADING, /* these four appear only if something follows them */
    PREFACE, /* a note under the heading */
    SUBHEADING,
    FOLD, /* the label of what stays hidden until the reader asks for it; close_fold ends that */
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
    const char *headings[FOLD + 1]; /* not written yet */
    const report_options *options;
    bool is_folded;
    bool is_html_only; /* the caller's to set, for parts too long for the summary */
} page;

page open_page(report_file **files, const report_options *options);
void close_page(page *out);

#define add_text(out, role, ...) add_words(out, role, format_text(__VA_ARGS__))
void add_words(page *out, text_role role, const char *text);
void close_fold(page *out);

/* In a caption, what follows is said once on the page, but a table in a paper stands alone. */
#define LATEX_ONLY "\n"

/* Leaves out the columns whose cells are all empty, and a table without rows. The name and caption
 * may be NULL; with both, it also becomes tables/NAME.tex. */
void add_table(page *out, text_table *table, const char *name, const char *caption);

/* The HTML holds a copy of the picture, and the Markdown a link to it. */
void add_chart(page *out, const char *name, const report_file *svg, const char *caption);

/* Thumbnails stand side by side, and only in the HTML. */
void add_thumbnail(page *out, const char *png, size_t size, const char *caption);
