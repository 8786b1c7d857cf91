#include "grid/terrain.h"

#include "memory/block.h"
#include "search/exact_cost.h"

#include <sys/param.h>

enum { RUN_CELLS = 128 };

/* The least cost is kept negated, in 16 bits, so that a wall's 0 is the lowest value of both. */
typedef struct mb_cost_span {
    uint16_t negated_least, most;
} cost_span;

static cost_span joined(cost_span a, cost_span b) {
    return (cost_span){MAX(a.negated_least, b.negated_least), MAX(a.most, b.most)};
}

static cost_span span_of(const uint16_t *costs, size_t count) {
    cost_span span = {0};
    for (size_t i = 0; i < count; i++)
        span = joined(span, (cost_span){(uint16_t)-costs[i], costs[i]});
    return span;
}

static mb_cost_range range_of(cost_span span) {
    return span.most ? (mb_cost_range){(uint16_t)-span.negated_least, span.most}
                     : (mb_cost_range){1, 1};
}

static size_t cost_count(const mb_grid *grid) {
    return grid->costs ? (size_t)grid->rows * (size_t)grid->cols : 0;
}

mb_cost_range mb_cost_range_of(const mb_grid *grid) {
    return range_of(span_of(grid->costs, cost_count(grid)));
}

/* Reads the cells from one index to another again. It climbs only while some node changes. */
static void read_cells(mb_cost_tree *tree, size_t first, size_t last) {
    cost_span *nodes = tree->nodes;
    for (size_t run = first / RUN_CELLS; run <= last / RUN_CELLS; run++) {
        const size_t cell = run * RUN_CELLS;
        cost_span span =
            span_of(tree->grid->costs + cell, MIN(RUN_CELLS, cost_count(tree->grid) - cell));
        for (size_t i = tree->leaves + run;
             i > 0 && (nodes[i].negated_least != span.negated_least || nodes[i].most != span.most);
             i /= 2) {
            nodes[i] = span;
            span = joined(span, nodes[i ^ 1]);
        }
    }
    tree->range = range_of(nodes[1]);
}

bool mb_cost_tree_create(const mb_grid *grid, mb_cost_tree *tree) {
    const size_t cells = cost_count(grid);
    *tree = (mb_cost_tree){
        .grid = grid, .leaves = (cells + RUN_CELLS - 1) / RUN_CELLS, .range = {1, 1}};
    if (cells == 0)
        return true;
    tree->nodes = mb_block_create(2 * tree->leaves, sizeof *tree->nodes);
    if (tree->nodes)
        read_cells(tree, 0, cells - 1);
    return tree->nodes;
}

void mb_cost_tree_destroy(mb_cost_tree *tree) {
    mb_block_destroy(tree->nodes);
}

void mb_cost_tree_update(mb_cost_tree *tree, mb_cell first, mb_cell last) {
    const size_t cols = (size_t)tree->grid->cols;
    for (size_t row = (size_t)first.row; tree->nodes && row <= (size_t)last.row; row++)
        read_cells(tree, row * cols + (size_t)first.col, row * cols + (size_t)last.col);
}

double mb_path_cost(const mb_grid *grid, mb_cell start, const uint8_t *moves, size_t length) {
    uint64_t all = 0, diagonal = 0;
    mb_cell at = start;
    for (size_t i = 0; i < length; i++) {
        at = mb_step(at, (mb_move)moves[i]);
        const uint32_t cost = mb_cell_cost(grid, at.row, at.col);
        all += cost;
        diagonal += moves[i] >= MB_NW ? cost : 0;
    }
    return cost_under(grid->diagonal, all - diagonal, diagonal);
}
