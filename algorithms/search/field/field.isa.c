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

/* Both kernels write whole lines, which may run past the last cell. */
enum { SPARE_CELLS = BLOCK_SIDE + TILE_SIDE };

typedef struct {
    block_search *blocks;
    void *wave; /* NULL until the map suits one */
    double *costs;
} field;

static size_t cell_count(const mb_grid *grid) {
    return (size_t)grid->rows * (size_t)grid->cols;
}

static bool moves_cost_1(const block_search *blocks) {
    return !blocks->map.grid->costs && moves_in_use(blocks) == 4;
}

static mb_status add_wave_if_suited(field *self) {
    return !self->wave && moves_cost_1(self->blocks)
               ? levels_prepare(self->blocks->map.grid, self->costs, &self->wave)
               : MB_OK;
}

static mb_status fill_cell_by_cell(const field *self, const mb_cell *goals, size_t goal_count,
                                   mb_answer *answer) {
    const mb_grid *grid = self->blocks->map.grid;
    void *state;
    mb_status status = mb_field_textbook.prepare(grid, self->blocks->moves, &state);
    if (status != MB_OK)
        return status;
    status = mb_field_textbook.fill(state, goals, goal_count, answer);
    if (status == MB_OK)
        memcpy(self->costs, answer->field, cell_count(grid) * sizeof *self->costs);
    answer->field = self->costs;
    mb_field_textbook.release(state);
    return status;
}

static mb_status fill(void *state, const mb_cell *goals, size_t goal_count, mb_answer *answer) {
    const field *self = state;
    answer->field = self->costs;
    if (goal_count == 1 && self->wave && moves_cost_1(self->blocks))
        return levels_fill(self->wave, goals[0], &answer->expanded);
    mb_status status = MB_TOO_LARGE;
    if (is_worth_32_bits(self->blocks))
        status = MB_PER_ISA(mb_fill_blocks_32)(self->blocks, goals, goal_count, self->costs,
                                               &answer->expanded);
    if (status == MB_TOO_LARGE)
        status = MB_PER_ISA(mb_fill_blocks_64)(self->blocks, goals, goal_count, self->costs,
                                               &answer->expanded);
    if (status == MB_TOO_LARGE)
        status = fill_cell_by_cell(self, goals, goal_count, answer);
    return status;
}

static mb_status update(void *state, mb_cell first, mb_cell last) {
    field *self = state;
    MB_PER_ISA(mb_block_astar).update(self->blocks, first, last);
    return self->wave ? MB_PER_ISA(mb_bfs).update(self->wave, first, last)
                      : add_wave_if_suited(self);
}

static void release(void *state) {
    field *self = state;
    MB_PER_ISA(mb_block_astar).release(self->blocks);
    if (self->wave)
        MB_PER_ISA(mb_bfs).release(self->wave);
    mb_block_destroy(self->costs);
    free(self);
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    void *blocks;
    const mb_status status = MB_PER_ISA(mb_block_astar).prepare(grid, moves, &blocks);
    if (status != MB_OK)
        return status;
    field *self = malloc(sizeof *self);
    if (!self) {
        MB_PER_ISA(mb_block_astar).release(blocks);
        return MB_NO_MEMORY;
    }
    *self = (field){.blocks = blocks,
                    .costs = mb_block_create(cell_count(grid) + SPARE_CELLS, sizeof(double))};
    if (!self->costs || add_wave_if_suited(self) != MB_OK) {
        release(self);
        return MB_NO_MEMORY;
    }
    *state = self;
    return MB_OK;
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
