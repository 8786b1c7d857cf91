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

/* Anything but plain text is shown as the record has it, without its outer brackets. */
static void add_fact(text_table *table, const char *name, const json_t *value) {
    if (!value || json_is_null(value))
        return;
    const size_t flags = JSON_ENCODE_ANY | JSON_EMBED | JSON_REAL_PRECISION(15);
    const char *text =
        json_is_string(value) ? json_string_value(value) : keep(json_dumps(value, flags));
    if (*text)
        ADD_CELLS(table, name, text);
}

void add_provenance(page *out, const run_data *run) {
    static const char *const facts[] = {"command", "started", "shard", "machines"};
    static const char *const lists[] = {"settings", "build"};
    text_table table = NEW_TABLE("b Item", "p Value");
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        add_fact(&table, facts[i], json_object_get(run->stored.record, facts[i]));
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const char *name;
        json_t *value;
        json_object_foreach(json_object_get(run->stored.record, lists[i]), name, value) {
            add_fact(&table, format_text("%s: %s", lists[i], name), value);
        }
    }
    add_text(out, FOLD, "How the run was made");
    add_table(out, &table, NULL, NULL);
    close_fold(out);
}
