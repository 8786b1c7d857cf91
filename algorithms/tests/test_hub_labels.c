/* hub-labels against the textbook search, its budget, and its saved form. */
#include "families/rng.h"

#include <mazebench/hub_labels.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static const mb_algorithm *hub_labels_at(mb_isa isa) {
    const mb_algorithm *const *entry = mb_algorithms(isa);
    while (strcmp((*entry)->name, "hub-labels") != 0)
        entry++;
    return *entry;
}

static const mb_algorithm *hub_labels(void) {
    return hub_labels_at(mb_best_isa());
}

static mb_grid generated(const char *family, int32_t rows, int32_t cols, double density) {
    const mb_recipe recipe = {.rows = rows, .cols = cols, .seed = 1, .density = density};
    mb_grid grid;
    assert_int_equal(mb_generate(mb_find_family(family), &recipe, &grid), MB_OK);
    return grid;
}

/* Unlike a family's maze, it may fall into parts. */
static mb_grid scattered(mb_rng *rng, int32_t rows, int32_t cols, uint32_t walls_in_1000) {
    mb_grid grid;
    assert_int_equal(mb_grid_create(rows, cols, &grid), MB_OK);
    for (int32_t row = 0; row < rows; row++)
        for (int32_t col = 0; col < cols; col++)
            mb_set_free(&grid, row, col, mb_random_below(rng, 1000) >= walls_in_1000);
    return grid;
}

static mb_cell any_cell(mb_rng *rng, const mb_grid *grid) {
    const int32_t row = (int32_t)mb_random_below(rng, (uint32_t)grid->rows);
    return (mb_cell){row, (int32_t)mb_random_below(rng, (uint32_t)grid->cols)};
}

static void *built(const mb_grid *grid, int moves, const mb_hub_labels_options *options) {
    void *state;
    assert_int_equal(mb_hub_labels_build(grid, moves, options, &state, NULL), MB_OK);
    return state;
}

typedef struct {
    const mb_grid *grid;
    int moves;
    void *index, *oracle;
    size_t paths, no_paths, longest;
} comparison;

static comparison begin_comparison(const mb_grid *grid, int moves) {
    comparison self = {.grid = grid, .moves = moves, .index = built(grid, moves, NULL)};
    assert_int_equal(mb_find_algorithm("astar-textbook")->prepare(grid, moves, &self.oracle),
                     MB_OK);
    return self;
}

static void end_comparison(comparison *self) {
    hub_labels()->release(self->index);
    mb_find_algorithm("astar-textbook")->release(self->oracle);
}

static void assert_leads_to(const comparison *self, mb_cell at, mb_answer answer, mb_cell goal) {
    for (size_t i = 0; i < answer.length; i++) {
        assert_true(answer.moves[i] < self->moves);
        const mb_cell to = mb_step(at, answer.moves[i]);
        assert_true(mb_is_free(self->grid, to.row, to.col) &&
                    mb_is_free(self->grid, at.row, to.col) &&
                    mb_is_free(self->grid, to.row, at.col));
        at = to;
    }
    assert_memory_equal(&at, &goal, sizeof goal);
}

static size_t diagonals_in(mb_answer answer) {
    size_t count = 0;
    for (size_t i = 0; i < answer.length; i++)
        count += answer.moves[i] >= MB_NW;
    return count;
}

/* Equally short paths have the same numbers of straight and diagonal moves, so this is exact. */
static void compare(comparison *self, mb_cell start, mb_cell goal) {
    mb_answer right = {0};
    const mb_status status =
        mb_find_algorithm("astar-textbook")->query(self->oracle, start, goal, &right);
    self->paths += status == MB_OK;
    self->no_paths += status == MB_NO_PATH;
    self->longest = right.length > self->longest ? right.length : self->longest;
    for (mb_isa isa = MB_ISA_PORTABLE; isa <= mb_best_isa(); isa++) {
        mb_answer answer = {0};
        assert_int_equal(hub_labels_at(isa)->query(self->index, start, goal, &answer), status);
        if (status != MB_OK)
            continue;
        assert_leads_to(self, start, answer, goal);
        assert_int_equal(answer.length, right.length);
        assert_int_equal(diagonals_in(answer), diagonals_in(right));
        assert_true(fabs(answer.cost - right.cost) < 1e-6);
    }
}

static void compare_at_random(mb_rng *rng, mb_grid grid, int queries) {
    for (int moves = 4; moves <= 8; moves += 4) {
        comparison self = begin_comparison(&grid, moves);
        for (int i = 0; i < queries; i++) {
            const mb_cell start = any_cell(rng, &grid);
            compare(&self, start, any_cell(rng, &grid));
        }
        assert_true(self.paths > 0);
        end_comparison(&self);
    }
    mb_grid_destroy(&grid);
}

