#include "report/files.h"

#include "system/digest.h"
#include "system/failure.h"
#include "system/files.h"
#include "system/memory.h"
#include "system/output.h"

#include <fnmatch.h>
#include <inttypes.h>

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

static const report_file *find_file(const report_file *files, const char *name) {
    while (files && strcmp(files->name, name) != 0)
        files = files->next;
    return files;
}

static const char *manifest_line(const report_file *file) {
    return format_text("%016" PRIx64 " %s\n",
                       digest_bytes(DIGEST_START, file->content.bytes, file->content.size),
                       file->name);
}

/* The file that shows what another was made from: a chart's data, or else the summary. */
static const char *data_name_of(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && fnmatch("charts/*", name, 0) == 0
               ? format_text("%.*s.dat", (int)(dot - name), name)
               : "summary.md";
}

/* `bytes` is NULL for anything but a readable file.  */
static text_buffer load_file(const char *folder, const char *name) {
    const char *path = format_text("%s/%s", folder, name);
    text_buffer content = {0};
    struct stat about;
    if (stat(path, &about) == 0 && S_ISREG(about.st_mode))
        content.bytes = read_whole_file(path, &content.size);
    if (content.bytes)
        keep(content.bytes);
    return content;
}

static report_file *add_stored_file(report_file *list, const char *name, text_buffer content) {
    report_file *file = KEPT_ARRAY(1, sizeof *file);
    *file = (report_file){name, content, NULL, list};
    return file;
}

/* What earlier reports wrote, and nobody has changed. */
static report_file *find_own_files(const char *folder) {
    report_file *own = NULL;
    for (char *rest = load_file(folder, manifest_name).bytes, *line;
         (line = strsep(&rest, "\n"));) {
        const char *name = strchr(line, ' ');
        if (!name++ || strstr(name, "..") || find_file(own, name))
            continue;
        report_file *listed = add_stored_file(own, name, load_file(folder, name));
        if (listed->content.bytes && strcmp(join_text(line, "\n"), manifest_line(listed)) == 0)
            own = listed;
    }
    return own;
}

static bool refuse_to_replace(const char *path) {
    return failure("the report would replace %s, which it did not write, or which was edited "
                   "since; move that file, or use 'mazebench report --out FOLDER'",
                   path);
}

/* A report's own list names its summary, and holds nothing but digests and names. */
static bool spares_users_list(const char *folder) {
    enum { DIGEST_DIGITS = 16 };
    const char *path = format_text("%s/%s", folder, manifest_name);
    struct stat about;
    if (lstat(path, &about) != 0)
        return true;
    const text_buffer list = load_file(folder, manifest_name);
    bool is_own =
        list.bytes && strlen(list.bytes) == list.size && strstr(list.bytes, " summary.md\n");
    for (char *rest = list.bytes, *line; is_own && (line = strsep(&rest, "\n")) && (rest || *line);)
        is_own = strspn(line, "0123456789abcdef") == DIGEST_DIGITS &&
                 strrchr(line, ' ') == line + DIGEST_DIGITS;
    return is_own || refuse_to_replace(path);
}

static bool spares_users_files(const char *folder, const report_file *files,
                               const report_file *own) {
    for (const report_file *file = files; file; file = file->next) {
        const char *path = format_text("%s/%s", folder, file->name);
        struct stat about;
        if (lstat(path, &about) == 0 && !find_file(own, file->name))
            return refuse_to_replace(path);
    }
    return true;
}

/* A PDF, say, that this report was not asked for stays as long as its numbers hold. */
static bool is_still_current(const report_file *old, const report_file *own,
                             const report_file *files) {
    const char *name = data_name_of(old->name);
    const report_file *before = find_file(own, name), *now = find_file(files, name);
    return before && now && before->content.size == now->content.size &&
           memcmp(before->content.bytes, now->content.bytes, now->content.size) == 0;
}

static bool save_file(const char *folder, const char *name, const char *bytes, size_t size) {
    const char *path = format_text("%s/%s", folder, name);
    const char *parent = format_text("%.*s", (int)(strrchr(path, '/') - path), path);
    return make_folder(parent) && write_whole_file(path, bytes, size);
}

/* While files are written the manifest lists both the old and the new, in case of a crash. */
static bool replace_files(const char *folder, const report_file *files, const report_file *own) {
    const char *manifest = "";
    for (const report_file *file = files; file; file = file->next)
        manifest = join_text(manifest, manifest_line(file));
    const char *both = manifest;
    for (const report_file *old = own; old; old = old->next)
        both = join_text(both, manifest_line(old));
    if (!save_file(folder, manifest_name, both, strlen(both)))
        return false;
    for (const report_file *file = files; file; file = file->next)
        if (!save_file(folder, file->name, file->content.bytes, file->content.size))
            return false;
    for (const report_file *old = own; old; old = old->next) {
        const char *path = format_text("%s/%s", folder, old->name);
        if (!find_file(files, old->name) &&
            (is_still_current(old, own, files) || unlink(path) != 0))
            manifest = join_text(manifest, manifest_line(old));
    }
    return save_file(folder, manifest_name, manifest, strlen(manifest));
}

/* Without a manifest nothing shows who wrote a file, so a copy of each that is in the way is kept.
 */
static bool keep_copies(const char *folder, const report_file *files, report_file **own) {
    const char *aside = format_text("%s/earlier-report", folder);
    for (int number = 2; access(aside, F_OK) == 0; number++)
        aside = format_text("%s/earlier-report-%d", folder, number);
    for (const report_file *file = files; file; file = file->next) {
        const text_buffer old = load_file(folder, file->name);
        if (old.bytes && !save_file(aside, file->name, old.bytes, old.size))
            return false;
        *own = old.bytes ? add_stored_file(*own, file->name, old) : *own;
    }
    if (*own)
        fprintf(stderr, "mazebench: the earlier report, with any edits, is kept in %s\n", aside);
    return true;
}

bool save_report_files(const char *folder, const report_file *files) {
    report_file *own = find_own_files(folder);
    const bool keeps_copies = access(format_text("%s/%s", folder, manifest_name), F_OK) != 0 &&
                              access(join_text(folder, "/results.csv"), F_OK) == 0;
    return spares_users_list(folder) && (!keeps_copies || keep_copies(folder, files, &own)) &&
           spares_users_files(folder, files, own) && replace_files(folder, files, own);
}
