#include "system/memory.h"

#include "system/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void free_owned(void *pointer_to_pointer) {
    free(*(void **)pointer_to_pointer);
}

void out_of_memory(void) {
    abandon("out of memory; try a smaller input or a machine with more");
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

static void **kept;
static size_t kept_count;

void *keep(void *allocation) {
    APPEND(kept, kept_count, must_have(allocation));
    return allocation;
}

void free_all_kept(void) {
    while (kept_count > 0)
        free(kept[--kept_count]);
}

void *make_kept_room(void *array, size_t count, size_t size) {
    if (count & (count - 1))
        return array;
    void *larger = KEPT_ARRAY(count ? 2 * count : 1, size);
    return count ? memcpy(larger, array, count * size) : larger;
}

const char *format_text(const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return keep(length < 0 ? NULL : text);
}

char *copy_text(const char *text) {
    return keep(strdup(text));
}

const char *join_text(const char *start, const char *end) {
    return start ? format_text("%s%s", start, end) : end;
}
