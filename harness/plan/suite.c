#include "plan/suite.h"

#include "system/failure.h"
#include "system/files.h"
#include "system/memory.h"
#include "system/output.h"
#include "text/values.h"

#include <libgen.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    const char *folder;
    const catalog *all;
    sweep_settings *settings;
} suite_reader;

static const char *find_shipped(const char *name) {
    const char *relative = format_text("datasets/%s.json", name);
    return strpbrk(name, "/.") ? NULL : find_resource(relative);
}

/* A maze may be a JSON object too, or a C array. It has rows, and a suite's lists are flat. */
static bool is_maze_object(const char *path, size_t skipped) {
    size_t size;
    OWNED char *text = read_whole_file(path, &size);
    json_auto_t *object =
        text && skipped < size ? json_loads(text + skipped, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        const char *row = json_string_value(json_array_get(value, 0));
        if (json_is_array(json_array_get(value, 0)) ||
            (!is_list_key(key) && row && !strpbrk(row, "aeiou")))
            return true;
    }
    return false;
}

/* JSON has no comments, but a suite that starts with some should be told so. */
static const char *skip_comments(const char *text) {
    for (;;) {
        text += strspn(text, " \t\r\n");
        const char *ending = strncmp(text, "/*", 2) == 0                   ? "*/"
                             : *text == '#' || strncmp(text, "//", 2) == 0 ? "\n"
                                                                           : NULL;
        const char *end = ending ? strstr(text, ending) : NULL;
        if (!end)
            return text;
        text = end + strlen(ending);
    }
}

/* A pipe is left unread, for the maze reader. */
bool is_suite(const char *operand) {
    const char *shipped = find_shipped(operand);
    struct stat about;
    if (shipped || stat(operand, &about) != 0 || !S_ISREG(about.st_mode))
        return shipped != NULL;
    char start[4096] = "", next = 0;
    FILE *file = fopen(operand, "re");
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    const char *text = skip_comments(start + byte_order_mark(start));
    return sscanf(text, "{ %c", &next) == 1 && next != '{' &&
           !is_maze_object(operand, (size_t)(text - start));
}

/* Numbers and strings go through the options' parsers alike. */
static const char *as_text(const json_t *value) {
    return json_is_string(value)
               ? copy_text(json_string_value(value))
               : keep(json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)));
}

static bool apply_value(const suite_reader *self, const char *key, const json_t *value) {
    const char *text = as_text(value);
    const char *path =
        strcmp(key, "files") == 0 && *text != '/' ? format_text("%s/%s", self->folder, text) : NULL;
    return apply_setting(self->settings, key, key, path ? path : text, self->all);
}

static bool apply_key(const suite_reader *self, const char *key, const json_t *value) {
    if (!is_list_key(key))
        return apply_value(self, key, value);
    if (json_array_size(value) == 0)
        return failure("%s must be a list in [ ] with at least one entry", key);
    clear_list(self->settings, key);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!apply_value(self, key, json_array_get(value, i)))
            return false;
    return true;
}

/* jansson keeps no positions, so a key's line is found again in the text. */
static size_t line_of_key(const char *path, const char *key) {
    OWNED char *whole = read_whole_file(path, &(size_t){0});
    const char *text = whole ? whole : "";
    const char *quoted = format_text("\"%s\"", key);
    const char *place = strstr(text, quoted);
    size_t line = 1;
    for (; place && text < place; text++)
        line += *text == '\n';
    return line;
}

const char *suite_path(const char *operand) {
    const char *shipped = find_shipped(operand);
    return shipped ? shipped : operand;
}

json_t *load_suite(const char *path) {
    protect_input(path);
    return read_json(path, JSON_REJECT_DUPLICATES,
                     "a suite is one JSON object without comments, like datasets/default.json");
}

bool apply_suite(const char *path, json_t *suite, const catalog *all, sweep_settings *settings) {
    const suite_reader self = {dirname(copy_text(path)), all, settings};
    const char *key;
    json_t *value;
    json_object_foreach(suite, key, value) {
        if (!apply_key(&self, key, value))
            return failure("%s:%zu: %s", path, line_of_key(path, key), failure_message());
    }
    return true;
}
