#include "search/blocks/block_map.h"

#include "memory/block.h"
#include "search/bit_block.h"
#include "search/rule.h"

#include <string.h>
#include <sys/param.h>

/* A block's free cells with one more line all round: bit 1 + col of rows[1 + row]. */
typedef struct {
    uint32_t rows[BLOCK_SIDE + 2];
} surroundings;

/* The free cells of a row from the column before `col` on. */
static uint32_t free_bits(const mb_grid *grid, int32_t row, int32_t col) {
    if (row < 0 || row >= grid->rows)
        return 0;
    const uint64_t *words = grid->bits + (size_t)row * grid->stride;
    if (col == 0)
        return (uint32_t)words[0] << 1;
    const size_t word = (size_t)(col - 1) / 64, shift = (size_t)(col - 1) % 64;
    const uint64_t next = word + 1 < grid->stride ? words[word + 1] : 0;
    return (uint32_t)(words[word] >> shift | next << 1 << (63 - shift));
}

static void copy_costs(const mb_grid *grid, mb_cell corner, const surroundings *around,
                       uint16_t *costs) {
    static const uint16_t bit_of[BLOCK_SIDE] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const int32_t rows = MIN(BLOCK_SIDE, grid->rows - corner.row);
    const size_t cols = (size_t)MIN(BLOCK_SIDE, grid->cols - corner.col);
    for (int32_t row = 0; row < rows; row++, costs += BLOCK_SIDE) {
        const size_t first = (size_t)(corner.row + row) * (size_t)grid->cols + (size_t)corner.col;
        const uint16_t is_free = (uint16_t)(around->rows[1 + row] >> 1);
        if (!grid->costs)
            for (int col = 0; col < BLOCK_SIDE; col++)
                costs[col] = (is_free & bit_of[col]) != 0;
        else if (cols == BLOCK_SIDE) /* a constant size is copied without a call */
            memcpy(costs, grid->costs + first, BLOCK_SIDE * sizeof *costs);
        else
            memcpy(costs, grid->costs + first, cols * sizeof *costs);
    }
}

/* The cells of a line with a move into the line beside it. */
static uint32_t moves_across(mb_corners corners, uint32_t from, uint32_t to) {
    return from & (uint32_t)(to | legal_diagonals(corners, to << 1, to, from << 1) |
                             legal_diagonals(corners, to >> 1, to, from >> 1));
}

static side_cells exits_of(mb_corners corners, const surroundings *around) {
    const uint32_t *rows = around->rows;
    uint32_t west = 0, past_west = 0, east = 0, past_east = 0;
    for (int row = 0; row < BLOCK_SIDE + 2; row++) {
        past_west |= (rows[row] & 1) << row;
        west |= (rows[row] >> 1 & 1) << row;
        east |= (rows[row] >> BLOCK_SIDE & 1) << row;
        past_east |= (rows[row] >> (BLOCK_SIDE + 1) & 1) << row;
    }
    const uint32_t sides[] = {moves_across(corners, rows[1], rows[0]),
                              moves_across(corners, rows[BLOCK_SIDE], rows[BLOCK_SIDE + 1]),
                              moves_across(corners, west, past_west),
                              moves_across(corners, east, past_east)};
    side_cells exits = 0;
    for (mb_move side = MB_N; side <= MB_E; side++)
        exits |= (side_cells)(uint16_t)(sides[side] >> 1) << BLOCK_SIDE * side;
    return exits;
}

/* A sweep takes a path no further than the next wall. Where none runs this far, as in a diagonal
 * corridor, going cell by cell is faster. */
enum { OPEN_RUN = 5 };

/* Whether some row or column has OPEN_RUN free cells together. */
static bool has_long_run(const uint16_t *rows) {
    uint32_t found = 0;
    for (int row = 0; row < BLOCK_SIDE; row++) {
        uint32_t along = rows[row], down = row + OPEN_RUN <= BLOCK_SIDE ? rows[row] : 0;
        for (int i = 1; i < OPEN_RUN; i++) {
            along &= (uint32_t)rows[row] >> i;
            down &= rows[(row + i) % BLOCK_SIDE];
        }
        found |= along | down;
    }
    return found;
}

static block_shape shape_of(mb_corners corners, mb_cell corner, const surroundings *around) {
    uint16_t rows[BLOCK_SIDE];
    for (int row = 0; row < BLOCK_SIDE; row++)
        rows[row] = (uint16_t)(around->rows[1 + row] >> 1);
    uint64_t fours[BLOCK_SIDE / 4], squares = 0, diagonals = 0;
    for (int row = 0; row < BLOCK_LAST; row++) {
        const uint64_t nw = rows[row], ne = nw >> 1, sw = rows[row + 1], se = sw >> 1;
        squares |= nw & ne & sw & se;
        diagonals |=
            legal_diagonals(corners, nw & se, ne, sw) | legal_diagonals(corners, ne & sw, nw, se);
    }
    int free_cells = 0;
    memcpy(fours, rows, sizeof rows);
    for (int i = 0; i < BLOCK_SIDE / 4; i++)
        free_cells += __builtin_popcountll(fours[i]);
    return (block_shape){.exits = exits_of(corners, around),
                         .row = (uint16_t)corner.row,
                         .col = (uint16_t)corner.col,
                         .free_cells = (uint16_t)free_cells,
                         .has_diagonals = diagonals,
                         .is_open = squares && has_long_run(rows)};
}

