/* Builds an index in four steps:
 *
 *   corners.c        the graph of the corners, at which alone a shortest path has to turn
 *   corner_labels.c  a label for each corner, with hubs in the order that hub_order.c chooses
 *   tiles.c          from those, a label for each cell, sharing entries within its tile
 *   routes.c         the moves to the hub for each entry that some cell uses
 */
#include "search/hubs/build.h"

#include "memory/block.h"

/* The last step needs only the corners' cells and the trees. */
static void destroy_corner_entries(hub_build *build) {
    free(build->graph.edges.items);
    free(build->graph.accesses.items);
    mb_block_destroy(build->graph.first_edge);
    mb_block_destroy(build->graph.first_access);
    mb_block_destroy(build->labels.spans);
    mb_block_destroy(build->labels.entries);
    mb_block_destroy(build->labels.entry_nodes);
}

static mb_status take_steps(hub_build *build) {
    const mb_grid *grid = build->grid;
    build->index.shape.tiles = tiles_along(grid->rows) * tiles_along(grid->cols);
    if (mb_hub_index_bytes(grid, &build->index.shape) > build->budget)
        return refuse(build, "the map has too many cells for the budget");
    mb_status status = mb_hub_connect_corners(build);
    if (status == MB_OK)
        status = mb_hub_label_corners(build);
    if (status == MB_OK)
        status = mb_hub_label_tiles(build);
    destroy_corner_entries(build);
    if (status == MB_OK)
        status = mb_hub_write_routes(build);
    mb_block_destroy(build->graph.cells);
    mb_block_destroy(build->labels.first_node);
    free(build->labels.nodes.items);
    return status;
}

mb_status mb_hub_labels_build(const mb_grid *grid, int moves, const mb_hub_labels_options *options,
                              void **state, const char **cause) {
    hub_build build = {.grid = grid,
                       .moves = moves,
                       .budget =
                           options && options->budget ? options->budget : MB_HUB_LABELS_BUDGET,
                       .one_thread = options && options->one_thread};
    if (moves != 4 && moves != 8)
        return fail_because(MB_INVALID, "the moves must be 4 or 8", cause);
    if (!takes_rule(grid, moves))
        return fail_because(MB_INVALID, OTHER_RULE, cause);
    if (build.budget > MB_HUB_LABELS_MAX_BUDGET)
        return fail_because(MB_INVALID, "the budget is over MB_HUB_LABELS_MAX_BUDGET", cause);

    mb_status status = take_steps(&build);
    if (status == MB_OK)
        status = mb_hub_state_create(grid, moves, &build.index, state);
    else
        mb_hub_index_destroy(&build.index);
    if (status != MB_OK)
        fail_because(status, status == MB_TOO_LARGE ? build.cause : mb_status_text(status), cause);
    return status;
}
