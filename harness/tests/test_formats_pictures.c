#include "support/mazes.h"

#include "formats/image/png_file.h"
#include "system/failure.h"
#include "system/memory.h"

#include <jpeglib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Walls are opaque black. Floor is white, or where there is alpha, transparent black. */
static void draw_png(const mb_grid *grid, uint32_t cell, int type, int depth, int interlace) {
    FILE *file = fopen("m.png", "w");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    const uint32_t width = (uint32_t)grid->cols * cell, height = (uint32_t)grid->rows * cell;
    png_init_io(png, file);
    png_set_IHDR(png, info, width, height, depth, type, interlace, 0, 0);
    if (type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, (png_color[]){{250, 240, 90}, {0, 0, 160}}, 2);
    png_write_info(png, info);
    png_set_packing(png);
    const size_t sample = depth == 16 ? 2 : 1, pixel = png_get_channels(png, info) * sample;
    OWNED uint8_t *row = allocate(width, pixel);
    const uint32_t passes = (uint32_t)png_set_interlace_handling(png);
    for (uint32_t y = 0; y < passes * height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            const bool is_free =
                mb_is_free(grid, (int32_t)(y % height / cell), (int32_t)(x / cell));
            if (type & PNG_COLOR_MASK_ALPHA)
                memset(row + (x + 1) * pixel - sample, is_free ? 0 : 255, sample);
            else
                memset(row + x * pixel, type == PNG_COLOR_TYPE_PALETTE ? !is_free : 255 * is_free,
                       pixel);
        }
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static void every_kind_of_png_is_read(void **state) {
    (void)state;
    static const int kinds[][2] = {
        {PNG_COLOR_TYPE_GRAY, 1},    {PNG_COLOR_TYPE_GRAY, 4},    {PNG_COLOR_TYPE_GRAY, 16},
        {PNG_COLOR_TYPE_PALETTE, 1}, {PNG_COLOR_TYPE_PALETTE, 8}, {PNG_COLOR_TYPE_GA, 8},
        {PNG_COLOR_TYPE_RGB, 8},     {PNG_COLOR_TYPE_RGBA, 8},    {PNG_COLOR_TYPE_RGBA, 16}};
    for (int32_t cols = 2; cols < 100; cols += 68) {
        mb_grid grid = random_grid(6, cols);
        for (size_t i = 0; i < COUNT_OF(kinds); i++)
            for (int variant = 0; variant < 4; variant++) {
                const int32_t cell = variant / 2 ? 5 : 1;
                draw_png(&grid, (uint32_t)cell, kinds[i][0], kinds[i][1], variant % 2);
                assert_reads_as("m.png", cell, &grid);
                if (cols > 2)
                    assert_reads_as("m.png", 0, &grid);
            }
        mb_grid_destroy(&grid);
    }
    assert_contains(reading_of("m.png", (maze_hints){.cell_pixels = 10}), "neither wall nor floor");
    assert_contains(reading_of("m.png", (maze_hints){.cell_pixels = 4}), "leave out --cell");
    shell("head -c -20 m.png >cut.png");
    assert_contains(reading_of("cut.png", (maze_hints){0}), "cut short");
}

static void every_family_reads_back_at_any_size(void **state) {
    (void)state;
    for (const mb_family *const *family = mb_families(); *family; family++)
        for (int32_t i = 0; i < 120 && !(*family)->has_costs; i++) {
            const mb_parameter *range = (*family)->parameter;
            const double share = i % 3 ? (i % 10) / 9.0 : i / 4000.0;
            const double value =
                range ? range->least + share * (fmin(range->most, 40) - range->least) : 0;
            const mb_recipe recipe = {1 + i * 7 % 23 + i / 100 * 150, 1 + i * 5 % 41, (uint64_t)i,
                                      .has_parameter = range,
                                      .parameter = range && range->is_whole ? floor(value) : value};
            mb_grid grid;
            assert_int_equal(mb_generate(*family, &recipe, &grid), MB_OK);
            assert_true(write_maze("family.png", &grid));
            assert_reads_as("family.png", 0, &grid);
            remove("family.png"); /* an input may not be replaced */
            mb_grid_destroy(&grid);
        }
}

/* A perfect maze with an outer wall, open above its first room and below its last. */
static mb_grid walled_maze(int32_t rows, int32_t cols) {
    const mb_recipe recipe = {2 * rows - 1, 2 * cols - 1, .seed = (uint64_t)(rows + cols)};
    mb_grid inside, grid;
    assert_int_equal(mb_generate(mb_find_family("wilson"), &recipe, &inside), MB_OK);
    assert_int_equal(mb_grid_create(inside.rows + 2, inside.cols + 2, &grid), MB_OK);
    for (int32_t row = 0; row < inside.rows; row++)
        for (int32_t col = 0; col < inside.cols; col++)
            mb_set_free(&grid, row + 1, col + 1, mb_is_free(&inside, row, col));
    mb_set_free(&grid, 0, 1, true);
    mb_set_free(&grid, grid.rows - 1, grid.cols - 2, true);
    mb_grid_destroy(&inside);
    return grid;
}

/* Lengths are in pixels, and need not be whole. */
typedef struct {
    double wall, room, margin;
    uint8_t ink[3], paper[3];
    bool is_jpeg;
    bool has_caption;    /* in black, across the top margin */
    uint8_t orientation; /* of a JPEG, by EXIF */
    uint8_t route[3];    /* the colour of a line through the passages */
    int route_rows;      /* of the grid, from the top, that it goes through */
} style;

/* The grid's row or column at a distance from the picture's edge; -1 in the margin. */
static int32_t index_at(const style *look, double at) {
    const double pitch = look->wall + look->room, inside = at - look->margin;
    return inside < 0 ? -1 : 2 * (int32_t)(inside / pitch) + (fmod(inside, pitch) >= look->wall);
}

/* Strokes of lettering, in rows 2 to 7. */
static bool is_in_caption(int y, int x) {
    return y >= 2 && y < 8 && x > 3 && (x % 7 == 0 || x % 7 == y - 2 || (y == 7 && x % 7 < 6));
}

/* The route joins the centres of the rooms, wherever there is a passage. */
static bool is_on_route(const mb_grid *grid, const style *look, int y, int x) {
    const int half = (int)(look->wall + look->room) / 2;
    y -= (int)look->margin, x -= (int)look->margin;
    if (y < half || x < half || y / half >= look->route_rows || x / half >= grid->cols - 1)
        return false;
    const int row = y / half, col = x / half;
    return (row % 2 && y % half < look->wall && mb_is_free(grid, row, col + col % 2)) ||
           (col % 2 && x % half < look->wall && mb_is_free(grid, row + row % 2, col));
}

/* Anti-aliased: each pixel is the mean of 16 points. */
static void paint_row(const mb_grid *grid, const style *look, int y, int width, uint8_t *pixels) {
    for (int x = 0; x < width; x++) {
        int inked = 0;
        for (int point = 0; point < 16; point++) {
            const int32_t row = index_at(look, y + ((point >> 2) + 0.5) / 4);
            const int32_t col = index_at(look, x + ((point & 3) + 0.5) / 4);
            inked += row >= 0 && col >= 0 && row < grid->rows && col < grid->cols &&
                     !mb_is_free(grid, row, col);
        }
        for (int channel = 0; channel < 3; channel++)
            *pixels++ =
                (uint8_t)((inked * look->ink[channel] + (16 - inked) * look->paper[channel]) / 16);
        if (look->has_caption && is_in_caption(y, x))
            memset(pixels - 3, 0, 3);
        if (is_on_route(grid, look, y, x))
            memcpy(pixels - 3, look->route, 3);
    }
}

static void draw_maze(const mb_grid *grid, const style *look) {
    const double pitch = look->wall + look->room;
    const double rim = look->wall + 2 * look->margin;
    const int width = (int)ceil((grid->cols >> 1) * pitch + rim);
    const int height = (int)ceil((grid->rows >> 1) * pitch + rim);
    FILE *file = fopen("drawn", "w");
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    if (look->is_jpeg) {
        jpeg_stdio_dest(&jpeg, file);
        jpeg.image_width = (unsigned)width, jpeg.image_height = (unsigned)height;
        jpeg.input_components = 3, jpeg.in_color_space = JCS_RGB;
        jpeg_set_defaults(&jpeg);
        jpeg.JFIF_major_version = 2; /* which draws a harmless warning */
        jpeg_start_compress(&jpeg, TRUE);
        uint8_t exif[32] = "Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01";
        exif[24] = look->orientation;
        jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif, sizeof exif);
    } else {
        fprintf(file, "P6 %d %d 255\n", width, height);
    }
    OWNED uint8_t *pixels = allocate((size_t)width, 3);
    for (int y = 0; y < height; y++) {
        paint_row(grid, look, y, width, pixels);
        if (look->is_jpeg)
            jpeg_write_scanlines(&jpeg, &pixels, 1);
        else
            fwrite(pixels, 3, (size_t)width, file);
    }
    if (look->is_jpeg)
        jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    fclose(file);
}