/* All pairs take in equal ends, ends on walls, and goals that cannot be reached. */
static void every_pair_on_small_maps_is_right(void **state) {
    (void)state;
    mb_rng rng = mb_rng_from(1);
    size_t paths = 0, no_paths = 0;
    for (uint32_t round = 0; round < 60; round++) {
        const int32_t rows = 1 + (int32_t)mb_random_below(&rng, 11);
        const int32_t cols = 1 + (int32_t)mb_random_below(&rng, 11);
        mb_grid grid = scattered(&rng, rows, cols, round == 0 ? 1000 : round * 8);
        comparison self = begin_comparison(&grid, round % 3 ? 8 : 4);
        for (int32_t from = 0; from < rows * cols; from++)
            for (int32_t to = 0; to < rows * cols; to++)
                compare(&self, (mb_cell){from / cols, from % cols},
                        (mb_cell){to / cols, to % cols});
        paths += self.paths;
        no_paths += self.no_paths;
        end_comparison(&self);
        mb_grid_destroy(&grid);
    }
    assert_true(paths > 10000 && no_paths > 10000);
}

static void paths_are_shortest_from_open_ground_to_dense_clutter(void **state) {
    (void)state;
    mb_rng rng = mb_rng_from(2);
    static const uint32_t walls_in_1000[] = {2, 10, 50, 150, 300, 400};
    for (size_t i = 0; i < sizeof walls_in_1000 / sizeof *walls_in_1000; i++)
        compare_at_random(&rng, scattered(&rng, 75, 93, walls_in_1000[i]), 300);
}

static void paths_are_shortest_in_every_plain_family(void **state) {
    (void)state;
    mb_rng rng = mb_rng_from(3);
    for (const mb_family *const *family = mb_families(); *family; family++)
        if (!(*family)->has_costs)
            compare_at_random(&rng, generated((*family)->name, 67, 81, (*family)->default_density),
                              200);
}

/* A clearance counts only to 255, so longer runs take several. */
static void long_open_runs_stop_at_walls(void **state) {
    (void)state;
    mb_rng rng = mb_rng_from(4);
    compare_at_random(&rng, scattered(&rng, 1, 3000, 1), 200);
    compare_at_random(&rng, scattered(&rng, 3000, 2, 2), 200);
    enum { SIDE = 520, LAST = SIDE - 1 };
    for (int32_t wall = 254; wall <= 257; wall++) {
        mb_grid grid = scattered(&rng, SIDE, SIDE, 0);
        mb_set_free(&grid, wall, wall, false);
        mb_set_free(&grid, wall, LAST - wall, false);
        comparison self = begin_comparison(&grid, 8);
        compare(&self, (mb_cell){0, 0}, (mb_cell){LAST, LAST});
        compare(&self, (mb_cell){LAST, 0}, (mb_cell){0, LAST});
        compare(&self, (mb_cell){wall, LAST}, (mb_cell){wall, 0});
        compare(&self, (mb_cell){0, wall}, (mb_cell){LAST, wall});
        end_comparison(&self);
        mb_grid_destroy(&grid);
    }
}

/* Diagonal corridors three cells wide, joined at alternate ends. */
static mb_grid zigzag(int32_t side) {
    mb_grid grid;
    assert_int_equal(mb_grid_create(side, side, &grid), MB_OK);
    for (int32_t row = 0; row < side; row++)
        for (int32_t col = 0; col < side; col++) {
            const bool in_gap =
                (row + col) / 4 % 2 ? row <= 1 || col >= side - 2 : col <= 1 || row >= side - 2;
            mb_set_free(&grid, row, col, (row + col) % 4 != 3 || in_gap);
        }
    return grid;
}

static void paths_of_over_100000_moves_are_exact(void **state) {
    (void)state;
    mb_rng rng = mb_rng_from(5);
    mb_grid grids[] = {generated("spiral", 901, 901, 0), zigzag(681)};
    for (mb_grid *grid = grids; grid < grids + 2; grid++) {
        comparison self = begin_comparison(grid, 8);
        compare(&self, (mb_cell){0, 0}, (mb_cell){grid->rows - 1, grid->cols - 1});
        for (int i = 0; i < 6; i++)
            compare(&self, (mb_cell){0, 0}, any_cell(&rng, grid));
        assert_true(self.longest > 100000);
        end_comparison(&self);
        mb_grid_destroy(grid);
    }
}

typedef struct {
    const mb_grid *grid;
    uint64_t expanded, entered;
} sightings;

static void note_expanded(void *context, mb_cell cell) {
    sightings *seen = context;
    assert_true(mb_is_free(seen->grid, cell.row, cell.col));
    seen->expanded++;
}

static void note_entered(void *context, mb_cell cell, mb_move move) {
    (void)cell, (void)move;
    ((sightings *)context)->entered++;
}

