#include "system/memory.h"

#include "system/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void free_owned(void *pointer_to_pointer) {
    free(*(void **)pointer_to_pointer);
}

void out_of_memory(void) {
    fputs("mazebench: out of memory; try a smaller input or a machine with more\n", stderr);
    exit(EXIT_TROUBLE);
}

void *must_have(void *allocation) {
    if (!allocation)
        out_of_memory();
    return allocation;
}

void *allocate(size_t count, size_t size) {
    return must_have(calloc(count ? count : 1, size));
}

void *allocate_bytes(size_t size) {
    return must_have(malloc(size ? size : 1));
}

/* The capacity is the power of two at or above the count, so it need not be stored. */
void *make_room(void *array, size_t count, size_t size) {
    const bool is_full = (count & (count - 1)) == 0;
    return is_full ? must_have(reallocarray(array, count ? 2 * count : 1, size)) : array;
}

char *format_text(const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return must_have(length < 0 ? NULL : text);
}