static void drawn_mazes_give_their_cells(void **state) {
    (void)state;
    static const style styles[] = {
        {1, 1, 3, {0, 0, 0}, {255, 255, 255}, .is_jpeg = false},
        {8, 8, 5, {0, 0, 0}, {255, 255, 255}, .is_jpeg = false},
        {6.4, 6.4, 11.3, {60, 60, 60}, {240, 240, 240}, .is_jpeg = true},
        {64, 64, 0, {0, 0, 0}, {255, 255, 255}, .is_jpeg = false},
        {1, 2, 0, {0, 0, 0}, {255, 255, 255}, .is_jpeg = false},
        {2, 14, 0, {0, 0, 0}, {255, 255, 255}, .is_jpeg = true},
        {1, 10.37, 7.5, {0, 0, 0}, {255, 255, 255}, .is_jpeg = false},
        {2.6, 17.1, 20, {0, 0, 140}, {255, 250, 220}, .is_jpeg = true},
        {4, 11, 9, {0, 120, 0}, {255, 255, 255}, .is_jpeg = false},
        {2, 18, 10, {230, 230, 230}, {30, 30, 30}, .is_jpeg = false},
        {1, 9, 0, {255, 255, 255}, .paper = {0, 0, 0}},
        {2, 12, 6, {0, 130, 0}, {255, 255, 255}, .is_jpeg = true},
        {2.3, 4.6, 5, .paper = {255, 255, 255}},
        {1, 5, 60, .paper = {255, 255, 255}, .has_caption = true},
    };
    static const int32_t sizes[][2] = {{4, 5}, {6, 17}, {12, 3}};
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        mb_grid grid = walled_maze(sizes[size][0], sizes[size][1]);
        for (const style *look = styles; look < styles + COUNT_OF(styles); look++) {
            draw_maze(&grid, look);
            assert_reads_as("drawn", 0, &grid);
            maze found;
            assert_true(read_maze("drawn", &(maze_hints){0}, &found) &&
                        settle_ends("drawn", &found));
            assert_int_equal(found.has_rooms, look->wall != look->room);
            assert_true(found.start.row == found.has_rooms && found.start.col == 1);
            mb_grid_destroy(&found.grid);
        }
        mb_grid_destroy(&grid);
    }
}

