#include "report/page.h"

#include "system/memory.h"

#include <ctype.h>
#include <string.h>

enum {
    MOST_UNFOLDED_ROWS = 24,
    COLUMN_LETTERS = 70, /* about what fits across one of a paper's two columns */
    WIDEST_COLUMN_MM = 100
};

static const char html_head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>mazebench report</title>\n<style>\n"
    "body { max-width: 1100px; margin: 0 auto; padding: 16px 20px 64px; color: #1f2328;\n"
    "  background: white; font: 16px/1.5 system-ui, Helvetica, Arial, sans-serif;\n"
    "  overflow-wrap: anywhere }\n"
    "h2 { margin-top: 2em; padding-bottom: .2em; border-bottom: 1px solid #d1d9e0 }\n"
    "h3 { margin: 1.6em 0 .4em }\n"
    "p, ul { max-width: 52em } ul { margin: .4em 0 } .note { color: #59636e; font-size: 14px }\n"
    "pre { margin: .4em 0; font-size: 13px; white-space: pre-wrap }\n"
    ".good, .bad { padding: .6em 1em; border-left: 4px solid #009e73; background: #eef8f4 }\n"
    ".bad { border-color: #b3261e; background: #fdf0ef }\n"
    ".scroll { overflow-x: auto }\n"
    "table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .35em 1.2em .35em 0; border-bottom: 1px solid #e8ebee; text-align: left;\n"
    "  vertical-align: top; white-space: nowrap }\n"
    "th { color: #59636e; font-weight: 600; border-color: #afb8c1; vertical-align: bottom;\n"
    "  white-space: normal; overflow-wrap: normal }\n"
    ".r { text-align: right } .b { font-weight: 600 }\n"
    ".p { white-space: normal; min-width: 14em }\n"
    "figure { margin: 2em 0 } figcaption { color: #59636e; font-size: 14px }\n"
    "figure img, figure svg { display: block; max-width: max(100%, 720px); height: auto }\n"
    ".maze { display: inline-block; width: 196px; margin: 8px 16px 8px 0; vertical-align: top }\n"
    ".maze img { max-width: calc(100% - 2px); max-height: 194px; border: 1px solid #afb8c1 }\n"
    ".chart figcaption { margin-left: min(20px, 1.8vw) }\n"
    "summary { cursor: pointer; padding: .2em 0 } details[open] { margin-bottom: 1.5em }\n"
    "@media (max-width: 640px) {\n"
    "  h1 { font-size: 1.5em } .maze { width: calc(50% - 22px) }\n"
    "  table:has(.p) tr { display: block; padding: .4em 0; border-bottom: 1px solid #e8ebee }\n"
    "  table:has(.p) tr:first-child { display: none }\n"
    "  table:has(.p) td { display: inline; border: 0; white-space: normal }\n"
    "  table:has(.p) td.p { display: block; padding: 0 } }\n"
    "@media print { figure { break-inside: avoid } figure svg { max-width: 100% } }\n"
    "</style>\n</head>\n<body>\n";

static const struct {
    const char *html, *html_end, *markdown;
} marks[] = {[HEADING] = {"<h2>", "</h2>\n", "## "},
             [PREFACE] = {"<p class=\"note\">", "</p>\n", ""},
             [SUBHEADING] = {"<h3>", "</h3>\n", "### "},
             [FOLD] = {"<details><summary>", "</summary>\n", "<details><summary>"},
             [TITLE] = {"<h1>", "</h1>\n", "# "},
             [PARAGRAPH] = {"<p>", "</p>\n", ""},
             [NOTE] = {"<p class=\"note\">", "</p>\n", ""},
             [LIST_ITEM] = {"<ul><li>", "</li></ul>\n", "- "},
             [COMMAND] = {"<pre>", "</pre>\n", "    "},
             [GOOD_NEWS] = {"<p class=\"good\">", "</p>\n", "> "},
             [BAD_NEWS] = {"<p class=\"bad\">", "</p>\n", "> **Warning.** "}};

static void write_markup(const page *out, const char *html, const char *markdown) {
    fputs(html, out->html->stream);
    if (!out->is_html_only)
        fputs(markdown, out->markdown->stream);
}

/* Markdown takes indented code as it is, and has folds only as HTML. */
static void write_text(const page *out, text_role role, const char *text) {
    const char *html = markup_text(text);
    write_markup(out, marks[role].html, marks[role].markdown);
    write_markup(out, html, role == FOLD ? join_text(html, "</summary>") : "");
    if (!out->is_html_only && role != FOLD)
        write_escaped(out->markdown->stream, role == COMMAND ? AS_PLAIN_TEXT : AS_MARKDOWN, text);
    write_markup(out, marks[role].html_end, "\n\n");
}

static void write_headings(page *out) {
    for (text_role role = HEADING; role <= FOLD; role++) {
        if (out->headings[role])
            write_text(out, role, out->headings[role]);
        out->headings[role] = NULL;
    }
}

page open_page(report_file **files, const report_options *options) {
    page out = {.files = files, .options = options};
    out.html = add_report_file(files, "report.html");
    out.markdown = add_report_file(files, "summary.md");
    write_markup(&out, html_head, "");
    return out;
}

void close_page(page *out) {
    write_markup(out, "</body>\n</html>\n", "");
    finish_report_file(out->html);
    finish_report_file(out->markdown);
}

void add_words(page *out, text_role role, const char *text) {
    if (role == HEADING)
        out->headings[PREFACE] = out->headings[SUBHEADING] = NULL;
    out->is_folded |= role == FOLD;
    if (role <= FOLD) {
        out->headings[role] = text;
        return;
    }
    write_headings(out);
    write_text(out, role, text);
}

