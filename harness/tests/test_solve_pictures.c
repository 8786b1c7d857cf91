#include "support/program.h"

#include "system/memory.h"
#include "view/picture.h"

#include <gif_lib.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#define RING "printf '...\\n.#.\\n...\\n' | mazebench solve - "

typedef struct {
    uint32_t width, height;
    colour *pixels;
} bitmap;

static bitmap load_picture(const char *path) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, path));
    image.format = PNG_FORMAT_RGB;
    colour *pixels = allocate((size_t)image.width * image.height, sizeof *pixels);
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    return (bitmap){image.width, image.height, pixels};
}

static bool shows(const bitmap *picture, size_t y, size_t x, int colour_index) {
    const colour expected = colour_of(colour_index);
    return memcmp(&picture->pixels[y * picture->width + x], &expected, sizeof expected) == 0;
}

static void pictures_show_walls_order_and_path(void **state) {
    (void)state;
    shell(RING "--algorithm bfs-textbook --picture ring.png");
    const bitmap picture = load_picture("ring.png");
    const size_t cell = picture.width / 3, half = cell / 2;
    assert_true(cell >= 20 && picture.height == picture.width);
    assert_true(shows(&picture, half, half, START_COLOUR));
    assert_true(shows(&picture, 2 * cell + half, 2 * cell + half, GOAL_COLOUR));
    assert_true(shows(&picture, cell + half, cell + half, WALL_COLOUR));
    assert_true(shows(&picture, cell + half, half, PATH_COLOUR));
    assert_true(shows(&picture, 0, 0, FIRST_SHADE));
    assert_true(shows(&picture, half, 2 * cell + half, FIRST_SHADE + 4 * SHADES / 6));
    assert_true(shows(&picture, cell + half, 2 * cell + half, FLOOR_COLOUR));
    free(picture.pixels);
}

static void pictures_of_any_shape_are_bounded(void **state) {
    (void)state;
    static const char *const sizes[] = {"1", "2x270", "551x3", "3x2500", "20001x5"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_int_equal(shell("mazebench generate random %s | mazebench solve - --moves 8 "
                               "--picture p.png",
                               sizes[i])
                             .status,
                         0);
        const bitmap picture = load_picture("p.png");
        assert_true(picture.width <= LONGEST_PICTURE_SIDE &&
                    picture.height <= LONGEST_PICTURE_SIDE);
        free(picture.pixels);
    }
    mb_grid grid;
    assert_int_equal(mb_grid_create(1000, 5000, &grid), MB_OK);
    assert_true(write_grid_picture("walls.png", &grid));
    const bitmap walls = load_picture("walls.png");
    assert_true(walls.width == 500 && walls.height == 100 && shows(&walls, 99, 499, WALL_COLOUR));
    free(walls.pixels);
    mb_grid_destroy(&grid);
}

static void dearer_ground_is_darker(void **state) {
    (void)state;
    shell("printf '0 1 20 90\n1 1 1 1\n' | mazebench solve - --costs --start 1,0 --goal 1,0 "
          "--picture t.png");
    const bitmap picture = load_picture("t.png");
    const colour *middle = picture.pixels + picture.width / 8;
    const size_t cell = picture.width / 4;
    assert_true(middle[cell].red == 255 && middle[cell].red > middle[2 * cell].red);
    assert_true(middle[2 * cell].red > middle[3 * cell].red &&
                middle[3 * cell].red > middle->red + 64);
    free(picture.pixels);
}

/* The right end of what is drawn in the legend of a field on one row of cells. */
static size_t legend_end(const char *row) {
    assert_int_equal(shell("echo '%s' | mazebench field - --goal 0,0 --picture f.png", row).status,
                     0);
    const bitmap picture = load_picture("f.png");
    size_t x = picture.width - 1;
    while (x > 0 && shows(&picture, picture.height - 26, x, FLOOR_COLOUR))
        x--;
    free(picture.pixels);
    return x;
}

static void a_legend_has_a_key_for_floor_with_no_path(void **state) {
    (void)state;
    assert_true(legend_end("..#.") > legend_end("..##") + 60);
}

/* The pixels in a third of the picture that have a shade of the explored cells. */
static size_t count_explored(const bitmap *picture, size_t third) {
    size_t count = 0;
    for (size_t y = 0; y < picture->height; y++)
        for (size_t x = third * picture->width / 3; x < (third + 1) * picture->width / 3; x++)
            for (int shade = FIRST_SHADE; shade < FIRST_SHADE + SHADES; shade++)
                count += shows(picture, y, x, shade);
    return count;
}

#define RACE                                                                                       \
    "mazebench generate open 40 | mazebench solve - --start 20,20 --algorithm "                    \
    "bfs,greedy,dijkstra "

static void each_panel_shows_its_own_search(void **state) {
    (void)state;
    assert_int_equal(shell(RACE "--picture panels.png").status, 0);
    const bitmap picture = load_picture("panels.png");
    assert_true(picture.width > 2 * picture.height);
    assert_true(count_explored(&picture, 0) > 10 * count_explored(&picture, 1));
    assert_true(count_explored(&picture, 2) > 10 * count_explored(&picture, 1));
    size_t lettering = 0;
    for (size_t at = 0; at < 40 * (size_t)picture.width; at++)
        lettering += shows(&picture, 0, at, WALL_COLOUR);
    assert_true(lettering > 100);
    free(picture.pixels);
    assert_refused(shell("echo .. | PATH= %s solve - --algorithm bfs,dfs --picture p.png", PROGRAM),
                   "gnuplot");
}

/* The first frame that has the path's colour in a third of the picture, above the legend. */
static int frame_with_path(const GifFileType *gif, int third) {
    const colour red = colour_of(PATH_COLOUR);
    for (int frame = 0; frame < gif->ImageCount; frame++)
        for (int at = 0; at < gif->SWidth * gif->SHeight * 4 / 5; at++)
            if (at % gif->SWidth * 3 / gif->SWidth == third &&
                !memcmp(&gif->SColorMap->Colors[gif->SavedImages[frame].RasterBits[at]], &red,
                        sizeof red))
                return frame;
    return -1;
}

static void an_animation_runs_the_searches_in_step(void **state) {
    (void)state;
    assert_int_equal(shell(RACE "--picture race.gif").status, 0);
    int error;
    GifFileType *gif = DGifOpenFileName("race.gif", &error);
    assert_true(gif && DGifSlurp(gif) == GIF_OK);
    /* greedy expands 38 cells, and bfs nearly all 1600. */
    assert_int_equal(gif->ImageCount, 101);
    assert_int_equal(frame_with_path(gif, 1), 3);
    assert_true(frame_with_path(gif, 0) >= 98);
    DGifCloseFile(gif, &error);
}

static void animations_of_any_shape_are_small(void **state) {
    (void)state;
    static const char *const sizes[] = {"1", "3x2500", "2501x5", "1201"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        assert_int_equal(
            shell("mazebench generate braid %s | mazebench solve - --algorithm bfs,dfs "
                  "--picture a.gif && test $(wc -c <a.gif) -lt 3000000",
                  sizes[i])
                .status,
            0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(pictures_show_walls_order_and_path),
                                       cmocka_unit_test(pictures_of_any_shape_are_bounded),
                                       cmocka_unit_test(dearer_ground_is_darker),
                                       cmocka_unit_test(a_legend_has_a_key_for_floor_with_no_path),
                                       cmocka_unit_test(each_panel_shows_its_own_search),
                                       cmocka_unit_test(an_animation_runs_the_searches_in_step),
                                       cmocka_unit_test(animations_of_any_shape_are_small)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
