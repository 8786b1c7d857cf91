#include "search/waves/doors.h"

typedef uint64_t four_words __attribute__((vector_size(32)));

static inline four_words deal(uint64_t is_free, unsigned move) {
    const four_words copies = {is_free, is_free, is_free, is_free};
    return (copies >> (four_words){0, 1, 2, 3} & 0x1111111111111111) << move;
}

/* Encodes one word of the grid. Walls get doors too, which nothing ever reads. */
static inline void open_block(const void *context, size_t block) {
    const doors *map = context;
    const size_t stride = map->grid->stride, blocks = stride * (size_t)map->grid->rows;
    const uint64_t *bits = &map->grid->bits[block];
    bool has_west = block > 0, has_east = block + 1 < blocks;
    if (map->grid->cols % BLOCK_SIZE == 0) { /* no spare bit parts one row from the next */
        const size_t across = (uint32_t)block % (uint32_t)stride;
        has_west = across > 0;
        has_east = across + 1 < stride;
    }
    const four_words words = deal(block >= stride ? *(bits - stride) : 0, MB_N) |
                             deal(block + stride < blocks ? bits[stride] : 0, MB_S) |
                             deal(*bits << 1 | (has_west ? bits[-1] >> 63 : 0), MB_W) |
                             deal(*bits >> 1 | (has_east ? bits[1] << 63 : 0), MB_E);
    *(four_words *)doors_word(map->words, block * BLOCK_SIZE) = words;
}

bool doors_create(const mb_grid *grid, doors *map) {
    const size_t pitch = grid->stride * BLOCK_SIZE, blocks = grid->stride * (size_t)grid->rows;
    *map = (doors){.grid = grid,
                   .pitch = pitch,
                   .steps = {-(ptrdiff_t)pitch, (ptrdiff_t)pitch, -1, 1},
                   .words = mb_block_create(blocks, sizeof(four_words)),
                   .dirty = dirty_create(blocks * BLOCK_SIZE)};
    if (!map->words || !map->dirty)
        return false;
    for (size_t block = 0; block < blocks; block++)
        open_block(map, block);
    return true;
}

void doors_destroy(doors *map) {
    mb_block_destroy(map->words);
    mb_block_destroy(map->dirty);
}

void doors_reopen(const doors *map, mb_cell start, size_t reach) {
    const mb_grid grid = *map->grid;
    const doors unaliased = {.grid = &grid, .words = map->words};
    dirty_sweep(map->dirty, map->pitch * (size_t)grid.rows,
                (dirty_area){doors_index(map, start), map->pitch, reach, reach}, open_block,
                &unaliased);
}

/* The inner loop lets the processor run ahead along a straight stretch. */
uint8_t *doors_trace(const doors *map, size_t *index, uint8_t *end) {
    const doors unaliased = *map;
    size_t at = *index;
    for (move_set door = doors_of(&unaliased, at); door;) {
        const move_set same = door;
        const unsigned back = first_move(door);
        const size_t step = (size_t)map->steps[back];
        do {
            *--end = (uint8_t)opposite(back);
            at += step;
            door = doors_of(&unaliased, at);
        } while (door == same);
    }
    *index = at;
    return end;
}
