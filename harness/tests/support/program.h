/* Runs the built program as a user would, in a scratch folder. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

typedef struct {
    int status;            /* 128 + N after signal N */
    const char *out, *err; /* valid until the next call */
} outcome;

/* Runs a line of shell, in which `mazebench` is the program under test, $SOURCE the source tree
 * and $PLUGINS the folder of the test plugins. */
__attribute__((format(printf, 1, 2))) outcome shell(const char *format, ...);

/* Whether MAZEBENCH_EXHAUSTIVE asks for the slow forms of the tests too. */
bool is_exhaustive(void);

void write_text(const char *path, const char *text);

/* Valid until the next call. */
const char *read_text(const char *path);

/* Group set-up and teardown: work in a new, empty folder. */
int enter_scratch(void **state);
int leave_scratch(void **state);

#define assert_contains(text, part) assert_contains_at(text, part, __FILE__, __LINE__)
void assert_contains_at(const char *text, const char *part, const char *file, int line);

/* Exit status 2, no results, and one line of error that holds `part`. */
#define assert_refused(run, part) assert_refused_at(run, part, __FILE__, __LINE__)
void assert_refused_at(outcome run, const char *part, const char *file, int line);

/* That exit status, and results that hold `part`. */
#define assert_reports(run, status, part) assert_reports_at(run, status, part, __FILE__, __LINE__)
void assert_reports_at(outcome run, int status, const char *part, const char *file, int line);
