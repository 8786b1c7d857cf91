#include "support/program.h"

#include "formats/maze_file.h"
#include "system/failure.h"
#include "system/memory.h"

#include <locale.h>
#include <png.h>
#include <stdio.h>

static const maze_hints as_costs = {.has_costs = true};

/* The costs with / between rows, or else the failure. */
static const char *costs_of(const char *walls) {
    static char costs[256];
    maze found;
    if (!read_maze("terrain", &(maze_hints){walls, .has_costs = true}, &found))
        return failure_message();
    char *end = costs;
    for (int32_t row = 0; row < found.grid.rows; row++)
        for (int32_t col = 0; col < found.grid.cols; col++)
            end += sprintf(end, "%s%u",
                           col   ? " "
                           : row ? "/"
                                 : "",
                           mb_is_free(&found.grid, row, col) ? mb_cell_cost(&found.grid, row, col)
                                                             : 0);
    mb_grid_destroy(&found.grid);
    return costs;
}

static const char *costs_in(const char *text) {
    write_text("terrain", text);
    return costs_of(NULL);
}

static void walls_may_be_named(void **state) {
    (void)state;
    static const char *const examples[][3] = {
        {"1,-1\n-1.0,11\n", "-1", "1 0/0 11"},
        {"inf inf\n2 3\n", "inf", "0 0/2 3"},
        {"nan nan\n2 3\n", "nan", "0 0/2 3"},
        {"X X X\n1 2 3\n", "X", "0 0 0/1 2 3"},
        {"1,2,3\n1,\"\",3\n", "X", "line 2, column 2"},
        {"255,25\nnan,5\n", "255,nan", "0 25/0 5"},
        {"###\n4#6\n", "#", "0 0 0/4 0 6"},
        {"1,-1\n0,1\n", "-1", "line 2, column 1: '0' is not a cost"},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        write_text("terrain", examples[i][0]);
        assert_contains(costs_of(examples[i][1]), examples[i][2]);
    }
}

static const char *costs_of_four_bits(uint16_t transparent) {
    FILE *file = fopen("terrain", "w");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, 4, 1, 4, PNG_COLOR_TYPE_GRAY, 0, 0, 0);
    png_set_tRNS(png, info, NULL, 0, &(png_color_16){.gray = transparent});
    png_write_info(png, info);
    png_write_row(png, (uint8_t[]){0x12, 0x0F});
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    return costs_of(NULL);
}

static void a_transparent_grey_does_not_scale_the_costs(void **state) {
    (void)state;
    assert_string_equal(costs_of_four_bits(7), "1 2 0 15");
    assert_contains(costs_of_four_bits(2), "0,1 is coloured or transparent");
}

