/* The least and the greatest cost of a map's free cells. */
#pragma once

#include <mazebench/mazebench.h>

typedef struct {
    uint32_t least, most;
} mb_cost_range;

/* 1 to 1 for a plain map, or one of walls alone. */
mb_cost_range mb_cost_range_of(const mb_grid *grid);

/* Keeps that range exact while the grid is edited. An edit may remove the only cheapest cell, so
 * the range of every run of cells is kept, at the leaves of a binary tree. */
typedef struct {
    const mb_grid *grid;
    size_t leaves;
    struct mb_cost_span *nodes; /* from index 1; the children of i are 2i and 2i + 1 */
    mb_cost_range range;
} mb_cost_tree;

/* False if memory ran out. Destroy the tree either way; a zeroed one may be destroyed too. */
bool mb_cost_tree_create(const mb_grid *grid, mb_cost_tree *tree);
void mb_cost_tree_destroy(mb_cost_tree *tree);

/* As mb_algorithm's `update`. */
void mb_cost_tree_update(mb_cost_tree *tree, mb_cell first, mb_cell last);
