/* After `update`, a state must answer exactly as one prepared anew. */
#include "tests/maps.h"

#include "grid/terrain.h"

#include <sys/param.h>

typedef struct {
    mb_cell first, last;
} rectangle;

/* Half of the time it is next to the edge of a word, a tile or a block. */
static int32_t near_an_edge(int32_t side, mb_rng *rng) {
    static const int32_t periods[] = {8, 15, 32, 64};
    const int32_t anywhere = below(rng, side), period = periods[below(rng, 4)];
    const int32_t near = anywhere - anywhere % period - below(rng, 3);
    return below(rng, 2) ? anywhere : MAX(near, 0);
}

/* Costs are often below or above all the others, and a later edit may take those away again. */
static rectangle edit(mb_grid *grid, const rectangle *again, mb_rng *rng) {
    static const uint16_t costs[] = {1, 2, 6, 350, 60000, MB_MAX_COST};
    const int32_t most_side = below(rng, 8) ? 3 : 70, walls_in_4 = below(rng, 5);
    rectangle area;
    area.first.row = near_an_edge(grid->rows, rng);
    area.first.col = near_an_edge(grid->cols, rng);
    area.last.row = area.first.row + below(rng, MIN(most_side, grid->rows - area.first.row));
    area.last.col = area.first.col + below(rng, MIN(most_side, grid->cols - area.first.col));
    area = again ? *again : area;
    const uint16_t cost = costs[below(rng, sizeof costs / sizeof *costs)];
    for (int32_t row = area.first.row; row <= area.last.row; row++)
        for (int32_t col = area.first.col; col <= area.last.col; col++) {
            const bool is_free = below(rng, 4) >= walls_in_4;
            if (grid->costs)
                mb_set_cost(grid, row, col, is_free ? cost : 0);
            else
                mb_set_free(grid, row, col, is_free);
        }
    return area;
}

static mb_status ask(const mb_algorithm *solver, void *state, const mb_cell ends[2],
                     mb_answer *answer) {
    return solver->fill ? solver->fill(state, ends, 1 + (size_t)ends[1].row % 2, answer)
                        : solver->query(state, ends[0], ends[1], answer);
}

static void assert_like_new(const mb_algorithm *solver, void *state, const mb_grid *grid, int moves,
                            mb_cell edited, mb_rng *rng) {
    void *fresh;
    assert_int_equal(solver->prepare(grid, moves, &fresh), MB_OK);
    for (int i = 0; i < 2; i++) {
        mb_cell ends[] = {any_cell(grid, rng), edited};
        ends[1] = i ? any_cell(grid, rng) : edited;
        mb_answer found = {0}, right = {0};
        assert_int_equal(ask(solver, state, ends, &found), ask(solver, fresh, ends, &right));
        assert_int_equal(found.expanded, right.expanded);
        assert_int_equal(found.length, right.length);
        assert_true(found.cost == right.cost);
        assert_memory_equal(found.moves, right.moves, right.length);
        if (solver->fill)
            assert_int_equal(memcmp(found.field, right.field,
                                    (size_t)grid->rows * (size_t)grid->cols * sizeof(double)),
                             0);
    }
    solver->release(fresh);
}

static void try_edits(const mb_algorithm *solver, mb_rng *rng) {
    mb_grid grid = any_map(below(rng, 4) ? 40 : 140, rng);
    const int moves = solver->traits & MB_MOVES_8 && below(rng, 2) ? 8 : 4;
    uint16_t *const costs = grid.costs;
    if (!(solver->traits & MB_COSTS))
        grid.costs = NULL;
    void *state;
    assert_int_equal(solver->prepare(&grid, moves, &state), MB_OK);
    rectangle area;
    for (int step = 0; step < 8; step++) {
        area = edit(&grid, step % 4 == 1 ? &area : NULL, rng);
        assert_int_equal(solver->update(state, area.first, area.last), MB_OK);
        if (step % 2)
            assert_like_new(solver, state, &grid, moves, area.last, rng);
    }
    solver->release(state);
    grid.costs = costs;
    mb_grid_destroy(&grid);
}

static void an_updated_state_answers_as_a_new_one(void **unused) {
    (void)unused;
    mb_rng rng = mb_rng_from(1);
    const int maps = getenv("MAZEBENCH_EXHAUSTIVE") ? 400 : 25;
    for (mb_isa isa = MB_ISA_PORTABLE; isa <= mb_best_isa(); isa++)
        for (const mb_algorithm *const *each = mb_algorithms(isa); *each; each++)
            for (int i = 0; i < maps && (*each)->update && (*each)->traits & MB_MOVES_4; i++)
                try_edits(*each, &rng);
}

static void the_range_of_costs_follows_edits(void **unused) {
    (void)unused;
    mb_rng rng = mb_rng_from(2);
    for (int i = 0; i < 200; i++) {
        mb_grid grid = any_map(50, &rng);
        mb_cost_tree tree;
        assert_true(mb_cost_tree_create(&grid, &tree));
        rectangle area;
        for (int step = 0; step < 12; step++) {
            area = edit(&grid, step % 2 ? &area : NULL, &rng);
            mb_cost_tree_update(&tree, area.first, area.last);
            mb_cost_range right = {UINT32_MAX, 1};
            for (int32_t cell = 0; grid.costs && cell < grid.rows * grid.cols; cell++)
                if (grid.costs[cell])
                    right = (mb_cost_range){MIN(right.least, grid.costs[cell]),
                                            MAX(right.most, grid.costs[cell])};
            assert_int_equal(tree.range.least, MIN(right.least, right.most));
            assert_int_equal(tree.range.most, right.most);
        }
        mb_cost_tree_destroy(&tree);
        mb_grid_destroy(&grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_updated_state_answers_as_a_new_one),
                                       cmocka_unit_test(the_range_of_costs_follows_edits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