/* The watched state has answered other queries, on another instruction set. */
static void watching_and_earlier_queries_change_nothing(void **state) {
    (void)state;
    mb_rng rng = mb_rng_from(6);
    mb_grid grid = scattered(&rng, 60, 60, 300);
    void *plain = built(&grid, 8, NULL), *watched = built(&grid, 8, NULL);
    for (int i = 0; i < 500; i++) {
        const mb_cell start = any_cell(&rng, &grid), goal = any_cell(&rng, &grid);
        hub_labels()->query(watched, any_cell(&rng, &grid), start, &(mb_answer){0});
        mb_answer expected = {0}, answer = {0};
        sightings seen = {.grid = &grid};
        const mb_observer observer = {note_expanded, note_entered, &seen};
        assert_int_equal(
            hub_labels_at(MB_ISA_PORTABLE)->watch(watched, start, goal, &observer, &answer),
            hub_labels()->query(plain, start, goal, &expected));
        assert_int_equal(answer.expanded, expected.expanded);
        assert_int_equal(seen.expanded, answer.expanded);
        assert_int_equal(seen.entered, expected.length);
        if (expected.length > 0)
            assert_memory_equal(answer.moves, expected.moves, expected.length);
    }
    hub_labels()->release(plain);
    hub_labels()->release(watched);
    mb_grid_destroy(&grid);
}

static void assert_refused(mb_grid grid, size_t budget, const char *part_of_cause) {
    void *state;
    const char *cause = "";
    assert_int_equal(
        mb_hub_labels_build(&grid, 8, &(mb_hub_labels_options){.budget = budget}, &state, &cause),
        MB_TOO_LARGE);
    if (!strstr(cause, part_of_cause))
        fail_msg("the cause is '%s'", cause);
    mb_grid_destroy(&grid);
}

static void a_map_past_a_limit_is_refused_with_the_cause(void **state) {
    (void)state;
    mb_rng rng = mb_rng_from(7);
    assert_refused(generated("open", 600, 600, 0), 1000000, "too many cells");
    assert_refused(scattered(&rng, 2000, 2000, 250), 0, "1,048,576 corners");
    assert_refused(scattered(&rng, 200, 200, 5), 500000, "in view");
    assert_refused(scattered(&rng, 200, 200, 200), 4000000, "too cluttered");
    assert_refused(generated("spiral", 801, 801, 0), 5000000, "cells' labels");
    assert_refused(generated("spiral", 2601, 2601, 0), 0, "1,400,000");
}

static void the_budget_holds_to_the_byte(void **state) {
    (void)state;
    mb_grid grid = generated("backtracker", 101, 101, 0);
    void *index = built(&grid, 8, NULL);
    const size_t bytes = hub_labels()->index_bytes(index);
    hub_labels()->release(index);
    hub_labels()->release(built(&grid, 8, &(mb_hub_labels_options){.budget = bytes}));
    assert_refused(grid, bytes - 1, "routes");
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    mb_grid grid = generated("open", 3, 3, 0);
    void *index;
    const mb_hub_labels_options too_much = {.budget = MB_HUB_LABELS_MAX_BUDGET + 1};
    assert_int_equal(mb_hub_labels_build(&grid, 6, NULL, &index, NULL), MB_INVALID);
    assert_int_equal(mb_hub_labels_build(&grid, 8, &too_much, &index, NULL), MB_INVALID);
    grid.corners = MB_CORNERS_CUT;
    assert_int_equal(mb_hub_labels_build(&grid, 8, NULL, &index, NULL), MB_INVALID);
    grid.corners = MB_CORNERS_NEVER;
    grid.diagonal = (mb_diagonal){3, 2};
    assert_int_equal(mb_hub_labels_build(&grid, 8, NULL, &index, NULL), MB_INVALID);
    mb_grid_destroy(&grid);
}

typedef struct {
    uint8_t *bytes; /* with one to spare */
    size_t size;
} saved_index;

/* Releases the state. */
static saved_index saved(void *index) {
    const size_t size = mb_hub_labels_saved_size(index);
    const saved_index result = {calloc(size + 1, 1), size};
    assert_non_null(result.bytes);
    mb_hub_labels_save(index, result.bytes);
    hub_labels()->release(index);
    return result;
}

/* The last word is a checksum of the rest. A change to it means that the baseline changes too, and
 * if the layout did, so must FORMAT_VERSION. */
