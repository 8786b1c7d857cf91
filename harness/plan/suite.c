#include "plan/suite.h"

#include "system/failure.h"
#include "system/files.h"
#include "system/memory.h"
#include "system/output.h"
#include "text/values.h"

#include <libgen.h>
#include <string.h>
#include <sys/stat.h>

static const char *find_shipped(const char *name) {
    return strpbrk(name, "/.") ? NULL : find_resource(format_text("datasets/%s.json", name));
}

/* A maze may be a JSON object too. Its rows are lists, or strings of symbols, which unlike the
 * names in a suite have no vowels. */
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

/* A file's path is from the suite's folder. */
static bool apply_key(const char *folder, const char *key, const json_t *value, const catalog *all,
                      sweep_settings *settings) {
    if (!is_list_key(key))
        return apply_setting(settings, key, key, as_text(value), all);
    if (json_array_size(value) == 0)
        return failure("%s must be a list in [ ] with at least one entry", key);
    clear_list(settings, key);
    for (size_t i = 0; i < json_array_size(value); i++) {
        const char *text = as_text(json_array_get(value, i));
        if (strcmp(key, "files") == 0 && *text != '/')
            text = format_text("%s/%s", folder, text);
        if (!apply_setting(settings, key, key, text, all))
            return false;
    }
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
    const char *key;
    json_t *value;
    json_object_foreach(suite, key, value) {
        if (!apply_key(dirname(copy_text(path)), key, value, all, settings))
            return failure("%s:%zu: %s", path, line_of_key(path, key), failure_message());
    }
    return true;
}
