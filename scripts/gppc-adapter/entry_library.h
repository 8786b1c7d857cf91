/* An entry is built into a library of its own, of which the plugin loads a fresh copy for each map.
 * So the library serves one map, and may keep it in global variables as the entry does. */
#pragma once

#include <mazebench/plugin.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    bool is_any_angle; /* or else for the classic track */
    const char *(*name)(void);
    mb_status (*preprocess)(const mb_grid *grid, const char *index_prefix);
    mb_status (*prepare)(const mb_grid *grid, const char *index_prefix);
    mb_status (*query)(mb_cell start, mb_cell goal, mb_answer *answer); /* between two free cells */
    size_t (*heap_bytes)(void);
} entry_library;

/* The library's one exported name. */
__attribute__((visibility("default"))) extern const entry_library mb_gppc_entry;

/* What the entry has allocated and not freed. */
size_t mb_gppc_heap_bytes(void);

#ifdef __cplusplus
}
#endif
