/* An array of rows, each an array of cells or a string, as JSON, Python, C and Java write it. It is
 * taken a row at a time: parsed whole, JSON would need 300 times the memory of its grid. */
#include "formats/text/readers.h"

#include <ctype.h>
#include <jansson.h>
#include <string.h>

enum { LOOK_AHEAD = 8192, LONGEST_COMMENT = 1024, HEAD_LINES = 100 };

static const char openers[] = "[{(\"'", closers[] = "]})\"'";

/* 0 if the character opens no row. */
static char closer_of(char opener) {
    const char *found = opener ? strchr(openers, opener) : NULL;
    return *(found ? &closers[found - openers] : "");
}

static bool is_quote(char character) {
    return character == '"' || character == '\'';
}

static bool starts_comment(const char *text) {
    return *text == '#' || strncmp(text, "//", 2) == 0 || strncmp(text, "/*", 2) == 0;
}

/* Past blanks and comments, but not past a comment whose end is out of sight. */
static const char *skip_filler(const char *text) {
    while (starts_comment(text += strspn(text, " \t\r\n"))) {
        const char *ending = strncmp(text, "/*", 2) == 0 ? "*/" : "\n";
        const char *end = memmem(text, strnlen(text, LONGEST_COMMENT), ending, strlen(ending));
        if (!end)
            break;
        text = end + strlen(ending);
    }
    return text;
}

/* Whether an array of rows opens here. Its first row holds no arrays, is no key of an object, and
 * is no list of words. */
static bool opens_rows(const text_grid *page, const char *text) {
    if (!closer_of(*text) || is_quote(*text) ||
        (page->hints->walls && strchr(page->hints->walls, *text)))
        return false;
    const char *row = skip_filler(text + 1);
    if (!closer_of(*row) || (*text == '(' && is_quote(*row)))
        return false;
    if (!is_quote(*row)) {
        const size_t length = strcspn(row + 1, "[]{}():");
        return length && (!row[1 + length] || row[1 + length] == closer_of(*row));
    }
    const char *end = strchrnul(row + 1, *row);
    const bool is_word = strcspn(row, "aeiou") < (size_t)(end - row) && !page->hints->walls &&
                         strcspn(row, "#@%*Xx\\") > (size_t)(end - row);
    return !is_word && (!*end || *skip_filler(end + 1) != ':');
}

/* An object's other members and a comment may take many lines, so at the head of a file the search
 * goes on past them. */
const char *find_array(const text_grid *page) {
    const char *text = source_peek(page->file, 2 * (size_t)LOOK_AHEAD).text;
    const bool spans_lines =
        page->file->line < HEAD_LINES && (*text == '{' || strncmp(text, "/*", 2) == 0);
    if (!spans_lines && starts_comment(text + strspn(text, " \t")))
        return NULL;
    for (const char *at = text; at < text + LOOK_AHEAD && *at; at++) {
        if (!spans_lines && (*at == '\n' || *at == '\r'))
            break;
        if (opens_rows(page, at))
            return at;
    }
    return NULL;
}

static void take(source *file, size_t count) {
    const char *end = file->next + count;
    for (const char *at = file->next; (at = memchr(at, '\n', (size_t)(end - at))); at++)
        file->line++;
    file->next += count;
}

/* The next character after any blanks, commas and comments, left in place. 0 at the end of the
 * file, or of as much filler as any file has. */
static char look(source *file) {
    for (size_t skipped = 0, filler; skipped < LONGEST_LINE; skipped += filler) {
        const char *text = source_peek(file, LONGEST_COMMENT).text;
        filler = (size_t)(skip_filler(text + (*text == ',')) - text);
        if (!filler)
            return *text;
        take(file, filler);
    }
    return '\0';
}

static bool expected(const source *file, const char *what) {
    return !file->failed &&
           failure_at(file, file->line, ": expected %s; a maze in code is one array of rows", what);
}

/* The escapes of JSON are those of the other languages, as far as mazes use them. */
static bool add_string(text_grid *page, span row) {
    json_auto_t *string = *row.text == '"' ? json_loadb(row.text, row.length, JSON_DECODE_ANY, NULL)
                                           : json_stringn(row.text + 1, row.length - 2);
    page->separator = PACKED;
    return string
               ? add_maze_row(page, (span){json_string_value(string), json_string_length(string)})
               : expected(page->file, "a string as JSON writes it");
}

/* Takes the row that the file's next `length` bytes hold. */
static bool add_array_row(text_grid *page, size_t length) {
    char *row = page->file->next;
    if (is_quote(*row))
        return add_string(page, (span){row, length});
    row[length - 1] = '\0'; /* in place of its closing bracket */
    span cells = trimmed((span){row + 1, length - 2});
    page->separator = strchr(row, ',') ? ',' : ' '; /* NumPy prints no commas */
    cells.length -= cells.length && cells.text[cells.length - 1] == ',';
    return add_maze_row(page, cells);
}

/* Fails if another maze follows. An array of pairs or triples is taken for something else, such as
 * the cells of a path, unless the maze is as narrow. */
static bool check_one_array(const text_grid *page, const char *rest, size_t cols) {
    for (const char *at = rest; (at = strpbrk(at, "[{(")); at++) {
        char ahead[256]; /* a bound on the work for each bracket */
        *(char *)mempcpy(ahead, at, strnlen(at, sizeof ahead - 1)) = '\0';
        const char *row = opens_rows(page, ahead) ? skip_filler(ahead + 1) : "";
        size_t width = *row && !is_quote(*row);
        for (const char *cell = row + !!*row; *cell && *cell != closer_of(*row); cell++)
            width += is_quote(*row) || *cell == ',';
        if (width > 3 || (width == cols && !is_quote(*row)))
            return failure("%s holds a second array of rows; keep one maze to a file",
                           page->file->name);
    }
    return true;
}

bool read_array_maze(text_grid *page, const char *opener, maze *result) {
    source *file = page->file;
    file->line++;
    drop_rows(page, 0);
    const char closer = closer_of(*opener);
    const size_t before = (size_t)(opener - file->next);
    if (!keep_prose(page, (span){file->next, before}))
        return false;
    take(file, before + 1);
    for (char next; (next = look(file)) != closer;) {
        if (!closer_of(next))
            return expected(file, "a row or the end of the array");
        const size_t last = source_seek(file, 1, (char[]){closer_of(next), '\0'});
        if (file->next[last] != closer_of(next))
            return expected(file, "the end of this row");
        if (!add_array_row(page, last + 1))
            return false;
        take(file, last + 1);
    }
    const size_t rest = page->prose.length;
    file->line--;
    for (span line; source_line(file, &line);)
        if (!keep_prose(page, line))
            return false;
    add_reading(result, "array");
    page->is_code = true;
    return !file->failed && lay_out(page, result) &&
           check_one_array(page, page->prose.text + rest, (size_t)result->grid.cols);
}