static void light_blocks_are_walls_only_when_named(void **state) {
    (void)state;
    mb_grid grid = walled_maze(5, 6);
    for (int side = 1; side < 7; side += 5) {
        draw_maze(&grid, &(style){side, side, 0, {255, 255, 255}, .paper = {0, 0, 0}});
        assert_contains(reading_of("drawn", (maze_hints){0}), "--wall");
        const char *named = copy_text(reading_of("drawn", (maze_hints){.walls = "255"}));
        draw_maze(&grid, &(style){side, side, 0, .paper = {255, 255, 255}});
        assert_string_equal(named, reading_of("drawn", (maze_hints){0}));
    }
    mb_grid_destroy(&grid);
}

static void a_route_is_not_taken_for_walls(void **state) {
    (void)state;
    mb_grid grid = walled_maze(6, 9);
    draw_maze(&grid, &(style){2, 18, 4, .paper = {255, 255, 255}});
    const char *plain = copy_text(reading_of("drawn", (maze_hints){0}));
    draw_maze(&grid, &(style){2, 18, 4, .paper = {255, 255, 255}, .route = {140, 140, 140}, 6});
    assert_contains(reading_of("drawn", (maze_hints){0}), "--wall");
    assert_string_equal(reading_of("drawn", (maze_hints){.walls = "0"}), plain);
    draw_maze(&grid, &(style){2, 18, 4, .paper = {255, 255, 255}, .route = {0, 0, 255}, 12});
    assert_contains(reading_of("drawn", (maze_hints){0}), "--wall");
    assert_string_equal(reading_of("drawn", (maze_hints){.walls = "0"}), plain);
    mb_grid_destroy(&grid);
}

static void naming_black_loses_no_blurred_line(void **state) {
    (void)state;
    mb_grid grid = walled_maze(9, 12);
    for (int i = 0; i < 12; i++) {
        draw_maze(&grid, &(style){1 + i * 0.09, 11.3 + i * 0.83, 5, .paper = {255, 255, 255}});
        const char *plain = copy_text(reading_of("drawn", (maze_hints){0}));
        assert_int_equal(strlen(plain), 19 * 26 - 1);
        assert_string_equal(reading_of("drawn", (maze_hints){.walls = "0"}), plain);
    }
    mb_grid_destroy(&grid);
}