void close_fold(page *out) {
    if (!out->headings[FOLD])
        write_markup(out, "</details>\n\n", "</details>\n\n");
    out->headings[FOLD] = NULL;
    out->is_folded = false;
}

/* What is too wide for its place is scaled down to fit. */
#define LATEX_FIT "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%%\n"

static void write_latex_caption(FILE *stream, const char *label, const char *name,
                                const char *caption) {
    fputs("\\caption{", stream);
    write_escaped(stream, AS_LATEX, caption);
    fprintf(stream, "}\n\\label{%s:%s}\n", label, name);
}

static void add_latex_table(page *out, const text_table *table, const char *name,
                            const char *caption) {
    const char *star = text_table_width(table) > COLUMN_LETTERS ? "*" : "";
    report_file *file = add_report_file(out->files, format_text("tables/%s.tex", name));
    fprintf(file->stream,
            "%% Needs booktabs and graphicx; " REWRITE_WARNING "\n"
            "\\begin{table%s}\n\\centering\\footnotesize\\setlength{\\tabcolsep}{4pt}\n",
            star);
    write_latex_caption(file->stream, "tab", name, caption);
    fprintf(file->stream, "\\smallskip\n" LATEX_FIT);
    print_text_table(file->stream, table, AS_LATEX);
    fprintf(file->stream, "\\unskip}\n\\end{table%s}\n", star);
    finish_report_file(file);
}

static void drop_empty_columns(text_table *table) {
    const size_t width = table->column_count, rows = text_table_rows(table);
    OWNED bool *is_used = allocate(width, sizeof *is_used);
    const char *alignment = "";
    for (size_t column = 0; column < width; column++) {
        for (size_t row = 1; row <= rows; row++)
            is_used[column] |= *table->cells[row * width + column] != '\0';
        if (is_used[column])
            append_text(&alignment, "%c", table->alignment[column]);
    }
    size_t kept = 0;
    for (size_t row = 0; row <= rows; row++)
        for (size_t column = 0; column < width; column++)
            if (is_used[column])
                table->cells[kept++] = table->cells[row * width + column];
    *table = (text_table){alignment, strlen(alignment), table->cells, kept};
}

void add_table(page *out, text_table *table, const char *name, const char *caption) {
    const size_t rows = text_table_rows(table);
    if (rows == 0)
        return;
    drop_empty_columns(table);
    const bool folds = rows > MOST_UNFOLDED_ROWS && !out->is_folded;
    if (folds)
        add_text(out, FOLD, "A table of %zu rows", rows);
    write_headings(out);
    write_markup(out, "<div class=\"scroll\">", "");
    print_text_table(out->html->stream, table, AS_HTML);
    if (!out->is_html_only)
        print_text_table(out->markdown->stream, table, AS_MARKDOWN);
    write_markup(out, "</div>\n", "\n");
    if (folds)
        close_fold(out);
    if (caption)
        write_text(out, NOTE, keep(strndup(caption, strcspn(caption, LATEX_ONLY))));
    if (name && caption && out->options->latex)
        add_latex_table(out, table, name, caption);
}

/* The snippet finds the PDF beside itself, from wherever it is input. */
static void add_latex_figure(page *out, const char *name, const char *caption) {
    const char *star = out->options->width_mm > WIDEST_COLUMN_MM ? "*" : "";
    report_file *file = add_report_file(out->files, format_text("charts/%s.tex", name));
    fprintf(file->stream,
            "%% Needs graphicx; " REWRITE_WARNING "\n"
            "\\begin{figure%s}\n\\centering\\graphicspath{{\\CurrentFilePath/}}\n" LATEX_FIT
            "\\includegraphics{%s.pdf}}\n",
            star, name);
    write_latex_caption(file->stream, "fig", name, caption);
    fprintf(file->stream, "\\end{figure%s}\n", star);
    finish_report_file(file);
}

void add_chart(page *out, const char *name, const report_file *svg, const char *caption) {
    write_headings(out);
    const char *drawing = strstr(svg->content.bytes, "<svg");
    fprintf(out->html->stream,
            "<figure class=\"chart\"><div class=\"scroll\">%s</div>"
            "<figcaption>%s</figcaption></figure>\n",
            drawing ? drawing : "", markup_text(caption));
    fprintf(out->markdown->stream, "![%s](%s)\n\n", markdown_text(caption), svg->name);
    if (out->options->latex)
        add_latex_figure(out, name, caption);
}

/* The picture goes into a URL, with every byte encoded that a browser would drop or misread. */
void add_thumbnail(page *out, const char *png, size_t size, const char *caption) {
    write_headings(out);
    FILE *stream = out->html->stream;
    fputs("<figure class=\"maze\"><img src=\"data:image/png,", stream);
    for (size_t i = 0; i < size; i++) {
        const unsigned char byte = (unsigned char)png[i];
        if (isalnum(byte) || (byte && strchr(" !'()*+,-./:;=_", byte))) {
            putc_unlocked(byte, stream);
        } else {
            putc_unlocked('%', stream);
            putc_unlocked("0123456789ABCDEF"[byte / 16], stream);
            putc_unlocked("0123456789ABCDEF"[byte % 16], stream);
        }
    }
    const char *escaped = markup_text(caption);
    fprintf(stream, "\" alt=\"%s\"><figcaption>%s</figcaption></figure>\n", escaped, escaped);
}
