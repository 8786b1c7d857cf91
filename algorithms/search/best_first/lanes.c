#include "search/best_first/lanes.h"

#include "memory/block.h"
#include "search/best_first/bit_block.h"

/* Each line of bits ends in at least one wall, and walls fill a margin before and after them. */
typedef struct {
    size_t pitch, margin, size; /* in bytes */
} layout;

static layout lay_out(int32_t lines, int32_t length) {
    const size_t pitch = (size_t)length / 8 + 1, margin = pitch + 2 * sizeof(uint64_t);
    const size_t whole_blocks = ((size_t)lines + 7) / 8 * 8;
    return (layout){pitch, margin, whole_blocks * pitch + 2 * margin};
}

static bool allocate(lane *way, layout shape) {
    way->free = mb_block_create(shape.size, 2);
    way->turns = way->free ? way->free + shape.size : NULL;
    return way->free;
}

static void copy_rows(const mb_grid *grid, lane *east, layout shape) {
    for (size_t row = 0; row < (size_t)grid->rows; row++)
        memcpy(&east->free[shape.margin + row * shape.pitch], &grid->bits[row * grid->stride],
               ((size_t)grid->cols + 7) / 8);
    east->origin = (ptrdiff_t)shape.margin * 8;
    east->per_row = (ptrdiff_t)shape.pitch * 8;
    east->per_col = 1;
}

static void transpose(const mb_grid *grid, const lane *east, layout rows, lane *south,
                      layout cols) {
    for (size_t row = 0; row < (size_t)grid->rows; row += 8)
        for (size_t col = 0; col < (size_t)grid->cols; col += 8)
            transpose_block(&east->free[rows.margin + row * rows.pitch + col / 8], rows.pitch,
                            &south->free[cols.margin + col * cols.pitch + row / 8], cols.pitch);
    south->origin = (ptrdiff_t)cols.margin * 8;
    south->per_row = 1;
    south->per_col = (ptrdiff_t)cols.pitch * 8;
}

static void reverse(const lane *forward, lane *backward, layout shape) {
    const uint8_t *restrict from = forward->free;
    uint8_t *restrict to = backward->free;
    for (size_t i = 0; i < shape.size; i++) {
        uint8_t bits = from[shape.size - 1 - i];
        bits = (uint8_t)((bits & 0x55) << 1 | (bits >> 1 & 0x55));
        bits = (uint8_t)((bits & 0x33) << 2 | (bits >> 2 & 0x33));
        to[i] = (uint8_t)(bits << 4 | bits >> 4);
    }
    backward->origin = (ptrdiff_t)shape.size * 8 - 1 - forward->origin;
    backward->per_row = -forward->per_row;
    backward->per_col = -forward->per_col;
}

/* Of eight cells, the free ones that follow a wall. */
static uint8_t past_a_wall(const uint8_t *free) {
    return (uint8_t)(free[0] & ~(free[0] << 1 | free[-1] >> 7));
}

static void find_turns(const lane *way, layout shape) {
    const uint8_t *restrict free = way->free;
    uint8_t *restrict turns = way->turns;
    for (size_t i = shape.margin; i < shape.size - shape.margin; i++)
        turns[i] = past_a_wall(&free[i - shape.pitch]) | past_a_wall(&free[i + shape.pitch]);
}

bool mb_lanes_create(const mb_grid *grid, lane lanes[4]) {
    const layout rows = lay_out(grid->rows, grid->cols), cols = lay_out(grid->cols, grid->rows);
    for (mb_move move = MB_N; move <= MB_E; move++)
        if (!allocate(&lanes[move], move < MB_W ? cols : rows))
            return false;
    copy_rows(grid, &lanes[MB_E], rows);
    transpose(grid, &lanes[MB_E], rows, &lanes[MB_S], cols);
    reverse(&lanes[MB_E], &lanes[MB_W], rows);
    reverse(&lanes[MB_S], &lanes[MB_N], cols);
    for (mb_move move = MB_N; move <= MB_E; move++)
        find_turns(&lanes[move], move < MB_W ? cols : rows);
    return true;
}

void mb_lanes_destroy(lane lanes[4]) {
    for (mb_move move = MB_N; move <= MB_E; move++)
        mb_block_destroy(lanes[move].free);
}
