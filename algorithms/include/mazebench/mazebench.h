/* libmazebench: grids, maze families and the registry of algorithms. Counting is in count.h,
 * and following a distance field in field.h.
 *
 * The library opens no file, prints nothing and has no mutable global state, so any function may
 * run on any number of threads as long as no two write the same object. Errors are returned, and
 * a failed call leaves nothing to free. Registry entries and strings are static. */
#ifndef MAZEBENCH_MAZEBENCH_H
#define MAZEBENCH_MAZEBENCH_H

#include <mazebench/plugin.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MB_MAX_SIDE 65000
#define MB_MAX_CELLS 1200000000
#define MB_MAX_COST 65535

const char *mb_status_text(mb_status status);

/* Grids */

bool mb_size_is_valid(int64_t rows, int64_t cols);

/* Makes a grid of walls, which the caller frees with mb_grid_destroy. */
mb_status mb_grid_create(int32_t rows, int32_t cols, mb_grid *grid);

/* Also accepts a zeroed or already destroyed grid. */
void mb_grid_destroy(mb_grid *grid);

/* The cell must be on the grid. */
static inline void mb_set_free(mb_grid *grid, int32_t row, int32_t col, bool is_free) {
    uint64_t *word = &grid->bits[(size_t)row * grid->stride + (size_t)col / 64];
    *word = (*word & ~(UINT64_C(1) << (col & 63))) | (uint64_t)is_free << (col & 63);
}

/* Makes a plain grid terrain on which every free cell costs 1. Use mb_set_cost on it from then on,
 * not mb_set_free. */
mb_status mb_grid_add_costs(mb_grid *grid);

/* The cell must be on the grid, and the grid terrain. A cost of 0 makes a wall. */
static inline void mb_set_cost(mb_grid *grid, int32_t row, int32_t col, uint16_t cost) {
    grid->costs[(size_t)row * (size_t)grid->cols + (size_t)col] = cost;
    mb_set_free(grid, row, col, cost != 0);
}

/* What a path costs: each move's length, by the grid's rule, times the cost of the cell that it
 * enters. The moves must be legal. On terrain it gives the true cost of a path from a search that
 * ignores costs. */
double mb_path_cost(const mb_grid *grid, mb_cell start, const uint8_t *moves, size_t length);

/* Maze families */

typedef struct {
    int32_t rows, cols;
    uint64_t seed;      /* gives the same maze on every machine */
    double density;     /* the share of walls, 0 to 1, for a family that has a density */
    bool has_parameter; /* if not, the family takes its default, or `density` if it has one */
    double parameter;
} mb_recipe;

/* The one number that varies a family, as in braid:0.5. */
typedef struct {
    const char *meaning; /* such as "the share of walls" */
    double least, most, default_value;
    bool is_whole;
} mb_parameter;

typedef struct {
    const char *name;
    const char *summary;
    bool perfect;           /* its free cells form a tree */
    double default_density; /* 0 for a family without a density */
    mb_status (*carve)(mb_grid *walls, const mb_recipe *recipe);
    bool has_costs;                /* it makes terrain */
    const mb_parameter *parameter; /* or NULL */
} mb_family;

/* Every family; the list ends with NULL. */
const mb_family *const *mb_families(void);

/* NULL for an unknown name. */
const mb_family *mb_find_family(const char *name);

/* The value that a recipe gives the family's parameter; NAN for a family without one. */
double mb_parameter_value(const mb_family *family, const mb_recipe *recipe);

/* Makes a maze with a path from the top left cell to the bottom right one. The caller frees it
 * with mb_grid_destroy. */
mb_status mb_generate(const mb_family *family, const mb_recipe *recipe, mb_grid *grid);

/* Instruction sets and algorithms */

typedef enum { MB_ISA_PORTABLE, MB_ISA_AVX2, MB_ISA_AVX512 } mb_isa;

/* "portable", "avx2" or "avx512". */
const char *mb_isa_name(mb_isa isa);

/* The highest level that this CPU runs; it runs all lower ones too. */
mb_isa mb_best_isa(void);

/* The level that the environment variable MAZEBENCH_ISA names if this CPU runs it, or else the
 * best one. */
mb_isa mb_default_isa(void);

/* Every algorithm as compiled for a level no higher than mb_best_isa(); the list ends with NULL.
 * All levels give the same answers. */
const mb_algorithm *const *mb_algorithms(mb_isa isa);

/* Looks among the algorithms of mb_default_isa(); NULL for an unknown name. */
const mb_algorithm *mb_find_algorithm(const char *name);

#ifdef __cplusplus
}
#endif
#endif
