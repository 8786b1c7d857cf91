#include "system/files.h"

#include "system/failure.h"
#include "system/memory.h"
#include "system/output.h"
#include "text/values.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

char *read_whole_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "re");
    struct stat about;
    char *bytes = NULL;
    if (file && fstat(fileno(file), &about) == 0) {
        bytes = allocate((size_t)about.st_size + 1, 1);
        *size = fread(bytes, 1, (size_t)about.st_size, file);
    }
    if (!bytes || ferror(file)) {
        record_failure("cannot read %s: %s; check the path", path, strerror(errno));
        free(bytes);
        bytes = NULL;
    }
    if (file)
        fclose(file);
    return bytes;
}

json_t *read_json(const char *path, size_t flags, const char *way_out) {
    size_t size;
    OWNED char *text = read_whole_file(path, &size);
    json_error_t error;
    json_t *value =
        text ? json_loadb(text + byte_order_mark(text), size - byte_order_mark(text), flags, &error)
             : NULL;
    if (text && !value)
        record_failure("%s:%d: %s; %s", path, error.line, error.text, way_out);
    return value;
}

bool write_whole_file(const char *path, const void *bytes, size_t size) {
    output *file = output_open(path);
    if (file)
        fwrite(bytes, 1, size, file->stream);
    return file && output_commit(file);
}

char *read_proc_field(const char *path, const char *key) {
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    char line[256], *value = NULL;
    while (!value && fgets(line, sizeof line, file)) {
        if (strncmp(line, key, strlen(key)) != 0)
            continue;
        const char *rest = line + strlen(key);
        rest += strspn(rest, " \t:");
        value = must_have(strndup(rest, strcspn(rest, "\n")));
    }
    fclose(file);
    return value;
}

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

const char *find_resource(const char *relative_path) {
    static const char *const roots[] = {"mazebench-data", INSTALLED_DATA};
    OWNED char *program = realpath("/proc/self/exe", NULL);
    const char *folder = program ? dirname(program) : ".";
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        const char *candidate = format_text("%s/%s/%s", folder, roots[i], relative_path);
        char *path = realpath(candidate, NULL);
        if (path)
            return keep(path);
    }
    record_failure("cannot find %s in %s/%s; install mazebench again", relative_path, folder,
                   INSTALLED_DATA);
    return NULL;
}
