#include "formats/evidence.h"

static uint64_t count_bits(uint64_t bits) {
    return (uint64_t)__builtin_popcountll(bits);
}

/* Looks at 64 cells at a time, and leaves out those on the border. */
bool has_fine_detail(const mb_grid *cells) {
    enum { LEAST_DETAIL = 5 };
    uint64_t detail = 0, outline = 0;
    const size_t stride = cells->stride;
    for (int32_t y = 1; y + 1 < cells->rows; y++) {
        const uint64_t *row = row_bits(cells, (size_t)y);
        for (size_t word = 0; word < stride; word++) {
            const bool is_last = word + 1 == stride;
            const uint64_t inner = UINT64_MAX << (word == 0) &
                                   (is_last ? UINT64_MAX >> (-cells->cols & 63) >> 1 : UINT64_MAX);
            const uint64_t own = row[word], west = own << 1 | (word ? row[word - 1] >> 63 : 0);
            const uint64_t east = own >> 1 | (is_last ? 0 : row[word + 1] << 63);
            const uint64_t north = (row - stride)[word], south = (row + stride)[word];
            const uint64_t passages = own & ~((north | south) & (west | east));
            detail += count_bits(inner & (passages | (~own & north & south & west & east)));
            outline += count_bits(inner & ((own ^ west) | (own ^ north)));
        }
    }
    return detail >= LEAST_DETAIL && 8 * detail >= outline;
}

border_counts count_border(const mb_grid *cells) {
    static const mb_move round[] = {MB_E, MB_S, MB_W, MB_N};
    border_counts counts = {0};
    mb_cell at = {0, 0};
    for (int side = 0; side < 4; side++)
        for (int32_t left = side % 2 ? cells->rows : cells->cols; left > 1; left--) {
            const bool was_free = mb_is_free(cells, at.row, at.col);
            at = mb_step(at, round[side]);
            *(was_free ? &counts.floor : &counts.walls) += 1;
            counts.doors += was_free && !mb_is_free(cells, at.row, at.col);
        }
    return counts;
}

bool is_ringed_by_floor(const mb_grid *cells, size_t most_doors) {
    const border_counts border = count_border(cells);
    return cells->rows > 2 && cells->cols > 2 && border.doors <= most_doors &&
           border.floor >= 5 * border.walls;
}

static bool may_be_corridor(const maze *found, int32_t row, int32_t col) {
    const mb_cell cell = {row, col};
    return row >= 0 && col >= 0 &&
           (!mb_is_free(&found->grid, row, col) ||
            (found->has_start && is_same_cell(cell, found->start)) ||
            (found->has_goal && is_same_cell(cell, found->goal)));
}

bool may_be_inverted(const maze *found) {
    enum { MOST_DOORS = 4, SHORTEST_CORRIDOR = 5 };
    const mb_grid *cells = &found->grid;
    if (!is_ringed_by_floor(cells, MOST_DOORS) || count_walls(cells) < SHORTEST_CORRIDOR)
        return false;
    /* Euler's formula: cells - joins + squares of four cells = pieces - loops. */
    int64_t pieces = 0;
    for (int32_t row = 0; row < cells->rows; row++)
        for (int32_t col = 0; col < cells->cols; col++)
            if (may_be_corridor(found, row, col)) {
                const bool north = may_be_corridor(found, row - 1, col),
                           west = may_be_corridor(found, row, col - 1);
                pieces +=
                    1 - north - west + (north && west && may_be_corridor(found, row - 1, col - 1));
            }
    const bool is_dense =
        4 * count_walls(cells) >= (uint64_t)(cells->rows - 2) * (uint64_t)(cells->cols - 2);
    return pieces <= 1 ? is_dense || (found->has_start && found->has_goal)
                       : is_dense && is_ringed_by_floor(cells, 0);
}

/* A route drawn through the middle of the rooms looks like the walls of rooms half as wide. The
 * true walls are then on every second line, and two rooms long. */
static bool has_halved_rooms(const mb_grid *rooms) {
    enum { FEWEST_PAIRS = 12 }; /* fewer might all match by chance */
    if (rooms->rows % 4 != 1 || rooms->cols % 4 != 1)
        return false;
    size_t pairs = 0, walls = 0;
    for (int32_t row = 2; row < rooms->rows - 1; row += 2)
        for (int32_t col = row % 4 ? 4 : 2; col < rooms->cols - 1; col += 4, pairs++) {
            const int32_t down = row % 4 != 0, across = !down;
            const bool is_free = mb_is_free(rooms, row - down, col - across);
            if (is_free != mb_is_free(rooms, row + down, col + across))
                return false;
            walls += !is_free;
        }
    return pairs >= FEWEST_PAIRS && 4 * walls >= pairs;
}

bool is_maze_of_rooms(const mb_grid *rooms) {
    enum { MOST_OPENINGS = 6 };
    size_t loose_ends = 0;
    for (int32_t row = 2; row + 1 < rooms->rows; row += 2)
        for (int32_t col = 2; col + 1 < rooms->cols; col += 2) {
            const int gaps = mb_is_free(rooms, row - 1, col) + mb_is_free(rooms, row + 1, col) +
                             mb_is_free(rooms, row, col - 1) + mb_is_free(rooms, row, col + 1);
            loose_ends += gaps == 3;
        }
    /* A post has four cells of the grid, so this asks for one loose end in 32 posts. */
    return 128 * loose_ends >= cell_count(rooms) && count_border(rooms).doors <= MOST_OPENINGS &&
           !has_halved_rooms(rooms);
}
