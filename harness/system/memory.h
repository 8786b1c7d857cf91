/* Allocation for the harness: running out ends the program with a message and status 2. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Frees a local pointer when it goes out of scope: `OWNED char *path = format_text(...);` */
#define OWNED __attribute__((cleanup(free_owned)))
void free_owned(void *pointer_to_pointer);

_Noreturn void out_of_memory(void);

/* Passes on what another library allocated, unless it is NULL. */
__attribute__((returns_nonnull)) void *must_have(void *allocation);

/* Zeroed. */
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);

/* For other libraries to allocate with. */
__attribute__((returns_nonnull)) void *allocate_bytes(size_t size);

/* Makes room for element number `count` of an array that only ever grew through this function. */
__attribute__((returns_nonnull)) void *make_room(void *array, size_t count, size_t size);
#define APPEND(array, count, ...)                                                                  \
    ((array) = make_room(array, count, sizeof *(array)), (array)[(count)] = (__VA_ARGS__),         \
     (count)++)

__attribute__((format(printf, 1, 2), returns_nonnull)) char *format_text(const char *format, ...);