/* Works on four rows at a time, which makes a shift along a row spill into the next. */
static void list_moves(mb_corners corners, const surroundings *around, uint8_t *moves) {
    const uint64_t first_col = 0x0001000100010001, last_col = first_col << BLOCK_LAST;
    uint16_t rows[BLOCK_SIDE + 2] = {0};
    for (int row = 1; row <= BLOCK_SIDE; row++)
        rows[row] = (uint16_t)(around->rows[row] >> 1);
    for (int row = 0; row < BLOCK_SIDE; row += 4) {
        uint64_t here[3], west[3], east[3];
        for (int i = 0; i < 3; i++) {
            memcpy(&here[i], rows + row + i, sizeof *here);
            west[i] = here[i] << 1 & ~first_col;
            east[i] = here[i] >> 1 & ~last_col;
        }
        const uint64_t by_move[] = {here[0],
                                    here[2],
                                    west[1],
                                    east[1],
                                    legal_diagonals(corners, west[0], here[0], west[1]),
                                    legal_diagonals(corners, east[0], here[0], east[1]),
                                    legal_diagonals(corners, west[2], here[2], west[1]),
                                    legal_diagonals(corners, east[2], here[2], east[1])};
        for (int byte = 0; byte < 8; byte++, moves += 8)
            transpose_block((const uint8_t *)by_move + byte, sizeof *by_move, moves, 1);
    }
}

static void encode_block(block_map *map, mb_cell corner) {
    const int32_t block = block_of(map, (mb_cell){corner.row + 1, corner.col + 1});
    surroundings around;
    for (int32_t row = 0; row < BLOCK_SIDE + 2; row++)
        around.rows[row] = free_bits(map->grid, corner.row + row - 1, corner.col);
    copy_costs(map->grid, corner, &around, map->costs + (size_t)block * BLOCK_STRIDE);
    const block_shape old = map->shapes[block], now = shape_of(map->corners, corner, &around);
    map->shapes[block] = now;
    if (!now.is_open && now.has_diagonals)
        list_moves(map->corners, &around, map->moves + (size_t)block * BLOCK_CELLS);
    map->open_blocks += now.is_open - old.is_open;
    map->blocks_with_diagonals += now.has_diagonals - old.has_diagonals;
}

/* A block's exits depend on one more line of cells all round it. */
static void encode_blocks(block_map *map, mb_cell first, mb_cell last) {
    const int32_t last_down = MIN((last.row + 1) / BLOCK_LAST, map->strip_blocks - 2);
    const int32_t last_strip = MIN((last.col + 1) / BLOCK_LAST, map->strips - 1);
    for (int32_t down = (first.row - 2) / BLOCK_LAST; down <= last_down; down++)
        for (int32_t strip = (first.col - 2) / BLOCK_LAST; strip <= last_strip; strip++)
            encode_block(map, (mb_cell){down * BLOCK_LAST, strip * BLOCK_LAST});
}

void mb_block_map_update(block_map *map, mb_cell first, mb_cell last) {
    encode_blocks(map, first, last);
    mb_cost_tree_update(&map->terrain, first, last);
}

static int32_t blocks_along(int32_t cells) {
    return 1 + (cells - 2) / BLOCK_LAST;
}

mb_status mb_block_map_create(const mb_grid *grid, mb_corners corners, block_map *map) {
    *map = (block_map){.grid = grid,
                       .corners = corners,
                       .strips = blocks_along(grid->cols),
                       .strip_blocks = blocks_along(grid->rows) + 1};
    map->costs = mb_block_create(block_count(map) * BLOCK_STRIDE, sizeof *map->costs);
    map->shapes = mb_block_create(block_count(map), sizeof *map->shapes);
    map->moves = mb_block_create(block_count(map), BLOCK_CELLS);
    if (!map->costs || !map->moves || !map->shapes || !mb_cost_tree_create(grid, &map->terrain))
        return MB_NO_MEMORY;
    encode_blocks(map, (mb_cell){0, 0}, (mb_cell){grid->rows - 1, grid->cols - 1});
    return MB_OK;
}

void mb_block_map_destroy(block_map *map) {
    mb_block_destroy(map->costs);
    mb_block_destroy(map->moves);
    mb_block_destroy(map->shapes);
    mb_cost_tree_destroy(&map->terrain);
}
