#include "report/files.h"

#include "system/digest.h"
#include "system/failure.h"
#include "system/files.h"
#include "system/memory.h"
#include "system/output.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char manifest_name[] = "charts/written.txt";

report_file *add_report_file(report_file **files, const char *name) {
    report_file *file = KEPT_ARRAY(1, sizeof *file);
    file->name = name;
    file->stream = open_text_stream(&file->content);
    file->next = *files;
    return *files = file;
}

void finish_report_file(report_file *file) {
    fclose(file->stream);
    file->stream = NULL;
    keep(file->content.bytes);
}

static const char *path_in(const char *folder, const char *name) {
    return format_text("%s/%s", folder, name);
}

/* Even a link that leads nowhere takes its name. */
static bool is_taken(const char *path) {
    return lstat(path, &(struct stat){0}) == 0;
}

/* `bytes` is NULL for anything but a readable file. */
static text_buffer load_file(const char *path) {
    text_buffer content = {0};
    struct stat about;
    if (stat(path, &about) == 0 && S_ISREG(about.st_mode))
        content.bytes = read_whole_file(path, &content.size);
    if (content.bytes)
        keep(content.bytes);
    return content;
}

static bool save_file(const char *path, const char *bytes, size_t size) {
    return make_folder(dirname(copy_text(path))) && write_whole_file(path, bytes, size);
}

static const char *digest_of(text_buffer content) {
    return format_text("%016" PRIx64, digest_bytes(DIGEST_START, content.bytes, content.size));
}

/* In memory, a manifest is a JSON object of digests by name. */
static void list_file(json_t *manifest, const char *name, text_buffer content) {
    json_object_set_new(manifest, name, json_string(digest_of(content)));
}

static const char *manifest_text(json_t *manifest) {
    const char *text = "", *name;
    json_t *digest;
    json_object_foreach(manifest, name, digest) {
        append_text(&text, "%s %s\n", json_string_value(digest), name);
    }
    return text;
}

static bool refuse_to_replace(const char *path) {
    return failure("the report would replace %s, which it did not write, or which was edited "
                   "since; move that file, or use 'mazebench report --out FOLDER'",
                   path);
}

/* Lists what earlier reports wrote and nobody has changed. A manifest names the summary, and holds
 * nothing but digests and names; anything else under its name is a user's file. */
static bool find_own_files(const char *folder, json_t *own) {
    enum { DIGEST_DIGITS = 16 };
    const char *path = path_in(folder, manifest_name);
    const text_buffer list = load_file(path);
    if (!list.bytes || strlen(list.bytes) != list.size || !strstr(list.bytes, " summary.md\n"))
        return refuse_to_replace(path);
    for (char *rest = list.bytes, *line; (line = strsep(&rest, "\n")) && (rest || *line);) {
        if (strspn(line, "0123456789abcdef") != DIGEST_DIGITS ||
            strrchr(line, ' ') != line + DIGEST_DIGITS)
            return refuse_to_replace(path);
        const char *name = line + DIGEST_DIGITS + 1;
        const text_buffer old = load_file(path_in(folder, name));
        if (old.bytes && !strstr(name, "..") && strncmp(line, digest_of(old), DIGEST_DIGITS) == 0)
            list_file(own, name, old);
    }
    return true;
}

/* Without a manifest nothing shows who wrote a file, so each that is in the way is copied aside,
 * and may then be replaced. */
static bool keep_copies(const char *folder, const report_file *files, json_t *own) {
    const char *aside = path_in(folder, "earlier-report");
    for (int number = 2; is_taken(aside); number++)
        aside = format_text("%s/earlier-report-%d", folder, number);
    for (const report_file *file = files; file; file = file->next) {
        const text_buffer old = load_file(path_in(folder, file->name));
        if (!old.bytes)
            continue;
        if (!save_file(path_in(aside, file->name), old.bytes, old.size))
            return false;
        list_file(own, file->name, old);
    }
    if (json_object_size(own) > 0)
        fprintf(stderr, "mazebench: the earlier report, with any edits, is kept in %s\n", aside);
    return true;
}

/* A PDF, say, that this report was not asked for stays as long as its numbers hold. They are in the
 * chart's data, or for any other file in the summary. */
static bool is_still_current(const char *name, const json_t *before, const json_t *now) {
    const char *source = fnmatch("charts/*.*", name, 0) == 0
                             ? format_text("%.*s.dat", (int)(strrchr(name, '.') - name), name)
                             : "summary.md";
    return json_equal(json_object_get(before, source), json_object_get(now, source));
}

/* While files are written the manifest lists both the old and the new, in case of a crash. */
static bool replace_files(const char *folder, const report_file *files, json_t *own) {
    json_auto_t *now = must_have(json_object());
    for (const report_file *file = files; file; file = file->next)
        list_file(now, file->name, file->content);
    const char *manifest = manifest_text(now), *both = join_text(manifest, manifest_text(own));
    if (!save_file(path_in(folder, manifest_name), both, strlen(both)))
        return false;
    for (const report_file *file = files; file; file = file->next)
        if (!save_file(path_in(folder, file->name), file->content.bytes, file->content.size))
            return false;
    const char *name;
    json_t *digest;
    json_object_foreach(own, name, digest) {
        if (!json_object_get(now, name) &&
            (is_still_current(name, own, now) || unlink(path_in(folder, name)) != 0))
            append_text(&manifest, "%s %s\n", json_string_value(digest), name);
    }
    return save_file(path_in(folder, manifest_name), manifest, strlen(manifest));
}

bool save_report_files(const char *folder, const report_file *files) {
    json_auto_t *own = must_have(json_object());
    if (is_taken(path_in(folder, manifest_name))
            ? !find_own_files(folder, own)
            : is_taken(path_in(folder, "results.csv")) && !keep_copies(folder, files, own))
        return false;
    for (const report_file *file = files; file; file = file->next)
        if (is_taken(path_in(folder, file->name)) && !json_object_get(own, file->name))
            return refuse_to_replace(path_in(folder, file->name));
    return replace_files(folder, files, own);
}
