/* Depth-first search that finds the textbook's very path with fewer branches and steps.
 *
 * The first open neighbour is picked by arithmetic, not by four tests. Only a cell with a second
 * way on is stacked, so a dead end returns to the last fork at once. N and S come first, so the
 * search runs along columns where it can; cells are stored by columns, and a run takes eight at a
 * time. */
#include "registry/isa.h"
#include "search/best_first/costs.h"
#include "search/best_first/neighbours.h"
#include "search/best_first/pool.h"
#include "search/waves/dirty.h"

/* The top bit says that a cell is open, and the others that it is no wall. */
enum { WALL = 0, SEEN = 0x7F, OPEN = -1 };
enum { RUN = 8 };
#define EACH_BYTE UINT64_C(0x0101010101010101)

/* A cell to come back to, or a run of them that ends with that cell. */
typedef struct {
    uint32_t cell;
    uint32_t depth : 31, is_run : 1;
} fork_record;

typedef struct {
    const mb_grid *grid;
    bool has_diagonals;
    ptrdiff_t column; /* from a cell to the one east of it */
    size_t size;
    int8_t *cells; /* in a frame of walls */
    uint8_t *dirty, *path;
    fork_record *forks;
    size_t fork_capacity;
} dfs;

static inline ptrdiff_t cell_number(const dfs *search, mb_cell cell) {
    return (cell.col + 1) * search->column + cell.row + 2 * RUN;
}

static void encode(const dfs *search) {
    const mb_grid *grid = search->grid;
    for (int32_t col = 0; col < grid->cols; col += 8)
        for (int32_t row = 0; row < grid->rows; row += RUN) {
            uint64_t rows = 0;
            for (int32_t i = 0; i < RUN && row + i < grid->rows; i++)
                rows |=
                    (grid->bits[(size_t)(row + i) * grid->stride + (size_t)col / 64] >> col % 64 &
                     0xFF)
                    << 8 * i;
            for (int32_t i = 0; i < 8 && col + i < grid->cols; i++) {
                const uint64_t cells = (rows >> i & EACH_BYTE) * (uint8_t)OPEN;
                memcpy(search->cells + cell_number(search, (mb_cell){row, col + i}), &cells, RUN);
            }
        }
}

static void release(void *state) {
    dfs *search = state;
    mb_block_destroy(search->cells);
    mb_block_destroy(search->dirty);
    mb_block_destroy(search->path);
    free(search->forks);
    mb_block_destroy(search);
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    dfs *search = mb_block_create(1, sizeof *search);
    if (!search)
        return MB_NO_MEMORY;
    search->grid = grid;
    search->has_diagonals = moves == 8;
    /* An odd multiple of 8, so that a row's cells do not compete for one cache set. */
    search->column = (grid->rows + RUN) / RUN * RUN | RUN;
    search->size = (size_t)cell_number(search, (mb_cell){BLOCK_CELLS, grid->cols + 1});
    search->cells = mb_block_create(search->size, 1);
    search->dirty = dirty_create(search->size);
    search->path = mb_block_create(search->size, 1);
    if (!search->cells || !search->dirty || !search->path) {
        release(search);
        return MB_NO_MEMORY;
    }
    encode(search);
    *state = search;
    return MB_OK;
}

static inline void reopen_block(const void *context, size_t block) {
    uint8_t *cells = (uint8_t *)((const dfs *)context)->cells + block * BLOCK_CELLS;
    for (size_t i = 0; i < BLOCK_CELLS; i++)
        cells[i] |= (uint8_t)(cells[i] + cells[i]);
}

/* All ones for an open cell, and otherwise 0. */
static inline ptrdiff_t open_mask(int8_t cell) {
    return (ptrdiff_t)cell >> 7;
}

static inline ptrdiff_t choose(ptrdiff_t mask, ptrdiff_t if_set, ptrdiff_t if_clear) {
    return if_clear ^ ((if_set ^ if_clear) & mask);
}

static inline uint64_t open_among_run(const int8_t *first) {
    uint64_t cells;
    memcpy(&cells, first, RUN);
    return cells & EACH_BYTE << 7;
}

/* Bit 0 is NW, then NE, SW and SE. */
static inline unsigned open_diagonals(const int8_t *at, ptrdiff_t column) {
    const ptrdiff_t n = at[-1], s = at[1], w = at[-column], e = at[column];
    return (unsigned)((open_mask(at[-column - 1]) & n & w & 1) |
                      (open_mask(at[column - 1]) & n & e & 2) |
                      (open_mask(at[-column + 1]) & s & w & 4) |
                      (open_mask(at[column + 1]) & s & e & 8));
}

