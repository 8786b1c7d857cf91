/* What is particular to the unit-cost searches: changes of method, the edges of words and tiles,
 * and putting back only what a query touched. */
#include "families/rectangle.h"
#include "search/unit_cost/layer_tiles.h"
#include "search/unit_cost/wave.h"
#include "tests/maps.h"

/* A query can allocate only to grow an array, which it does through this. */
static size_t growths;

void *reallocarray(void *block, size_t count, size_t size) {
    growths++;
    return realloc(block, count * size);
}

/* The linker sends the portable kernels' changes of method through here to be counted. */
static struct { size_t waves_to_tiles, waves_to_queue, layer_floods, layers_to_queues; } changes;

#define COUNTED(counter, type, name, parameters, arguments)                                        \
    type __real_##name##_portable parameters;                                                      \
    type __wrap_##name##_portable parameters;                                                      \
    type __wrap_##name##_portable parameters {                                                     \
        changes.counter++;                                                                         \
        return __real_##name##_portable arguments;                                                 \
    }

COUNTED(waves_to_tiles, wave_status, mb_wave_go_to_tiles, (wave * self), (self))
COUNTED(waves_to_queue, wave_status, mb_wave_go_to_queue, (wave * self), (self))
COUNTED(layer_floods, size_t, mb_layers_flood,
        (layer_tiles * self, mb_cell goal, bool odd, bool newest, const mb_observer *observer),
        (self, goal, odd, newest, observer))
COUNTED(layers_to_queues, bool, mb_layers_drain,
        (layer_tiles * self, move_visitor *visit, void *context), (self, visit, context))

typedef struct {
    const char *name, *oracle;
    int moves;
    mb_corners corners;
} test_case;

static const test_case cases[] = {{"bfs", "bfs-textbook", 4, MB_CORNERS_NEVER},
                                  {"bibfs", "bfs-textbook", 4, MB_CORNERS_NEVER},
                                  {"astar", "bfs-textbook", 4, MB_CORNERS_NEVER},
                                  {"bfs of a huge grid", "bfs-textbook", 4, MB_CORNERS_NEVER},
                                  {"dfs", "dfs-textbook", 4, MB_CORNERS_NEVER},
                                  {"dfs", "dfs-textbook", 8, MB_CORNERS_NEVER},
                                  {"dfs", "dfs-textbook", 8, MB_CORNERS_CUT},
                                  {"dfs", "dfs-textbook", 8, MB_CORNERS_SQUEEZE}};
enum { CASES = sizeof cases / sizeof *cases, QUERIES = 24 };

typedef struct {
    mb_cell start, goal;
} ends;

static void assert_leads(const mb_grid *grid, ends query, mb_answer answer) {
    mb_cell at = query.start;
    for (size_t i = 0; i < answer.length; i++) {
        at = mb_step(at, answer.moves[i]);
        assert_true(mb_is_free(grid, at.row, at.col));
    }
    assert_memory_equal(&at, &query.goal, sizeof at);
}

static void assert_same_path(mb_answer one, mb_answer other) {
    assert_int_equal(one.length, other.length);
    assert_int_equal(one.expanded, other.expanded);
    if (one.length > 0)
        assert_memory_equal(one.moves, other.moves, one.length);
}

static bool is_one_way(const mb_algorithm *search) {
    return strcmp(search->name, "bibfs") != 0;
}

/* What an observer has been shown. */
typedef struct {
    const mb_grid *grid;
    ends query;
    uint8_t *is_expanded;
    uint64_t expansions;
    mb_cell last_entered;
    bool goal_is_entered;
} recording;

static uint8_t *expanded_flag(const recording *seen, mb_cell cell) {
    assert_true(mb_is_free(seen->grid, cell.row, cell.col));
    return &seen->is_expanded[(size_t)cell.row * (size_t)seen->grid->cols + (size_t)cell.col];
}

static void check_expanded(void *context, mb_cell cell) {
    recording *seen = context;
    assert_true(is_same_cell(cell, seen->last_entered) || is_same_cell(cell, seen->query.start) ||
                is_same_cell(cell, seen->query.goal));
    ++*expanded_flag(seen, cell);
    seen->expansions++;
}

