/* A file read through a window, so that its size costs no memory. */
#pragma once

#include "system/failure.h"

#include <stdint.h>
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
    const char *text; /* a 0 follows it, if not at once */
    size_t length;
} span;

/* "standard input" for "-". */
const char *source_name(const char *path);

/* The path of a file that the one at `path` names, and that lies beside it unless it says where. */
const char *path_beside(const char *path, const char *name);

/* Skips a UTF-8 byte order mark. Close the source on failure too. */
bool source_open(source *file, const char *path);
void source_close(source *file);

/* The next `wanted` bytes or more, or all that are left. Like a line, they last until the next
 * call. */
span source_peek(source *file, size_t wanted);

/* Peeks on from the byte at `from` to the first of `stops`, and gives its distance. It also stops
 * at a 0, at the end of the file, and somewhere past LONGEST_LINE. */
size_t source_seek(source *file, size_t from, const char *stops);

/* Takes a line, without its end of any kind. False at the end of the file, or if it `failed`. */
bool source_line(source *file, span *line);

enum { MOST_WORDS = 64 };

typedef struct {
    char *at[MOST_WORDS]; /* they last as long as the line */
    size_t count;         /* 0 at the end of the file */
} word_list;

/* Takes the next line that is not blank, and splits it at blanks. False if it `failed`. */
bool source_words(source *file, word_list *words);

/* Records a failure if a maze or picture of this size is past the limit. */
bool check_maze_size(const char *name, uint64_t rows, uint64_t cols);

/* Records that the current line is not UTF-8. */
bool refuse_encoding(source *file);

/* A failure that starts with the file's name and a line's number; `format` goes on from there. */
#define failure_at(file, line, format, ...)                                                        \
    failure("%s, line %zu" format, (file)->name, (size_t)(line), __VA_ARGS__)

/* The same for a message without values in it. */
static inline bool refuse_line(const source *file, size_t line, const char *cause) {
    return failure_at(file, line, ": %s", cause);
}
