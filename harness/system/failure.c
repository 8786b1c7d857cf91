#include "system/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char message[8192];

void record_failure(const char *format, ...) {
    char next[sizeof message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next, sizeof next, format, arguments);
    va_end(arguments);
    memcpy(message, next, strlen(next) + 1);
}

const char *failure_message(void) {
    return message;
}

void exit_with_failure(void) {
    fflush(stdout); /* so that the error comes last */
    fprintf(stderr, "mazebench: %s\n", message);
    exit(EXIT_TROUBLE);
}
