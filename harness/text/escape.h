/* Users' text, made to stay text in another language. Control characters and bytes that are not
 * UTF-8 become U+FFFD, and a tab or line end a space. */
#pragma once

#include <stdio.h>

typedef enum { AS_PLAIN_TEXT, AS_MARKDOWN, AS_HTML, AS_LATEX } text_language;

void write_escaped(FILE *stream, text_language language, const char *text);

/* For HTML or XML, between tags or in a quoted attribute. */
const char *markup_text(const char *text);

/* For CommonMark and GitHub's Markdown, in a paragraph or a table's cell, but not in code. */
const char *markdown_text(const char *text);

/* A gnuplot string with its double quotes, to be drawn under `noenhanced`. */
const char *gnuplot_string(const char *text);