static void a_jpeg_is_turned_as_exif_says(void **state) {
    (void)state;
    /* The first opening is stored at 0,1 of 9 by 13 cells. */
    static const mb_cell openings[] = {{0, 1}, {0, 11}, {8, 11}, {8, 1},
                                       {1, 0}, {1, 8},  {11, 8}, {11, 0}};
    mb_grid grid = walled_maze(4, 6);
    mb_set_free(&grid, 8, 11, false);
    for (uint8_t turn = 0; turn < 8; turn++) {
        draw_maze(&grid, &(style){8, 8, 0, .paper = {255, 255, 255}, .is_jpeg = true,
                                  .orientation = turn + 1});
        maze found;
        assert_true(read_maze("drawn", &(maze_hints){0}, &found));
        assert_int_equal(found.grid.rows, turn < 4 ? 9 : 13);
        assert_true(mb_is_free(&found.grid, openings[turn].row, openings[turn].col));
        mb_grid_destroy(&found.grid);
    }
    mb_grid_destroy(&grid);
}

static void cell_overrides_what_is_found(void **state) {
    (void)state;
    mb_grid grid = walled_maze(3, 4);
    draw_maze(&grid, &(style){4, 4, 0, .paper = {255, 255, 255}});
    assert_int_equal(strlen(reading_of("drawn", (maze_hints){.cell_pixels = 2})), 14 * 19 - 1);
    draw_maze(&grid, &(style){4, 4, 6, .paper = {255, 255, 255}});
    assert_reads_as("drawn", 4, &grid);
    assert_int_equal(strlen(reading_of("drawn", (maze_hints){.cell_pixels = 1})), 40 * 49 - 1);
    draw_maze(&grid, &(style){2, 14, 7, .paper = {255, 255, 255}});
    assert_reads_as("drawn", 16, &grid);
    mb_grid_destroy(&grid);
}

/* Rows of # and ., with g, r and b for green, red and blue, and u for a robot's unknown ground. */
static const char *reading_of_pixels(const char *rows, maze_hints hints) {
    static const char symbols[] = "#.grbu/";
    static const char *const colours[] = {"0 0 0",   "254 254 254", "0 170 125", "255 0 0",
                                          "0 0 255", "205 205 205", ""};
    FILE *file = fopen("pixels", "w");
    const size_t width = strcspn(rows, "/");
    fprintf(file, "P3 %zu %zu 255\n", width, (strlen(rows) + 1) / (width + 1));
    for (; *rows; rows++)
        fprintf(file, "%s\n", colours[strchr(symbols, *rows) - symbols]);
    fclose(file);
    return reading_of("pixels", hints);
}

static void no_third_colour_is_guessed_at(void **state) {
    (void)state;
    const maze_hints by_pixel = {.cell_pixels = 1}, by_black = {"0", .cell_pixels = 1};
    assert_string_equal(reading_of_pixels(".#g/r#./...", by_pixel), ".#S/G#./...");
    assert_string_equal(reading_of_pixels("uuu/#../u#.", (maze_hints){0}), "###/#../##.");
    assert_contains(reading_of_pixels(".#b/r#./...", by_pixel),
                    "--wall with those of its main colours 254,0,0000ff");
    assert_string_equal(reading_of("pixels", by_black), ".#./G#./...");
    assert_string_equal(reading_of("pixels", (maze_hints){"0,#0000ff", .cell_pixels = 1}),
                        ".##/G#./...");
    assert_contains(reading_of("pixels", (maze_hints){"100", .cell_pixels = 1}),
                    "has no colour '100'");
    assert_contains(reading_of_pixels("r.#../.#.../....r", by_pixel), "more than two");
    assert_contains(reading_of_pixels("uug/#../u#.", by_pixel), "more than two");
    assert_string_equal(reading_of("pixels", (maze_hints){"0,205", .cell_pixels = 1}),
                        "##S/#../##.");
}