static void check_entered(void *context, mb_cell cell, mb_move move) {
    recording *seen = context;
    const mb_cell step = mb_step((mb_cell){0, 0}, move);
    const mb_cell from = {cell.row - step.row, cell.col - step.col};
    assert_true(*expanded_flag(seen, from));
    assert_true(mb_is_free(seen->grid, from.row, cell.col) +
                    mb_is_free(seen->grid, cell.row, from.col) + seen->grid->corners >=
                2);
    seen->last_entered = cell;
    seen->goal_is_entered |= is_same_cell(cell, seen->query.goal);
}

/* The watched search is the timed one, and shows each cell after the one that it is entered from.
 */
static void assert_watch_agrees(const mb_algorithm *tuned, void *state, const mb_grid *grid,
                                ends query) {
    const size_t cells = (size_t)grid->rows * (size_t)grid->cols;
    mb_answer timed = {0}, watched = {0};
    const mb_status status = tuned->query(state, query.start, query.goal, &timed);
    uint8_t *moves = malloc(timed.length + 1);
    recording seen = {.grid = grid, .query = query, .is_expanded = calloc(cells, 1)};
    assert_true(moves && seen.is_expanded);
    if (timed.length > 0)
        timed.moves = memcpy(moves, timed.moves, timed.length);
    const mb_observer observer = {check_expanded, check_entered, &seen};
    assert_int_equal(tuned->watch(state, query.start, query.goal, &observer, &watched), status);
    assert_same_path(watched, timed);
    assert_int_equal(seen.expansions, timed.expanded);
    if (is_one_way(tuned)) { /* two waves may both expand the cells where they meet */
        assert_int_equal(seen.goal_is_entered, timed.length > 0);
        assert_null(memchr(seen.is_expanded, 2, cells));
    }
    free(moves);
    free(seen.is_expanded);
}

mb_status mb_wave_search_prepare_portable(const mb_grid *grid, int moves, wave_plan plan,
                                          void **state);

static mb_status prepare_as_if_huge(const mb_grid *grid, int moves, void **state) {
    return mb_wave_search_prepare_portable(grid, moves, TILES_ALONE, state);
}

static const mb_algorithm *at_level(const char *name, mb_isa isa) {
    if (strcmp(name, "bfs of a huge grid") == 0) {
        static mb_algorithm huge;
        huge = *find_at(MB_ISA_PORTABLE, "bfs");
        huge.prepare = prepare_as_if_huge;
        return &huge;
    }
    return find_at(isa, name);
}

/* Asks everything twice of one state. The second round must repeat the first without allocating. */
static void assert_agrees(test_case each, mb_grid *grid, const ends queries[QUERIES]) {
    grid->corners = each.corners;
    grid->diagonal = each.corners == MB_CORNERS_CUT ? (mb_diagonal){3, 2} : (mb_diagonal){0};
    const mb_algorithm *tuned = at_level(each.name, mb_default_isa()),
                       *portable = at_level(each.name, MB_ISA_PORTABLE),
                       *plain = mb_find_algorithm(each.oracle);
    void *state, *portable_state, *oracle;
    assert_int_equal(portable->prepare(grid, each.moves, &portable_state), MB_OK);
    assert_int_equal(tuned->prepare(grid, each.moves, &state), MB_OK);
    assert_int_equal(plain->prepare(grid, each.moves, &oracle), MB_OK);
    uint64_t expanded[QUERIES];
    for (size_t i = 0; i < QUERIES; i++) {
        mb_answer ours = {0}, right = {0}, portably = {0};
        const mb_status status = plain->query(oracle, queries[i].start, queries[i].goal, &right);
        assert_int_equal(tuned->query(state, queries[i].start, queries[i].goal, &ours), status);
        assert_int_equal(ours.length, right.length);
        assert_true(ours.cost == right.cost);
        if (status == MB_OK)
            assert_leads(grid, queries[i], ours);
        /* With no path, a single wave has counted every cell that it can reach, once. */
        if (tuned->traits & MB_SAME_PATH || (status == MB_NO_PATH && is_one_way(tuned)))
            assert_same_path(ours, right);
        portable->query(portable_state, queries[i].start, queries[i].goal, &portably);
        assert_same_path(ours, portably);
        expanded[i] = ours.expanded;
        if (i % 4 == 0)
            assert_watch_agrees(tuned, state, grid, queries[i]);
    }
    growths = 0;
    for (size_t i = QUERIES; i-- > 0;) {
        mb_answer again = {0};
        tuned->query(state, queries[i].start, queries[i].goal, &again);
        assert_int_equal(again.expanded, expanded[i]);
    }
    assert_int_equal(growths, 0);
    tuned->release(state);
    portable->release(portable_state);
    plain->release(oracle);
}