/* Whether any cell of a run may have a way on. */
SPECIALISED bool run_has_forks(const int8_t *first, ptrdiff_t column, bool has_diagonals) {
    uint64_t open = 0;
    for (ptrdiff_t shift = -has_diagonals; shift <= has_diagonals; shift += 2)
        open |= open_among_run(first - column + shift) | open_among_run(first + column + shift);
    return open;
}

SPECIALISED mb_status explore(dfs *search, ptrdiff_t at, ptrdiff_t goal, bool has_diagonals,
                              mb_answer *answer) {
    int8_t *const cells = search->cells;
    uint8_t *const path = search->path, *const dirty = search->dirty;
    const ptrdiff_t column = search->column;
    fork_record *top = search->forks, *limit = top;
    size_t depth = 0, entered = 0;
    mb_status status = MB_OK;
    while (at != goal) {
        if (__builtin_expect(top >= limit, 0)) {
            const size_t count = (size_t)(top - search->forks);
            fork_record *forks =
                pool_reserve(search->forks, sizeof *forks, &search->fork_capacity, count + 4 * RUN);
            if (!forks) {
                status = MB_NO_MEMORY;
                break;
            }
            search->forks = forks;
            top = forks + count;
            limit = forks + search->fork_capacity - 2 * RUN;
        }
        entered -= (size_t)open_mask(cells[at]);
        cells[at] = SEEN;
        dirty_set(dirty, (size_t)at);
        const ptrdiff_t n = open_mask(cells[at - 1]), s = open_mask(cells[at + 1]);
        const ptrdiff_t w = open_mask(cells[at - column]), e = open_mask(cells[at + column]);
        const unsigned diagonals = has_diagonals ? open_diagonals(cells + at, column) : 0;
        const ptrdiff_t ways = (diagonals != 0) - (n + s + w + e);
        *top = (fork_record){(uint32_t)at, depth & INT32_MAX, false};
        if (n | s | w | e) {
            top += ways > 1;
            const ptrdiff_t vertical = n | 1, first = at + 1 + (n & (-RUN - 1));
            if (open_among_run(cells + first) == EACH_BYTE << 7 && (size_t)(goal - first) >= RUN) {
                ptrdiff_t next = first;
                do {
                    memset(cells + next, SEEN, RUN);
                    memset(path + depth, (int)(MB_S + n), RUN);
                    dirty_set(dirty, (size_t)at);
                    at += RUN * vertical;
                    next += RUN * vertical;
                    depth += RUN;
                    entered += RUN;
                    *top++ = (fork_record){(uint32_t)at, depth & INT32_MAX, true};
                } while (open_among_run(cells + next) == EACH_BYTE << 7 &&
                         (size_t)(goal - next) >= RUN && top < limit);
                dirty_set(dirty, (size_t)at);
                continue;
            }
            path[depth++] = (uint8_t)choose(n | s, MB_S + n, MB_E + w);
            at += choose(n | s, vertical, column + (w & -2 * column));
        } else if (diagonals) {
            const unsigned move = MB_NW + first_move(diagonals);
            const mb_cell step = mb_step((mb_cell){0, 0}, move);
            top++;
            path[depth++] = (uint8_t)move;
            at += step.col * column + step.row;
        } else {
            while (top > search->forks && top[-1].is_run) {
                const fork_record run = *--top;
                const ptrdiff_t vertical = path[run.depth - 1] == MB_N ? -1 : 1;
                if (run_has_forks(cells + run.cell - (vertical > 0 ? RUN - 1 : 0), column,
                                  has_diagonals))
                    for (ptrdiff_t i = RUN - 1; i >= 0; i--)
                        *top++ = (fork_record){(uint32_t)(run.cell - i * vertical),
                                               (run.depth - (uint32_t)i) & INT32_MAX, false};
            }
            if (top == search->forks) {
                status = MB_NO_PATH;
                break;
            }
            top--;
            at = top->cell;
            depth = top->depth;
        }
    }
    answer->expanded = entered;
    if (status == MB_OK) {
        size_t diagonals = 0;
        for (size_t i = 0; has_diagonals && i < depth; i++)
            diagonals += path[i] >= MB_NW;
        answer_with_path(answer, path, path + depth, diagonals);
    }
    return status;
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    dfs *search = state;
    if (!ends_are_free(search->grid, start, goal))
        return MB_NO_PATH;
    const ptrdiff_t source = cell_number(search, start), target = cell_number(search, goal);
    const mb_status status = search->has_diagonals ? explore(search, source, target, true, answer)
                                                   : explore(search, source, target, false, answer);
    dirty_sweep(search->dirty, search->size, (size_t)source,
                answer->expanded * (size_t)(search->column + 1), reopen_block, search);
    return status;
}

const mb_algorithm MB_PER_ISA(mb_dfs) = {
    .name = "dfs",
    .summary = "Depth-first search that stacks only forks",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_SAME_PATH,
    .textbook = "dfs-textbook",
    .prepare = prepare,
    .query = query,
    .release = release,
};
