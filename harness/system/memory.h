/* Allocation for the harness: running out ends the program with a message and status 2.
 *
 * Memory is of two sorts. What is large, or made again and again, is allocated and freed as usual.
 * The rest, which is all text and most lists, is kept until the program ends, and nobody frees it.
 */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* -1, 0 or 1, for qsort. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

_Noreturn void out_of_memory(void);

/* Passes on what another library allocated, unless it is NULL. */
__attribute__((returns_nonnull)) void *must_have(void *allocation);

/* Zeroed. */
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);

/* For other libraries to allocate with. */
__attribute__((returns_nonnull)) void *allocate_bytes(size_t size);

/* Frees a local pointer when it goes out of scope: `OWNED double *times = allocate(...);` */
#define OWNED __attribute__((cleanup(free_owned)))
void free_owned(void *pointer_to_pointer);

/* Makes room for element number `count` of an array that only ever grew through this function. */
__attribute__((returns_nonnull)) void *make_room(void *array, size_t count, size_t size);

#define APPEND(array, count, ...) APPEND_WITH(make_room, array, count, __VA_ARGS__)
#define APPEND_WITH(grow, array, count, ...)                                                       \
    ((array) = grow(array, count, sizeof *(array)), (array)[(count)] = (__VA_ARGS__), (count)++)

/* Takes over an allocation, as must_have does, and keeps it until the program ends. */
__attribute__((returns_nonnull)) void *keep(void *allocation);

/* For a fuzzer, which runs many commands in one process. */
void free_all_kept(void);

/* The same as the above, for arrays that are kept. */
__attribute__((returns_nonnull)) void *make_kept_room(void *array, size_t count, size_t size);
#define KEPT_ARRAY(count, size) keep(allocate(count, size))
#define APPEND_KEPT(array, count, ...) APPEND_WITH(make_kept_room, array, count, __VA_ARGS__)

__attribute__((format(printf, 1, 2), returns_nonnull)) const char *format_text(const char *format,
                                                                               ...);

/* A copy that may be changed. */
__attribute__((returns_nonnull)) char *copy_text(const char *text);

/* For sentences built piece by piece; `*text` may be NULL. Each call copies the whole, so a long
 * text belongs in a stream. */
#define append_text(text, ...) (*(text) = join_text(*(text), format_text(__VA_ARGS__)))
__attribute__((returns_nonnull)) const char *join_text(const char *start, const char *end);
