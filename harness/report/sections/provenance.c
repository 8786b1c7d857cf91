/* What run.json tells: the pictures of the mazes, and how the run was made. */
#include "report/sections/sections.h"

#include "report/data/selection.h"
#include "system/files.h"
#include "system/memory.h"

#include <fnmatch.h>
#include <unistd.h>

/* The record may come from anyone, so it can name only pictures in the run's own folder. */
void add_mazes(page *out, const run_data *run) {
    const json_t *pictures = json_object_get(run->stored.record, "pictures");
    out->is_html_only = true;
    for (size_t i = 0; i < run->group_count; i++) {
        const char *name = group_name(run->groups[i].first->row);
        const char *picture = json_string_value(json_object_get(pictures, name));
        if (!picture || run->groups[i].is_extra ||
            fnmatch("mazes/*.png", picture, FNM_PATHNAME) != 0)
            continue;
        const char *path = format_text("%s/%s", run->stored.folder, picture);
        size_t size;
        OWNED char *png = access(path, R_OK) == 0 ? read_whole_file(path, &size) : NULL;
        if (png)
            add_thumbnail(out, png, size, run->groups[i].title);
    }
    out->is_html_only = false;
}

/* Whatever the record holds, in words: lists are joined, and objects' members named. */
static void write_value(FILE *text, json_t *value) { /* NOLINT(misc-no-recursion) */
    size_t index = 0;
    const char *key;
    json_t *member;
    if (json_is_array(value)) {
        json_array_foreach(value, index, member) {
            if (index > 0)
                fprintf(text, json_is_object(member) ? "; " : ", ");
            write_value(text, member);
        }
    } else if (json_is_object(value)) {
        json_object_foreach(value, key, member) {
            fprintf(text, "%s%s ", index++ ? ", " : "", key);
            write_value(text, member);
        }
    } else if (json_is_string(value)) {
        fprintf(text, "%s", json_string_value(value));
    } else if (json_is_number(value)) {
        fprintf(text, "%.15g", json_number_value(value));
    } else if (json_is_boolean(value)) {
        fprintf(text, json_is_true(value) ? "yes" : "no");
    }
}

static void add_fact(text_table *table, const char *name, json_t *value) {
    text_buffer text;
    FILE *stream = open_text_stream(&text);
    write_value(stream, value);
    fclose(stream);
    if (*(char *)keep(text.bytes))
        ADD_CELLS(table, name, text.bytes);
}

void add_provenance(page *out, const run_data *run) {
    static const char *const facts[] = {"command", "started", "shard", "machines"};
    static const char *const lists[] = {"settings", "build"};
    if (!run->stored.record)
        return;
    text_table table = NEW_TABLE("b Item", "p Value");
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        add_fact(&table, facts[i], json_object_get(run->stored.record, facts[i]));
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const char *name;
        json_t *value;
        json_object_foreach(json_object_get(run->stored.record, lists[i]), name, value) {
            const char *label = format_text("%s: %s", lists[i], name);
            add_fact(&table, label, value);
        }
    }
    open_fold(out, "How the run was made");
    add_table(out, &table, NULL, NULL);
    close_fold(out);
}
