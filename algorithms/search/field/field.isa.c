/* Every cell's cost to the nearest goal, by the kernels of two searches.
 *
 * Where every move costs 1 and there is one goal, the costs are the levels of the wave of `bfs`.
 * Its tiles need each level to have one colour of a chessboard, which several goals would break.
 * Any other field is flooded on the blocks of `block-astar` (blocks/flood.h). One whose costs
 * outgrow the widths that are exact there is left to `field-textbook`. */
#include "memory/block.h"
#include "search/blocks/search.h"
#include "search/field/levels.h"
#include "search/rule.h"

extern const mb_algorithm MB_PER_ISA(mb_bfs), MB_PER_ISA(mb_block_astar), mb_field_textbook;

_Static_assert((int)TILE_SIDE >= BLOCK_SIDE, "the array that suits the wave suits the blocks too");

typedef struct {
    const mb_grid *grid;
    int moves;
    void *blocks, *wave; /* each is NULL until it is needed */
    double *costs;
} field;

static size_t cell_count(const mb_grid *grid) {
    return (size_t)grid->rows * (size_t)grid->cols;
}

/* With 8 moves, the blocks know whether the map has room for a diagonal. */
static bool moves_cost_1(const field *self) {
    return !self->grid->costs && (self->moves == 4 || moves_in_use(self->blocks) == 4);
}

static mb_status add_blocks(field *self) {
    return self->blocks
               ? MB_OK
               : MB_PER_ISA(mb_block_astar).prepare(self->grid, self->moves, &self->blocks);
}

static mb_status add_wave(field *self) {
    return self->wave ? MB_OK : levels_prepare(self->grid, self->costs, &self->wave);
}

static mb_status fill_cell_by_cell(const field *self, const mb_cell *goals, size_t goal_count,
                                   uint64_t *expanded) {
    void *state;
    mb_status status = mb_field_textbook.prepare(self->grid, self->moves, &state);
    if (status != MB_OK)
        return status;
    mb_answer answer = {0};
    status = mb_field_textbook.fill(state, goals, goal_count, &answer);
    if (status == MB_OK)
        memcpy(self->costs, answer.field, cell_count(self->grid) * sizeof *self->costs);
    *expanded += answer.expanded;
    mb_field_textbook.release(state);
    return status;
}

static mb_status fill(void *state, const mb_cell *goals, size_t goal_count, mb_answer *answer) {
    field *self = state;
    uint64_t *const expanded = &answer->expanded;
    answer->field = self->costs;
    const bool suits_wave = goal_count == 1 && moves_cost_1(self);
    mb_status status = suits_wave ? add_wave(self) : add_blocks(self);
    if (status != MB_OK)
        return status;
    if (suits_wave)
        return levels_fill(self->wave, goals[0], self->costs, expanded);
    status = MB_TOO_LARGE;
    if (is_worth_32_bits(self->blocks))
        status =
            MB_PER_ISA(mb_fill_blocks_32)(self->blocks, goals, goal_count, self->costs, expanded);
    if (status == MB_TOO_LARGE)
        status =
            MB_PER_ISA(mb_fill_blocks_64)(self->blocks, goals, goal_count, self->costs, expanded);
    return status == MB_TOO_LARGE ? fill_cell_by_cell(self, goals, goal_count, expanded) : status;
}

static mb_status update(void *state, mb_cell first, mb_cell last) {
    const field *self = state;
    const mb_status status =
        self->blocks ? MB_PER_ISA(mb_block_astar).update(self->blocks, first, last) : MB_OK;
    return status == MB_OK && self->wave ? MB_PER_ISA(mb_bfs).update(self->wave, first, last)
                                         : status;
}

static void release(void *state) {
    field *self = state;
    if (self->blocks)
        MB_PER_ISA(mb_block_astar).release(self->blocks);
    if (self->wave)
        MB_PER_ISA(mb_bfs).release(self->wave);
    mb_block_destroy(self->costs);
    free(self);
}

/* Prepares for one goal. */
static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    if (!rule_is_valid(grid, moves))
        return MB_INVALID;
    field *self = malloc(sizeof *self);
    if (!self)
        return MB_NO_MEMORY;
    *self = (field){.grid = grid, .moves = moves, .costs = mb_block_create(levels_size(grid), 1)};
    mb_status status = self->costs ? MB_OK : MB_NO_MEMORY;
    if (status == MB_OK && (grid->costs || moves == 8))
        status = add_blocks(self);
    if (status == MB_OK && moves_cost_1(self))
        status = add_wave(self);
    if (status == MB_OK)
        *state = self;
    else
        release(self);
    return status;
}

const mb_algorithm MB_PER_ISA(mb_field) = {
    .name = "field",
    .summary = "Every cell's cost to the nearest goal, on tiles of bits or blocks of cells",
    .kind = MB_FIELD,
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_COSTS | MB_ANY_DIAGONAL,
    .textbook = "field-textbook",
    .prepare = prepare,
    .release = release,
    .corner_rules = EVERY_CORNER_RULE,
    .update = update,
    .fill = fill,
};
