/* Errors travel up as `false` and are printed in one place, by main. */
#pragma once

#include <stdbool.h>

typedef enum { EXIT_DONE, EXIT_NO, EXIT_TROUBLE } exit_status;

/* Records one line that names the file and line, the cause and the way out. An argument may be
 * failure_message() itself, to add context. */
__attribute__((format(printf, 1, 2))) void record_failure(const char *format, ...);

/* `return failure(...)` from a bool function, `return trouble(...)` from a command. */
#define failure(...) (record_failure(__VA_ARGS__), false)
#define trouble(...) (record_failure(__VA_ARGS__), EXIT_TROUBLE)

const char *failure_message(void);

/* Prints the failure and ends the program with status 2. It is for when the machine has run out of
 * something, and no caller could do better. */
#define abandon(...) (record_failure(__VA_ARGS__), exit_with_failure())
_Noreturn void exit_with_failure(void);
