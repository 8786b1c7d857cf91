#include "search/best_first/labels.h"

#include "memory/block.h"

/* Every base is a multiple of this, so a stored label shows its move. */
enum { FIRST_BASE = 1 << MOVE_BITS };

/* The base rises by at least this much before an old label could read as a new one. */
#define LABEL_LIFE (LAST_BASE - (UNREACHED << MOVE_BITS))
_Static_assert(UNREACHED << MOVE_BITS < UINT64_MAX / 3, "wiping takes under a cell a move");

static size_t margin(const label_map *labels) {
    return labels->map.pitch + LABEL_MARGIN;
}

static size_t path_room(const label_map *labels) {
    return labels->map.size + PATH_SLACK;
}

bool mb_labels_create(const mb_grid *grid, int moves, label_map *labels) {
    if (!mb_neighbours_create(grid, moves, &labels->map))
        return false;
    labels->grid = grid;
    labels->base = FIRST_BASE;
    for (mb_move move = MB_N; move <= MB_SE; move++) {
        const mb_cell step = mb_step((mb_cell){0, 0}, move);
        labels->steps[move] = step.row * (int32_t)labels->map.pitch + step.col;
    }
    uint64_t *stored = mb_block_create(labels->map.size + 2 * margin(labels), sizeof *stored);
    labels->stored = stored ? stored + margin(labels) : NULL;
    uint8_t *path = mb_block_create(path_room(labels), 1);
    labels->path_end = path ? path + path_room(labels) : NULL;
    return stored && path;
}

void mb_labels_destroy(label_map *labels) {
    mb_neighbours_destroy(&labels->map);
    if (labels->stored)
        mb_block_destroy(labels->stored - margin(labels));
    if (labels->path_end)
        mb_block_destroy(labels->path_end - path_room(labels));
}

/* Each step has to wait for the last one's label to load. So after LONG_RUN equal moves the loop
 * guesses that the run goes on, and only checks the labels. */
void mb_labels_trace(const label_map *labels, mb_cell start, mb_cell goal, mb_answer *answer) {
    enum { LONG_RUN = 8 };
    const label_map local = *labels; /* which writing the path cannot change */
    const size_t origin = index_of(&local.map, pack_cell(start));
    uint8_t *first = local.path_end;
    for (size_t index = index_of(&local.map, pack_cell(goal)); index != origin;) {
        unsigned move = MB_N;
        move_set seen = 0;
        for (int i = 0; i < LONG_RUN && index != origin; i++) {
            move = move_of(local.stored[index]);
            seen |= 1U << move;
            *--first = (uint8_t)move;
            index -= (size_t)local.steps[move];
        }
        if (seen == 1U << move)
            for (const size_t step = (size_t)local.steps[move];
                 index != origin && move_of(local.stored[index]) == move; index -= step)
                *--first = (uint8_t)move;
    }
    size_t diagonals = 0;
    for (const uint8_t *move = first; move < local.path_end; move++)
        diagonals += *move >= MB_NW;
    answer_with_path(answer, first, local.path_end, local.grid->diagonal, diagonals);
    if (local.grid->costs)
        answer->cost = mb_path_cost(local.grid, start, answer->moves, answer->length);
}

void mb_labels_forget(label_map *labels, uint64_t highest) {
    const uint64_t rise = label_of(highest + 1, 0);
    size_t index = labels->next_wiped;
    for (size_t left = rise / (LABEL_LIFE / labels->map.size) + 1; left; left--) {
        if (labels->stored[index]) /* pages never written stay out of memory */
            labels->stored[index] = 0;
        index = index + 1 < labels->map.size ? index + 1 : 0;
    }
    labels->next_wiped = index;
    labels->base = rise <= LAST_BASE - labels->base ? labels->base + rise : FIRST_BASE;
}
