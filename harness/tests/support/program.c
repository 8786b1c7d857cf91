#include "support/program.h"

#include "system/memory.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[] = "/tmp/mazebench-test-XXXXXX";

static const char *read_into(char **text, const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) {
        fail_msg("cannot read %s", path);
        return "";
    }
    fseek(file, 0, SEEK_END);
    const size_t size = (size_t)ftell(file);
    rewind(file);
    free(*text);
    *text = allocate(size + 1, 1);
    assert_int_equal(fread(*text, 1, size, file), size);
    fclose(file);
    return *text;
}

const char *read_text(const char *path) {
    static char *text;
    return read_into(&text, path);
}

void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

outcome shell(const char *format, ...) {
    static char *out, *err;
    char line[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    const char *out_path = format_text("%s/out", scratch);
    const char *err_path = format_text("%s/err", scratch);
    const char *script = format_text("{ %s\n} </dev/null >%s 2>%s", line, out_path, err_path);
    const int status = system(script);
    return (outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     read_into(&out, out_path), read_into(&err, err_path)};
}

int enter_scratch(void **state) {
    (void)state;
    char program[] = PROGRAM;
    const char *path = format_text("%s:%s", dirname(program), getenv("PATH"));
    return setenv("PATH", path, 1) || setenv("SOURCE", SOURCE_DIR, 1) ||
           setenv("PLUGINS", PLUGIN_DIR, 1) || !mkdtemp(scratch) || chdir(scratch) ||
           shell("mkdir work").status || chdir("work");
}

int leave_scratch(void **state) {
    (void)state;
    const char *script = format_text("rm -rf %s", scratch);
    return chdir("/") || system(script);
}

void assert_contains_at(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part))
        fail_msg("%s:%d: expected \"%s\" in:\n%.2000s", file, line, part, text);
}

void assert_refused_at(outcome run, const char *part, const char *file, int line) {
    const char *line_end = strchr(run.err, '\n');
    if (run.status != 2 || *run.out || !line_end || line_end[1])
        fail_msg("%s:%d: expected one line and status 2, got %d:\n%.500s%.2000s", file, line,
                 run.status, run.out, run.err);
    assert_contains_at(run.err, part, file, line);
}

void assert_reports_at(outcome run, int status, const char *part, const char *file, int line) {
    if (run.status != status)
        fail_msg("%s:%d: expected status %d, got %d:\n%.2000s%.500s", file, line, status,
                 run.status, run.out, run.err);
    assert_contains_at(run.out, part, file, line);
}

bool is_exhaustive(void) {
    return getenv("MAZEBENCH_EXHAUSTIVE") != NULL;
}
