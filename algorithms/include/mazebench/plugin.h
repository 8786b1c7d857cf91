/* The interface that every algorithm implements, built in or plugged in.
 *
 * A plugin includes this header alone and links nothing. It defines its algorithms and exports
 * them with MB_PLUGIN.
 *
 * The interface grows by three rules, so that a plugin's source always compiles and behaves as it
 * did: structs grow only at the end, zero in a new member means the old behaviour, and a new kind
 * of problem reaches only the algorithms that opt in with a trait. */
#ifndef MAZEBENCH_PLUGIN_H
#define MAZEBENCH_PLUGIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Changes whenever a type below does; a plugin built for another version is refused until it
 * is compiled again. */
#define MB_INTERFACE_VERSION 3

#define MB_SQRT2 1.4142135623730951

typedef enum {
    MB_OK,
    MB_NO_PATH,   /* a search's answer, not an error */
    MB_NO_MEMORY, /* nothing leaks, and a state stays usable */
    MB_INVALID,   /* an argument is out of range */
    MB_TOO_LARGE  /* the map is past a limit that the algorithm states */
} mb_status;

/* Rows and columns count from 0 at the top left. */
typedef struct {
    int32_t row, col;
} mb_cell;

/* Of the two cells beside a diagonal move, how many must be free: both, one or neither. */
typedef enum { MB_CORNERS_NEVER, MB_CORNERS_CUT, MB_CORNERS_SQUEEZE } mb_corners;

/* The length of a diagonal, from 1 to 2. Zeroed, it stands for the square root of 2. */
typedef struct {
    uint32_t numerator, denominator;
} mb_diagonal;

/* In the place of 4 or 8 moves: paths are straight segments between the corners of cells. */
#define MB_ANY_ANGLE (-1)

/* A cell is free if bit `col % 64` of `bits[row * stride + col / 64]` is set. Bits past the last
 * column are 0.
 *
 * Terrain also has `costs`: at `row * cols + col`, 0 for a wall and 1 to 65,535 for a free cell.
 * Only an algorithm with MB_COSTS reads them. */
typedef struct {
    int32_t rows, cols;
    size_t stride;
    uint64_t *bits;
    uint16_t *costs; /* NULL on a plain map, where every free cell costs 1 */

    /* The rule for diagonal moves. An algorithm meets only the rules that it says it takes. */
    mb_corners corners;
    mb_diagonal diagonal;
} mb_grid;

/* Cells off the grid are walls. */
static inline bool mb_is_free(const mb_grid *grid, int32_t row, int32_t col) {
    return (uint32_t)row < (uint32_t)grid->rows && (uint32_t)col < (uint32_t)grid->cols &&
           (grid->bits[(size_t)row * grid->stride + (size_t)col / 64] >> (col & 63) & 1);
}

/* The cell must be free. */
static inline uint32_t mb_cell_cost(const mb_grid *grid, int32_t row, int32_t col) {
    return grid->costs ? grid->costs[(size_t)row * (size_t)grid->cols + (size_t)col] : 1;
}

/* The first four have length 1. Unless the grid says otherwise, a diagonal has length MB_SQRT2 and
 * needs both cells beside it free. A move costs its length times the cost of the cell that it
 * enters. */
typedef enum { MB_N, MB_S, MB_W, MB_E, MB_NW, MB_NE, MB_SW, MB_SE } mb_move;

