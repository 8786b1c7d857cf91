/* A double spiral: one corridor winds from the start in to the centre and out again to the goal,
 * so the only path covers half of the grid. The seed plays no part. */
#include "families/lattice.h"
#include "families/rectangle.h"

static mb_cell advance(mb_cell from, mb_move move, int32_t nodes) {
    const mb_cell step = mb_step((mb_cell){0, 0}, move);
    return (mb_cell){from.row + 2 * nodes * step.row, from.col + 2 * nodes * step.col};
}

/* The two arms mirror each other through the centre. Each pair of legs takes two opposite sides of
 * the rectangle that is left, which is `along` nodes long and `across` wide. */
static mb_status carve(mb_grid *grid, const mb_recipe *recipe) {
    (void)recipe;
    static const mb_move clockwise[] = {MB_E, MB_S, MB_W, MB_N};
    int32_t along = mb_nodes_along(grid->cols), across = mb_nodes_along(grid->rows);
    const mb_cell last = {2 * (across - 1), 2 * (along - 1)};
    mb_cell head = {0, 0};
    for (int leg = 0;; leg++) {
        const mb_cell end = advance(head, clockwise[leg % 4], along - (leg == 0));
        mb_free_rectangle(grid, head, end);
        mb_free_rectangle(grid, (mb_cell){last.row - head.row, last.col - head.col},
                          (mb_cell){last.row - end.row, last.col - end.col});
        if (across == 2) /* the arms end side by side, rather than in one shared leg */
            mb_free_rectangle(grid, end, advance(end, clockwise[(leg + 1) % 4], 1));
        if (across <= 2)
            break;
        const int32_t left_across = across - 2;
        across = along;
        along = left_across;
        head = end;
    }
    mb_draw_goal_stub(grid);
    return MB_OK;
}

const mb_family mb_family_spiral = {.name = "spiral",
                                    .summary = "one corridor, in to the centre and out again",
                                    .perfect = true,
                                    .carve = carve};