static mb_cell free_cell(const mb_grid *grid, mb_rng *rng) {
    for (;;) {
        const mb_cell cell = {(int32_t)mb_random_below(rng, (uint32_t)grid->rows),
                              (int32_t)mb_random_below(rng, (uint32_t)grid->cols)};
        if (mb_is_free(grid, cell.row, cell.col))
            return cell;
    }
}

/* The changes of method that one query from corner to corner makes. */
static void count_changes(const char *name, const mb_grid *grid) {
    const mb_algorithm *search = at_level(name, MB_ISA_PORTABLE);
    void *state;
    assert_int_equal(search->prepare(grid, 4, &state), MB_OK);
    memset(&changes, 0, sizeof changes);
    search->query(state, (mb_cell){0, 0}, (mb_cell){grid->rows - 1, grid->cols - 1},
                  &(mb_answer){0});
    search->release(state);
}

/* Each search goes to tiles and back at least so many times. */
static void assert_round_trips(const mb_grid *grid, size_t least_trips) {
    count_changes("bfs", grid);
    assert_true(changes.waves_to_tiles >= least_trips && changes.waves_to_queue >= least_trips);
    count_changes("bibfs", grid);
    assert_true(changes.waves_to_tiles >= 2 * least_trips &&
                changes.waves_to_queue >= 2 * least_trips);
    count_changes("astar", grid);
    assert_true(changes.layer_floods > 0 && changes.layers_to_queues >= least_trips);
}

static void assert_all_agree_and_destroy(mb_grid *grid) {
    mb_rng rng = mb_rng_from(1);
    ends queries[QUERIES] = {{{0, 0}, {grid->rows - 1, grid->cols - 1}}};
    for (size_t i = 1; i < QUERIES; i++) {
        queries[i].start = free_cell(grid, &rng);
        queries[i].goal = free_cell(grid, &rng);
    }
    for (size_t i = 0; i < CASES; i++)
        assert_agrees(cases[i], grid, queries);
    mb_grid_destroy(grid);
}

static mb_grid of_family(const char *family, int32_t rows, int32_t cols, double density) {
    mb_grid grid;
    assert_int_equal(
        mb_generate(mb_find_family(family),
                    &(mb_recipe){.rows = rows, .cols = cols, .seed = 1, .density = density}, &grid),
        MB_OK);
    return grid;
}

/* A tile is 32 cells square, dfs's first word ends at row 55, and a row of 64 has no spare bit. */
static void sides_at_the_edges_of_words_and_tiles(void **state) {
    (void)state;
    static const int32_t sides[] = {31, 32, 33, 55, 56, 57, 64, 128};
    for (size_t i = 0; i < 8; i++)
        for (size_t j = 0; j < 8; j++) {
            mb_grid grid = of_family("random", sides[i], sides[j], 0.12 * (double)((i + j) % 4));
            assert_all_agree_and_destroy(&grid);
        }
}

/* Waves start in a hall and go on in corridors, and the other way round. */
static void halls_among_corridors(void **state) {
    (void)state;
    static const char *const families[] = {"backtracker", "spiral", "braid"};
    for (size_t i = 0; i < 3; i++) {
        mb_grid grid = of_family(families[i], 301, 301, 0.02);
        mb_free_rectangle(&grid, (mb_cell){0, 0}, (mb_cell){30, 30});
        mb_free_rectangle(&grid, (mb_cell){130, 120}, (mb_cell){170, 170});
        mb_free_rectangle(&grid, (mb_cell){270, 270}, (mb_cell){300, 300});
        if (i == 0) /* in the others, the waves stay wide to the end */
            assert_round_trips(&grid, 1);
        assert_all_agree_and_destroy(&grid);
    }
}