static void the_index_is_the_same_on_every_machine_level_and_thread_count(void **state) {
    (void)state;
    mb_rng rng = mb_rng_from(8);
    mb_grid grid = scattered(&rng, 90, 110, 150);
    for (mb_isa isa = MB_ISA_PORTABLE; isa <= mb_best_isa(); isa++)
        for (int threads = 1; threads <= 2; threads++) {
            setenv("MAZEBENCH_ISA", mb_isa_name(isa), 1);
            const saved_index copy =
                saved(built(&grid, 8, &(mb_hub_labels_options){.one_thread = threads == 1}));
            uint64_t checksum;
            memcpy(&checksum, copy.bytes + copy.size - sizeof checksum, sizeof checksum);
            assert_int_equal(checksum, UINT64_C(0x0D798C7C3E60DC9C));
            free(copy.bytes);
        }
    unsetenv("MAZEBENCH_ISA");
    mb_grid_destroy(&grid);
}

static void a_loaded_index_answers_and_saves_as_the_built_one(void **state) {
    (void)state;
    mb_rng rng = mb_rng_from(9);
    for (uint32_t round = 0; round < 4; round++) {
        mb_grid grid = scattered(&rng, 41, 70, round * 100);
        comparison self = begin_comparison(&grid, round % 2 ? 4 : 8);
        const saved_index first = saved(self.index);
        uint8_t *unaligned = memmove(first.bytes + 1, first.bytes, first.size);
        assert_int_equal(
            mb_hub_labels_load(&grid, self.moves, unaligned, first.size, &self.index, NULL), MB_OK);
        for (int i = 0; i < 200; i++) {
            const mb_cell start = any_cell(&rng, &grid);
            compare(&self, start, any_cell(&rng, &grid));
        }
        const saved_index second = saved(self.index);
        assert_int_equal(second.size, first.size);
        assert_memory_equal(second.bytes, unaligned, first.size);
        mb_find_algorithm("astar-textbook")->release(self.oracle);
        free(first.bytes);
        free(second.bytes);
        mb_grid_destroy(&grid);
    }
}

static const char *why_not_loaded(const mb_grid *grid, int moves, const uint8_t *bytes,
                                  size_t size) {
    void *index;
    const char *cause = "";
    assert_int_equal(mb_hub_labels_load(grid, moves, bytes, size, &index, &cause), MB_INVALID);
    return cause;
}

static void loading_refuses_all_but_this_maps_whole_index(void **state) {
    (void)state;
    mb_rng rng = mb_rng_from(10);
    mb_grid grid = scattered(&rng, 17, 21, 200), wider = scattered(&rng, 17, 22, 200);
    const saved_index copy = saved(built(&grid, 8, NULL));
    assert_true(copy.size > 16384); /* more than one block of the checksum */
    grid.corners = MB_CORNERS_SQUEEZE;
    why_not_loaded(&grid, 8, copy.bytes, copy.size);
    grid.corners = MB_CORNERS_NEVER;
    for (size_t size = 0; size < copy.size; size++)
        assert_string_equal(why_not_loaded(&grid, 8, copy.bytes, size), "the index is cut short");
    assert_string_equal(why_not_loaded(&grid, 8, copy.bytes, copy.size + 1),
                        "other bytes follow the index");
    for (size_t at = 0; at < copy.size; at++) {
        const uint8_t flip = (uint8_t)(1 << mb_random_below(&rng, 8));
        copy.bytes[at] ^= flip;
        assert_string_equal(why_not_loaded(&grid, 8, copy.bytes, copy.size),
                            at < 8    ? "the bytes are not a hub-labels index"
                            : at < 12 ? "the index is in another version of the format"
                                      : "the index is damaged");
        copy.bytes[at] ^= flip;
    }
    assert_string_equal(why_not_loaded(&grid, 4, copy.bytes, copy.size),
                        "the index is for other moves");
    assert_string_equal(why_not_loaded(&wider, 8, copy.bytes, copy.size),
                        "the index is another map's");
    mb_set_free(&grid, 16, 20, !mb_is_free(&grid, 16, 20));
    assert_string_equal(why_not_loaded(&grid, 8, copy.bytes, copy.size),
                        "the index is another map's");
    free(copy.bytes);
    mb_grid_destroy(&grid);
    mb_grid_destroy(&wider);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pair_on_small_maps_is_right),
        cmocka_unit_test(paths_are_shortest_from_open_ground_to_dense_clutter),
        cmocka_unit_test(paths_are_shortest_in_every_plain_family),
        cmocka_unit_test(long_open_runs_stop_at_walls),
        cmocka_unit_test(paths_of_over_100000_moves_are_exact),
        cmocka_unit_test(watching_and_earlier_queries_change_nothing),
        cmocka_unit_test(a_map_past_a_limit_is_refused_with_the_cause),
        cmocka_unit_test(the_budget_holds_to_the_byte),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(the_index_is_the_same_on_every_machine_level_and_thread_count),
        cmocka_unit_test(a_loaded_index_answers_and_saves_as_the_built_one),
        cmocka_unit_test(loading_refuses_all_but_this_maps_whole_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
