/* A file read through a window, so that its size costs no memory. */
#pragma once

#include "system/failure.h"

#include <stdio.h>

/* Room for the widest row with NumPy's 25 bytes a cell, several times over. */
enum { LONGEST_LINE = 8 << 20 };

typedef struct {
    const char *name; /* for messages */
    FILE *stream;
    char *buffer;
    size_t capacity;
    char *next, *end; /* the bytes read but not yet taken; a 0 follows them */
    size_t line;      /* the last one taken, from 1 */
    bool failed;      /* a failure is recorded */
} source;

typedef struct {
    const char *text; /* a 0 follows it */
    size_t length;
} span;

/* "standard input" for "-". */
const char *source_name(const char *path);

/* Skips a UTF-8 byte order mark. Close the source on failure too. */
bool source_open(source *file, const char *path);
void source_close(source *file);

/* The next `wanted` bytes or more, or all that are left. Like a line, they last until the next
 * call. */
span source_peek(source *file, size_t wanted);

/* Takes a line, without its end of any kind. False at the end of the file, or if it `failed`. */
bool source_line(source *file, span *line);

/* Records that the current line is not UTF-8. */
bool refuse_encoding(source *file);

/* A failure that starts with the file's name and a line's number. */
#define failure_at(file, line, format, ...)                                                        \
    failure("%s, line %zu" format, (file)->name, (size_t)(line), __VA_ARGS__)
