/* A complete plugin: breadth-first search with 4 moves.
 *
 *     cc -O2 -shared -fPIC $(pkg-config --cflags mazebench) plugin.c -o mine.so
 *     mazebench check --plugin mine.so
 *     mazebench sweep quick --plugin mine.so */
#include <mazebench/plugin.h>

#include <stdlib.h>
#include <string.h>

enum { UNSEEN = 0xff };

typedef struct {
    const mb_grid *grid;
    size_t cells;
    mb_cell *queue;
    uint8_t *entered_by; /* for each cell, a move or UNSEEN */
    uint8_t *path;
} search;

static void release(void *state) {
    search *self = state;
    free(self->queue);
    free(self->entered_by);
    free(self->path);
    free(self);
}

/* Runs once for each maze, and is timed apart from the queries. */
static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    (void)moves;
    const size_t cells = (size_t)grid->rows * (size_t)grid->cols;
    search *self = malloc(sizeof *self);
    if (!self)
        return MB_NO_MEMORY;
    *self = (search){grid, cells, malloc(cells * sizeof(mb_cell)), malloc(cells), malloc(cells)};
    if (!self->queue || !self->entered_by || !self->path) {
        release(self);
        return MB_NO_MEMORY;
    }
    *state = self;
    return MB_OK;
}

static uint8_t *entry(const search *self, mb_cell cell) {
    return &self->entered_by[(size_t)cell.row * (size_t)self->grid->cols + (size_t)cell.col];
}

/* Walks back from the goal, so the path fills its buffer from the end. */
static void trace_path(search *self, mb_cell start, mb_cell goal, mb_answer *answer) {
    static const mb_move back[] = {[MB_N] = MB_S, [MB_S] = MB_N, [MB_W] = MB_E, [MB_E] = MB_W};
    uint8_t *first = self->path + self->cells;
    for (mb_cell at = goal; entry(self, at) != entry(self, start); at = mb_step(at, back[*first])) {
        *--first = *entry(self, at);
        answer->length++;
    }
    answer->moves = first;
    answer->cost = (double)answer->length;
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    search *self = state;
    if (!mb_is_free(self->grid, start.row, start.col))
        return MB_NO_PATH;
    memset(self->entered_by, UNSEEN, self->cells);
    *entry(self, start) = MB_N; /* any move marks it as seen */
    self->queue[0] = start;
    for (size_t queued = 1; *entry(self, goal) == UNSEEN;) {
        if (answer->expanded == queued)
            return MB_NO_PATH;
        const mb_cell from = self->queue[answer->expanded++];
        for (mb_move move = MB_N; move <= MB_E; move++) {
            const mb_cell to = mb_step(from, move);
            if (mb_is_free(self->grid, to.row, to.col) && *entry(self, to) == UNSEEN) {
                *entry(self, to) = (uint8_t)move;
                self->queue[queued++] = to;
            }
        }
    }
    trace_path(self, start, goal, answer);
    return MB_OK;
}

static const mb_algorithm my_bfs = {.name = "my-bfs",
                                    .summary = "The example plugin's breadth-first search",
                                    .kind = MB_SEARCH,
                                    .traits = MB_MOVES_4 | MB_OPTIMAL,
                                    .prepare = prepare,
                                    .query = query,
                                    .release = release};

MB_PLUGIN(&my_bfs);