/* Halls put a search in tiles, and the winding passages between them take it out again. */
static void a_chain_of_halls(void **state) {
    (void)state;
    mb_grid grid = of_family("backtracker", 41, 4001, 0);
    for (int32_t left = 0; left <= 3960; left += 360)
        mb_free_rectangle(&grid, (mb_cell){0, left}, (mb_cell){40, left + 40});
    assert_round_trips(&grid, 3);
    assert_all_agree_and_destroy(&grid);
}

static void corridors_never_go_to_tiles(void **state) {
    (void)state;
    mb_grid grid = of_family("spiral", 101, 101, 0);
    for (size_t i = 0; i < 3; i++) {
        count_changes(cases[i].name, &grid);
        assert_int_equal(changes.waves_to_tiles + changes.layer_floods, 0);
    }
    mb_grid_destroy(&grid);
}

/* Their steps repeat, so the searches take them with branches, up to the flaws that end the
 * pattern. */
static void diagonal_corridors(void **state) {
    (void)state;
    mb_rng rng = mb_rng_from(3);
    for (int32_t period = 3; period <= 6; period++)
        for (int32_t slope = -1; slope <= 1; slope += 2) {
            mb_grid grid = of_family("open", 150, 150, 0);
            for (int32_t row = 1; row < 149; row++)
                for (int32_t col = 1; col < 149; col++) {
                    const bool is_flaw = mb_random_below(&rng, 400) == 0;
                    mb_set_free(&grid, row, col,
                                ((150 + row + slope * col) % period != 0) != is_flaw);
                }
            assert_all_agree_and_destroy(&grid);
        }
}

/* A* has to flood one half, on layers that are single rows and columns. */
static void open_ground_cut_in_two(void **state) {
    (void)state;
    mb_grid grid = of_family("open", 200, 301, 0);
    for (int32_t row = 0; row < grid.rows; row++)
        mb_set_free(&grid, row, 150, false);
    count_changes("astar", &grid);
    assert_true(changes.layer_floods > 0);
    assert_all_agree_and_destroy(&grid);
}

/* On so wide a grid, a short query puts back only the columns near its start. Column 32,768 is also
 * where flags change group and a column outgrows 15 bits. */
static void short_queries_on_the_widest_grid(void **state) {
    (void)state;
    mb_grid grid;
    assert_int_equal(mb_grid_create(70, MB_MAX_SIDE, &grid), MB_OK);
    mb_rng rng = mb_rng_from(2);
    ends queries[QUERIES];
    for (size_t i = 0; i < QUERIES; i++) {
        const int32_t left = i % 2 ? 32760 : MB_MAX_SIDE - 16, top = i % 4 < 2 ? 0 : 50;
        mb_cell cells[3];
        for (size_t k = 0; k < 3; k++)
            cells[k] = (mb_cell){top + (int32_t)mb_random_below(&rng, 16),
                                 left + (int32_t)mb_random_below(&rng, 16)};
        if (i < 4)
            mb_free_rectangle(&grid, (mb_cell){top, left}, (mb_cell){top + 15, left + 15});
        for (int32_t col = 0; col < 4; col++)
            mb_set_free(&grid, cells[2].row, left + (cells[2].col + col) % 16, false);
        queries[i] = (ends){cells[0], cells[1]};
    }
    for (size_t i = 0; i < CASES; i++)
        assert_agrees(cases[i], &grid, queries);
    mb_grid_destroy(&grid);
}

static void every_plain_family(void **state) {
    (void)state;
    for (const mb_family *const *family = mb_families(); *family; family++)
        if (!(*family)->has_costs) {
            mb_grid grid = of_family((*family)->name, 97, 161, 0.3);
            assert_all_agree_and_destroy(&grid);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sides_at_the_edges_of_words_and_tiles),
        cmocka_unit_test(halls_among_corridors),
        cmocka_unit_test(a_chain_of_halls),
        cmocka_unit_test(corridors_never_go_to_tiles),
        cmocka_unit_test(diagonal_corridors),
        cmocka_unit_test(open_ground_cut_in_two),
        cmocka_unit_test(short_queries_on_the_widest_grid),
        cmocka_unit_test(every_plain_family),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