static inline mb_cell mb_step(mb_cell from, mb_move move) {
    static const mb_cell steps[] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                    {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
    const mb_cell to = {from.row + steps[move].row, from.col + steps[move].col};
    return to;
}

typedef enum {
    MB_SEARCH,         /* finds a path */
    MB_COUNT_CATALAN,  /* counts paths of S and E moves never above the line from start to goal */
    MB_COUNT_MONOTONE, /* counts paths of S and E moves */
    MB_COUNT_SHORTEST, /* counts shortest 4-move paths */
    MB_FIELD           /* finds every cell's cost to the nearest goal */
} mb_kind;

typedef enum {
    MB_MOVES_4 = 1,
    MB_MOVES_8 = 2,
    MB_OPTIMAL = 4,       /* a search whose paths are always shortest */
    MB_SAME_PATH = 8,     /* a search that returns the very path of its textbook form */
    MB_OPEN_SQUARE = 16,  /* a counter that only answers corner to corner on an open square */
    MB_COSTS = 32,        /* a search that takes terrain as well as plain maps */
    MB_PREPROCESSES = 64, /* a search whose `prepare` may compute distances */
    MB_MOVES_ANY = 128,   /* a search that takes MB_ANY_ANGLE */
    MB_ANY_DIAGONAL = 256 /* it takes every length of a diagonal */
} mb_trait;

/* The arrays belong to the algorithm's state and last until its next query or its release. */
typedef struct {
    const uint8_t *moves; /* a search's path, from the start: one mb_move a byte */
    size_t length;
    double cost;
    const uint64_t *limbs; /* a counter's count, lowest 64 bits first; none for 0 */
    size_t limb_count;
    uint64_t expanded; /* cells worked on; the same on every machine, whatever was asked before */
    const mb_cell
        *waypoints; /* with MB_ANY_ANGLE, the path from start to goal, in place of moves */
    size_t waypoint_count;
    const double
        *field; /* a field's costs, at `row * cols + col`; infinite where there is no path */
} mb_answer;

/* Told of a search's steps as they happen. Neither function is NULL. */
typedef struct {
    void (*expanded)(void *context, mb_cell cell);
    void (*entered)(void *context, mb_cell cell, mb_move move); /* may recur for one cell */
    void *context;
} mb_observer;

/* A state serves one thread at a time; any number of states may share a grid. */
typedef struct {
    const char *name;
    const char *summary;
    mb_kind kind;
    unsigned traits;      /* mb_trait values, ORed */
    const char *textbook; /* the name of this algorithm's plain form, or NULL */

    /* Makes a state for queries with 4 or 8 `moves`. It may allocate and re-encode the grid, but
     * computes no distances unless it has MB_PREPROCESSES. The grid is read-only and outlives the
     * state. */
    mb_status (*prepare)(const mb_grid *grid, int moves, void **state);

    /* Answers one query, learning nothing from earlier ones. Both ends are on the grid, but may be
     * walls or the same cell. `answer` arrives zeroed. A search returns MB_OK or MB_NO_PATH and
     * sets `expanded` either way; a counter returns MB_OK, with a count of 0 for no path. */
    mb_status (*query)(void *state, mb_cell start, mb_cell goal, mb_answer *answer);

    void (*release)(void *state);

    /* Optional: `query` with an observer, for traces and pictures. Never timed. */
    mb_status (*watch)(void *state, mb_cell start, mb_cell goal, const mb_observer *observer,
                       mb_answer *answer);

    /* Optional, with MB_PREPROCESSES: the size of what a state keeps to answer queries from. */
    size_t (*index_bytes)(const void *state);

    /* Optional: when it returns MB_TOO_LARGE, as in "a side is over 32,767". */
    const char *limit;

    /* With 8 moves: the corner rules that it takes, as bits `1 << mb_corners`, or 0 for
     * MB_CORNERS_NEVER alone; and without MB_ANY_DIAGONAL, its one length of a diagonal. */
    unsigned corner_rules;
    mb_diagonal diagonal;

    /* Optional: brings a state up to date after the grid has changed, in walls or costs, within the
     * rectangle from `first` to `last` inclusive. Without it, a changed grid needs a new state. */
    mb_status (*update)(void *state, mb_cell first, mb_cell last);

    /* For MB_FIELD, in place of `query`. The goals are on the grid, but may be walls. */
    mb_status (*fill)(void *state, const mb_cell *goals, size_t goal_count, mb_answer *answer);
} mb_algorithm;

typedef struct {
    uint32_t interface_version;
    const mb_algorithm *const *algorithms; /* ends with NULL */
} mb_plugin;

__attribute__((visibility("default"))) extern const mb_plugin mb_plugin_exports;

/* Exports algorithms from a shared object: MB_PLUGIN(&first, &second); */
#define MB_PLUGIN(...)                                                                             \
    static const mb_algorithm *const mb_plugin_algorithms[] = {__VA_ARGS__, NULL};                 \
    const mb_plugin mb_plugin_exports = {MB_INTERFACE_VERSION, mb_plugin_algorithms}

#ifdef __cplusplus
}
#endif
#endif