static void spellings_give_the_same_costs(void **state) {
    (void)state;
    static const char *const examples[][2] = {
        {"123\n405\n", "1 2 3/4 0 5"},
        {"2 3\n123\n405\n", "1 2 3/4 0 5"},
        {"Risk levels\r\n\r\n1 2 3\r\n4 0 5\r\n\r\n", "1 2 3/4 0 5"},
        {"131,673\n0,65535", "131 673/0 65535"},
        {" 22  33  44\n  5   0 666\n", "22 33 44/5 0 666"},
        {"Hills;;;\n;\"25\";3,00;\n;0;7;\n;;;\n", "25 3/0 7"},
        {"2.500000e+01\t3.0\n0.0\t7.\n", "25 3/0 7"},
        {"[[25, 3],\n [0, 7]]", "25 3/0 7"},
        {"7\n8\n", "7/8"},
        {"\n,,\n1,2\n3,4\n,,\n \n", "1 2/3 4"},
        {"\n\n12 13\n\n14 15\n\n", "12 13/14 15"},
        {"P2\n# hills\n2 2\n1000\n25 3\n0 1000\n", "25 3/0 1000"},
        {"#.\n..\n", "0 1/1 1"},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        assert_string_equal(costs_in(examples[i][0]), examples[i][1]);
}

static void what_is_no_cost_is_refused(void **state) {
    (void)state;
    static const char *const examples[][2] = {
        {"1,2,3\n4,65536,6\n", "line 2, column 2: '65536' is not a cost"},
        {"1 2 3\n4 -1 6\n", "line 2, column 2: '-1'"},
        {"1.5,2,3\n4,5,6\n", "line 1, column 1: '1.5'"},
        {"1;2;3\n4;1.000;6\n", "line 2, column 2: '1.000'"},
        {"1,2,3\n4,,6\n", "line 2, column 2: ''"},
        {"1,2,3\n4,5,6\n7,8\n", "line 3: this row has 2 cells"},
        {"123\n4#6\n", "line 2, column 2"},
        {"P2 2 1 9 1 10", "out of range"},
        {"P3 1 1 9 1 2 3", "coloured"},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        assert_contains(costs_in(examples[i][0]), examples[i][1]);
    write_text("hills", "1163\n1381\n");
    assert_refused(shell("mazebench solve hills"), "--costs");
    assert_refused(shell("mazebench count hills --costs"), "not on costs");
}

static mb_grid random_terrain(int32_t rows, int32_t cols, uint32_t highest) {
    mb_grid grid;
    assert_int_equal(mb_grid_create(rows, cols, &grid), MB_OK);
    assert_int_equal(mb_grid_add_costs(&grid), MB_OK);
    uint32_t random = highest * (uint32_t)(rows + 7 * cols);
    for (int32_t row = 0; row < rows; row++)
        for (int32_t col = 0; col < cols; col++) {
            random = random * 1664525 + 1013904223;
            mb_set_cost(&grid, row, col, (uint16_t)((random >> 12) % (highest + 1)));
        }
    return grid;
}

static void assert_reads_back(const char *path, const mb_grid *grid) {
    maze found;
    assert_true(write_maze(path, grid));
    if (!read_maze(path, &as_costs, &found))
        fail_msg("%d x %d: %s", grid->rows, grid->cols, failure_message());
    assert_int_equal(found.grid.rows, grid->rows);
    assert_int_equal(found.grid.cols, grid->cols);
    assert_memory_equal(found.grid.bits, grid->bits, (size_t)grid->rows * grid->stride * 8);
    assert_memory_equal(found.grid.costs, grid->costs, (size_t)grid->rows * (size_t)grid->cols * 2);
    mb_grid_destroy(&found.grid);
    remove(path); /* an input may not be replaced */
}

static void written_terrain_reads_back_the_same(void **state) {
    (void)state;
    static const int32_t sides[] = {1, 2, 3, 5, 64, 300};
    static const uint32_t highest[] = {1, 9, 10, 255, 256, 65535};
    static const char *const paths[] = {"t.txt", "t.csv", "t.pgm", "t.png"};
    for (size_t i = 0; i < COUNT_OF(sides) * COUNT_OF(sides); i++)
        for (size_t range = 0; range < COUNT_OF(highest); range++) {
            mb_grid grid = random_terrain(sides[i / COUNT_OF(sides)], sides[i % COUNT_OF(sides)],
                                          highest[range]);
            for (size_t format = 0; format < COUNT_OF(paths); format++)
                assert_reads_back(paths[format], &grid);
            assert_false(write_maze("t.map", &grid));
            assert_contains(failure_message(), "name a .pgm");
            mb_grid_destroy(&grid);
        }
    assert_int_not_equal(shell("ls t.map*").status, 0);
}

int main(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_give_the_same_costs), cmocka_unit_test(walls_may_be_named),
        cmocka_unit_test(a_transparent_grey_does_not_scale_the_costs),
        cmocka_unit_test(what_is_no_cost_is_refused),
        cmocka_unit_test(written_terrain_reads_back_the_same)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
