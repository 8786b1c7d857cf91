#include "formats/source.h"

#include "system/memory.h"
#include "system/output.h"
#include "text/values.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { LEAST_READ = 128 << 10 }; /* stays in the cache */

const char *source_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

const char *path_beside(const char *path, const char *name) {
    return format_text("%.*s%s", *name == '/' ? 0 : (int)(basename(path) - path), path, name);
}

static void read_more(source *file) {
    const size_t kept = (size_t)(file->end - file->next);
    const size_t wanted = MAX(kept, LEAST_READ);
    memmove(file->buffer, file->next, kept);
    if (file->capacity <= kept + wanted) {
        file->capacity = 2 * wanted + 1;
        file->buffer = must_have(realloc(file->buffer, file->capacity));
    }
    file->next = file->buffer;
    file->end = file->next + kept + fread(file->next + kept, 1, wanted, file->stream);
    *file->end = '\0';
    if (ferror(file->stream))
        file->failed = !failure("cannot read %s: %s", file->name, strerror(errno));
}

span source_peek(source *file, size_t wanted) {
    while ((size_t)(file->end - file->next) < wanted && !feof(file->stream) && !file->failed)
        read_more(file);
    return (span){file->next, (size_t)(file->end - file->next)};
}

bool source_open(source *file, const char *path) {
    *file = (source){.name = source_name(path), .buffer = allocate(1, 1), .capacity = 1};
    file->next = file->end = file->buffer;
    protect_input(path);
    file->stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
    if (!file->stream)
        return failure("cannot read %s: %s; check the name", path, strerror(errno));
    const size_t mark = byte_order_mark(source_peek(file, 3).text);
    file->next += mark;
    return !file->failed;
}

void source_close(source *file) {
    if (file->stream && file->stream != stdin)
        fclose(file->stream);
    free(file->buffer);
}

bool refuse_encoding(source *file) {
    file->failed = true;
    return refuse_line(
        file, file->line,
        "this is not UTF-8 text; save the file as UTF-8, or a picture as PNG or JPEG");
}

/* CR CR LF is what comes of writing CR LF to a text file on Windows. */
static size_t line_end_length(const char *text) {
    if (strncmp(text, "\r\r\n", 3) == 0)
        return 3;
    return strncmp(text, "\r\n", 2) == 0 ? 2 : *text != '\0';
}

size_t source_seek(source *file, size_t from, const char *stops) {
    size_t length = from, searched;
    do {
        searched = length;
        length += strcspn(source_peek(file, length + 3).text + length, stops);
    } while (length > searched && length <= LONGEST_LINE);
    return length;
}

bool source_line(source *file, span *line) {
    const size_t length = source_seek(file, 0, "\r\n");
    if (file->failed || file->next == file->end)
        return false;
    file->line++;
    if (length > LONGEST_LINE) {
        file->failed = true;
        return failure_at(file, file->line, ": a line may have at most %d bytes", LONGEST_LINE);
    }
    char *end = file->next + length;
    if (!*end && end < file->end)
        return refuse_encoding(file);
    *line = (span){file->next, length};
    file->next = end + line_end_length(end);
    *end = '\0';
    return true;
}

bool source_words(source *file, word_list *words) {
    const size_t first = file->line;
    words->count = 0;
    for (span line; !words->count && source_line(file, &line);) {
        char *rest = file->buffer + (line.text - file->buffer), *word;
        while (words->count < MOST_WORDS && (word = strtok_r(rest, " \t", &rest)))
            words->at[words->count++] = word;
        if (words->count == MOST_WORDS || file->line > first + MB_MAX_SIDE)
            file->failed = !refuse_line(
                file, file->line, "there are too many words or blank lines here; delete them");
    }
    return !file->failed;
}

bool check_maze_size(const char *name, uint64_t rows, uint64_t cols) {
    return (rows <= MB_MAX_SIDE && cols <= MB_MAX_SIDE && rows * cols <= MB_MAX_CELLS) ||
           failure("%s is past the limit of %d cells or pixels a side and %d in all; use a smaller "
                   "maze",
                   name, MB_MAX_SIDE, MB_MAX_CELLS);
}
