/* A path whose length is known before its moves are, so that it takes no more memory than that. */
#pragma once

#include "search/costs.h"
#include "search/pool.h"

/* Starts zeroed; free `moves` when done. */
typedef struct {
    uint8_t *moves;
    size_t capacity;
} path_buffer;

static inline bool path_make_room(path_buffer *path, size_t length) {
    uint8_t *moves = pool_reserve(path->moves, 1, &path->capacity, length);
    if (moves)
        path->moves = moves;
    return moves;
}

/* Answers with a path whose moves the caller writes, unless memory ran out. */
static inline mb_status path_answer(path_buffer *path, size_t length, mb_answer *answer) {
    if (!path_make_room(path, length))
        return MB_NO_MEMORY;
    answer_with_path(answer, path->moves, path->moves + length, (mb_diagonal){0}, 0);
    return MB_OK;
}
