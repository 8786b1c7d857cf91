/* A workload's queries, as a series of query sets that are small enough to hold in memory. */
#pragma once

#include "workload/workload.h"

#include <jansson.h>

/* Zeroed to start with. */
typedef struct {
    size_t mazes_made;
    uint64_t *seeds; /* of the distinct mazes so far */
    size_t map_count;
    json_t *digests; /* of the same, as a set */
} workload_cursor;

/* No set is larger, in queries. */
size_t largest_set(const workload *work);

/* Replaces `set` with the next one, which is empty after the last. */
bool next_query_set(const workload *work, workload_cursor *cursor, query_set *set);
void close_cursor(workload_cursor *cursor);