static void robot_maps_follow_their_yaml(void **state) {
    (void)state;
    static const char *const examples[][2] = {
        {"negate: 0\nfree_thresh: 0.196", "####.."},
        {"negate: 0\nfree_thresh: 0.25", "###..."},
        {"negate: true\nfree_thresh: 0.25", "..####"},
        {"mode: scale\nfree_thresh: 0.1", "##...."},
        {"mode: raw\nfree_thresh: 0.1", "..####"},
        {"mode: fuzzy\nfree_thresh: 0.1", "the mode is 'fuzzy'"},
        {"negate: 0", "needs the key 'free_thresh'"},
        {"free_thresh: [0.1", "line 5"},
    };
    shell("mkdir robot");
    write_text("robot/the lab.pgm", "P2 6 1 255 0 50 128 205 230 254");
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        write_text(
            "robot/a.yaml",
            format_text("image: 'the lab.pgm' # saved\noccupied_thresh: 0.65\nresolution: 1\n%s",
                        examples[i][0]));
        assert_contains(reading_of("robot/a.yaml", (maze_hints){0}), examples[i][1]);
        assert_contains(reading_of("robot/the lab.pgm", (maze_hints){0}), examples[i][1]);
    }
}

static void an_empty_room_is_no_lattice(void **state) {
    (void)state;
    mb_grid room;
    assert_int_equal(mb_grid_create(3, 3, &room), MB_OK);
    mb_set_free(&room, 1, 1, true);
    draw_png(&room, 60, PNG_COLOR_TYPE_GRAY, 8, PNG_INTERLACE_NONE);
    assert_contains(reading_of("m.png", (maze_hints){0}), "found no grid");
    assert_reads_as("m.png", 60, &room);
    mb_grid_destroy(&room);
}

static void write_rings(int grey_step) {
    FILE *file = fopen("rings", "w");
    fputs("P5 200 200 255\n", file);
    for (int y = -100; y < 100; y++)
        for (int x = -100; x < 100; x++)
            putc(grey_step                   ? (int)hypot(x, y) * grey_step
                 : fmod(hypot(x, y), 12) < 2 ? 0
                                             : 255,
                 file);
    fclose(file);
}

static void a_picture_without_a_grid_is_refused(void **state) {
    (void)state;
    write_rings(0);
    assert_refused(shell("mazebench solve rings"), "found no grid");
    assert_refused(shell("mazebench solve rings --cell 1"), "--start ROW,COL");
    assert_int_equal(shell("mazebench solve rings --cell 1 --start 0,0 --goal 100,105").status, 1);
    assert_refused(shell("(echo P2 99 99 255; yes 250 | head -9801) | mazebench solve -"),
                   "found no grid");
    write_rings(1);
    assert_refused(shell("mazebench solve rings"), "--costs");
    assert_int_equal(shell("mazebench solve rings --costs").status, 0);
    for (const mb_family *const *family = mb_families(); *family; family++)
        for (int side = 9; side < 200 && (*family)->has_costs; side *= 4)
            assert_refused(shell("mazebench generate %s %d -o t.png; mazebench solve t.png",
                                 (*family)->name, side),
                           "--costs");
}

static void damage_is_refused(void **state) {
    (void)state;
    mb_grid grid = walled_maze(6, 6);
    for (int is_jpeg = 0; is_jpeg < 2; is_jpeg++) {
        draw_maze(&grid, &(style){2, 10, 0, .paper = {255, 255, 255}, .is_jpeg = is_jpeg});
        assert_refused(shell("head -c -300 drawn | mazebench solve -"), "save it again");
    }
    assert_refused(shell("mazebench solve drawn --costs"), "PGM or PNG");
    assert_refused(shell("printf 'P1 2 1 0 0 1' | mazebench solve -"), "fewer pixels than follow");
    assert_refused(shell("printf 'P5 70000 1 255 ' | mazebench solve -"), "past the limit");
    mb_grid_destroy(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_kind_of_png_is_read),
                                       cmocka_unit_test(every_family_reads_back_at_any_size),
                                       cmocka_unit_test(drawn_mazes_give_their_cells),
                                       cmocka_unit_test(light_blocks_are_walls_only_when_named),
                                       cmocka_unit_test(a_route_is_not_taken_for_walls),
                                       cmocka_unit_test(naming_black_loses_no_blurred_line),
                                       cmocka_unit_test(a_jpeg_is_turned_as_exif_says),
                                       cmocka_unit_test(cell_overrides_what_is_found),
                                       cmocka_unit_test(no_third_colour_is_guessed_at),
                                       cmocka_unit_test(robot_maps_follow_their_yaml),
                                       cmocka_unit_test(an_empty_room_is_no_lattice),
                                       cmocka_unit_test(a_picture_without_a_grid_is_refused),
                                       cmocka_unit_test(damage_is_refused)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
