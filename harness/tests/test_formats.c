#include "support/mazes.h"

#include "formats/image/png_file.h"
#include "formats/maze_file.h"
#include "formats/scenario.h"
#include "system/failure.h"
#include "system/memory.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *text, *expected, *walls;
} example;

static const char *reading_of_example(const example *given) {
    write_text("maze", given->text);
    return reading_of("maze", (maze_hints){.walls = given->walls});
}

static void spellings_give_the_clean_maze(void **state) {
    (void)state;
    static const example examples[] = {
        {"S.#\r#.G\r", "S.#/#.G", NULL},
        {"S.#\r\r\n#.G\r\r\n", "S.#/#.G", NULL},
        {"a.@%\n*xXb", "S.##/###G", NULL},
        {"\n\n   S.#  \n   #.G\t\n \n", "S.#/#.G", NULL},
        {" S . #\n # . G\n", "S.#/#.G", NULL},
        {"# # # #\nS     #\n# # G #\n", "####/S..#/##G#", NULL},
        {"# #\n# #\n", "#.#/#.#", NULL},
        {"S. #\n# .G\n", "S..#/#..G", NULL},
        {"S#\n\n  G\n", "S#./.../..G", NULL},
        {"   \n # \n   \n", ".../.#./...", NULL},
        {"### \nS G \n### \n", "###/S.G/###", NULL},
        {"### \n#   \n### \n#   \n", "###./#.../###./#...", NULL},
        {"  #####\n  S   #\n  ### #\n  G   #\n  #####\n", "#####/S...#/###.#/G...#/#####", NULL},
        {"  #####\n  S.  #\n  #####\n", "#####/S...#/#####", NULL},
        {"#####\n#   S\n# ### \n#   G\n#####\n", "#####/#...S/#.###/#...G/#####", NULL},
        {"Maze 1,,,,\n,,,,\n#,S,#,G,#\n#,,,,#\n#,#,#,#,#\n", "#S#G#/#...#/#####", NULL},
        {"     \n ### \n # # \n ### \n     \n", "...../.###./.#.#./.###./.....", NULL},
        {"### Maze ###\n====\n2 x 3\nS.#\n#.G\n", "S.#/#.G", NULL},
        {"Лабиринт №1\n3,2\nS.#\n#.G\n", "S.#/#.G", NULL},
        {"# saved by numpy\n0 1\n1 0\n", ".#/#.", NULL},
        {"10\n01\n", "#./.#", NULL},
        {"1 1\n0 1\n", "##/.#", NULL},
        {"1 1\n0\n", ".", NULL},
        {"2 2\n0 1\n0 0\n", ".#/..", NULL},
        {"1 11\n#S.....G#..\n", "#S.....G#..", NULL},
        {"0.000e+00\n1.000e+00\n", "./#", NULL},
        {"  0   1\n  1.0 0.\n", ".#/#.", NULL},
        {"Level 1;;;\n;;;\n;0,00;1,00;\n;\"1\";S;\n", ".#/#S", NULL},
        {"True False\nFalse G\n", "#./.G", NULL},
        {"TRUE\tFALSE\nfalse\tG\n", "#./.G", NULL},
        {"X,,\n,,X\n,,\n", "#../..#/...", NULL},
        {"1,,1\n,,1\n", "#.#/..#", NULL},
        {"[\n [\n  0,\n  1\n ],\n [true, \"S\"]\n]\n", ".#/#S", NULL},
        {"[\"S \\u2588\", \"#\", \"  G\"]", "S.#/#../..G", NULL},
        {"[[0. 1.]\n [1. 0.]]\n", ".#/#.", NULL},
        {"type octile\r\nwidth 4\r\nheight 2\r\nmap\r\n.GS@\r\nOTW.", "...#/###.", NULL},
        {"+-+\n|S|\n+ +\n", "###/#S#/#.#", "+-|"},
        {"Week three\nwcw\ncsw\n", "#.#/.S#", "w"},
        {"⬛⬜\n⬜⬛️\n", "#./.#", "⬛"},
        {"255,0\n0,255.0\n", "#./.#", "255"},
        {"2 0 1\n1 0 3\n", "S.#/#.G", "1"},
        {"2 2 1\n1 0 3\n", "..#/#..", "1"},
        {"201\n103\n", "S.#/#.G", NULL},
        {"TTTT\n....\n", "####/....", NULL},
        {"____\n_XX_\n", "..../.##.", NULL},
        {"++++\n+S G\n++++\n", "####/#S.G/####", NULL},
        {"xoxoo\nsoxxe\n", "#.#../S.##G", NULL},
        {"⬛⬜\n⬜⬛\n", "#./.#", NULL},
        {"0*0\n00*\n", ".#./..#", NULL},
        {"0,100\n100,0\n", ".#/#.", "100"},
        {"-1,1,1\n1,-1,1\n", "#../.#.", "-1"},
        {"100 0 -1\n1 10 -1.0\n", "#.#/..#", "-1,100"},
        {"#####\n#SkD#\n#..G#\n", "#####/#S..#/#..G#", "#"},
        {"0,inf\nInf,0\n", ".#/#.", "inf"},
        {"0000\n0110\n0000\n", "..../.##./....", NULL},
        {"00000\n02110\n00010\n03110\n00000\n", "#####/#S..#/###.#/#G..#/#####", "0"},
        {"..\n.#\nThe end\n=====\n1 2 3\n", "../.#", NULL},
        {"0,1\n0,0\n\nSteps,2\n", ".#/..", NULL},
        {"..\n.#\n# saved by me\n", "../.#", NULL},
        {"0,1\n\n0,0\n\n", ".#/..", NULL},
        {"###\n\nS G\n\n###\n", "###/S.G/###", NULL},
        {"import numpy\nN = 2\nm = np.array([[0, 1],  # top\n  [0, 0],\n])\nprint(m)\n", ".#/..",
         NULL},
        {"m = ((0, 1), (0, 0))\nstart = (1, 0)\nend = (1, 1)\n", ".#/SG", NULL},
        {"{\n \"end\": [\n  1.0,\n  0.0\n ],\n \"m\": [[0, 1], [0, 0]]\n}", ".#/G.", NULL},
        {"/*\n * A maze\n */\nint m[2][2] =\n{ /* rows */\n {0, 1}, /* top */\n {0, 0}};", ".#/..",
         NULL},
        {"{\"startPos\": [1, 0], \"to\": [1, 1], \"m\": [\"01\", \"00\"]}", ".#/SG", NULL},
        {"0 0 1 0\n0 0 0 0\nStart: (0, 1)\n", "..#./....", NULL},
        {" S\n+ +-+\n|* *|\n+-+ +\n   E\n", "#.###/#S.G#/###.#", NULL},
        {".--.--.\n\n|  |  |\n\n:--:  :\n", "#####/#.#.#/###.#", NULL},
        {"m = ['S.#',\n     '#.G']", "S.#/#.G", NULL},
        {"int[][] m = new int[][] {\n  {0, 1}, // top\n  {0, 0},\n};\n", ".#/..", NULL},
        {"char m[2][2] = {{'S', '#'}, {' ', 'G'}};", "S#/.G", NULL},
        {"{\"tags\": [\"easy\"], \"start\": {\"x\": 2, \"y\": 0}, \"grid\": [[0,1,0],[0,0,0]], "
         "\"end\": [1, 0], \"path\": [[0,2],[1,2]]}",
         ".#./G..", NULL},
        {"+--+--+\n|S |   \n+  +  +\n|    G|\n+--+--+\nBy me\n", "#####/#S#../#.#.#/#..G#/#####",
         NULL},
        {"2 2\no---o---o\n| S |    \no   o   o\n|     G |\no---o---o\n",
         "#####/#S#../#.#.#/#..G#/#####", NULL},
        {"  ┌───┬───┐\n  │ S │\n  │   ╵   ╷\n  │     G │\n  └───────┘\n",
         "#####/#S#../#.#.#/#..G#/#####", NULL},
        {"╔═╦═╗\n║ ╨ ║\n╚═══╝\n", "#####/#.#.#/#.#.#/#...#/#####", NULL},
        {" ___\n| | |\n|___|\n", "#####/#.#.#/#.#.#/#...#/#####", NULL},
        {" _ _ _\n|_  | |\n|_ _ _|\n", "#######/#...#.#/###.#.#/#.....#/#######", NULL},
        {"type octile\nheight 1\nwidth 3\nmap\nE@S\n", ".#.", NULL},
        {"type octile\nheight 1\nwidth 3\nmap\nT@A\n", ".##", "A@"},
        {"type octile\nheight 1\nwidth 3\nmap\n...\n", "...", "@"},
        {"#.\n.#\n", ".#/#.", "."},
        {"1 1111\n1    1\n1111 1\n", "#.####/#....#/####.#", NULL},
        {"0 0000\n0    0\n0000 0\n", "#.####/#....#/####.#", "0"},
        {"2 3\n0 0\n1 2\n#..\n#.#\n", "#../#.#", NULL},
        {"2\n1 1 -5\n0 2 7\nxSx\nxGx\n", "#S#/#G#", NULL},
        {"#..\n#.#\n0 1\n(1, 1)\n", "#../#.#", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        assert_string_equal(reading_of_example(&examples[i]), examples[i].expected);
}

static void doubts_are_refused_with_their_place(void **state) {
    (void)state;
    static const example examples[] = {
        {"##?##\n#...#\n", "line 1, column 3: '?' has no meaning", NULL},
        {"###xyz###\n#.......#\n", "line 1, column 5: 'y'", NULL},
        {"TTTT\n..#.\n", "line 1, column 1: 'T'", NULL},
        {"TTTT\nT. T\n", "line 2: this row has an empty cell", NULL},
        {"0 0 0o1 0\n0 0 0 0 0\n", "'0o1' has no meaning", NULL},
        {"0,255\n255,0\n", "--wall", NULL},
        {"00000\n02110\n00010\n03110\n00000\n", "--wall 0", NULL},
        {"01000\n01110\n00010\n01110\n01000\n", "--wall 0", NULL},
        {"<?xml version=\"1.0\"?>\n<svg>\n", "an SVG drawing", NULL},
        {"GIF89a\x01\x01", "a GIF picture", NULL},
        {"RIFF1234WEBPVP8", "a WebP picture", NULL},
        {"version 1\n0\ta.map\t5\t5\t0\t0\t1\t1\t2\n", "a Moving AI scenario", NULL},
        {"P7\nWIDTH 1\n", "a PAM picture", NULL},
        {"// nightly\n{\"families\": [\"prim\"]}", "a suite", NULL},
        {"type octile\nheight 1\nwidth 3\nmap\nABC\n", "weighted map", NULL},
        {"TTTT\nTTTT\n", "line 1, column 1: 'T'", NULL},
        {"██\n⬜🟩\n", "line 2, column 1: '⬜'", NULL},
        {"1,1,1\n5,5,1\n", "give --costs", NULL},
        {"0 2 0\n2 1 3\n", "give --costs", NULL},
        {"0 2 0\n0 1 0\n", "line 1, column 2: '2'", NULL},
        {"S.oops\n......\n", "line 1: this could be a title", NULL},
        {"#wall#\n#S  G#\n", "line 1: this could be a title", NULL},
        {"# oops #\n#S    G#\n", "line 1: this could be a title", NULL},
        {"~~~\n...\n", "line 1: this could be a title", NULL},
        {"OOOI\n0100\n0000\n", "line 1: this could be a title", NULL},
        {"####\n#  #\n####\n\n####\n#  #\n####\n", "line 4: a blank line", NULL},
        {"0,0,nan,0\n0,0,0,0\n", "line 1, column 3: 'nan' has no meaning", NULL},
        {"█\x96\x88.\n", "not UTF-8", NULL},
        {"█.é\n", "column 3: 'é'", NULL},
        {"#.#\n#0#\n", "line 2, column 2: '0'", NULL},
        {"0 1\n0.5 1\n", "line 2, column 1: '0.5'", NULL},
        {"0,1,0\n0,,1\n", "line 2: this row has an empty cell", NULL},
        {",0,1,2\n0,1,1,0\n", "line 1: this row labels the columns", "1"},
        {"A,B,C\n0,1,1\n", "line 1: this row labels the columns", "0"},
        {"#..\n#.\n", "line 2: this row has 2 cells", NULL},
        {"1010111\n101\n", "line 2: this row has 3 cells", NULL},
        {"#. .#\n#..#\n", "line 2: this row has 4 cells", NULL},
        {"# # #\n#.. #\n# . #\n", "line 2: unlike the other rows", NULL},
        {"#  #  #\n.  .  #\n", "floor or spacing", NULL},
        {"..\n\n..\n", "line 2: a blank line", NULL},
        {"#   #\n\n  #\n\n#   #\n", "line 2: a blank line", NULL},
        {"...\nLevel two\n...\n", "line 2: these words split", NULL},
        {"....\n....\noops\n", "line 3: this could be a title", NULL},
        {"[[0,0],[0,1]]\ngoal = (1,1)\n", "row 1, column 1 as the goal, which is not a free cell",
         NULL},
        {"start=(0,0)\n[[0,0],[0,0]]\nstart=(1,1)\n", "after naming another", NULL},
        {"type octile-corner\nheight 1\nwidth 2\nmap\n..\n", "'type octile-corner'", NULL},
        {"voxel 4 4 4\n1 1 1\n", "3D", NULL},
        {"3 3\n...\n...\n", "line 1: this is not the size", NULL},
        {"70000 70000\n.\n", "line 1: this is not the size", NULL},
        {"o.\n.o\n", "none of the walls", "O"},
        {"type octile\nheight 1\nwidth 2\nmap\n.@\n", "none of the walls", "#"},
        {"type octile\nheight 2\nwidth 2\nmap\n.@\n", "row 2 of 2", NULL},
        {"+--+\n|  |\n", "--wall", NULL},
        {"+---+\n|   |\n+-- +\n|   |\n+---+\n", "line 3: the wall at column 2 is only partly drawn",
         NULL},
        {"+---+\n|S G|\n+---+\n", "frame a room", NULL},
        {"0 0000\n0    0\n0000 0\n", "give --wall 0", NULL},
        {"1111\n1.W1\n", "line 2, column 3: 'W'", NULL},
        {"o---o---o\n| G   G |\no---o---o\n", "--goal ROW,COL in rooms", NULL},
        {"BBB\nB.B\n", "--wall B", NULL},
        {"**\nA title\n.....\n.....\n", "line 2: these words split", NULL},
        {"[{\"m\": [[0,1,0]]}, {\"m\": [[0,1,0,0]]}]", "a second array", NULL},
        {"+--+--+\n|     |\n+  +  +\n| #   |\n+--+--+\n", "line 4, column 3: '#'", NULL},
        {"+--+--+\n|   | |\n+--+--+\n", "not evenly spaced", NULL},
        {"+-+\n| |\n+-+\n\n+-+\n| |\n+-+\n", "line 4: a blank line", NULL},
        {"Labyrinth \xE9\n..\n", "line 1: this is not UTF-8", NULL},
        {"..\n.\xE2\x96\n", "line 2: this is not UTF-8", NULL},
        {"[[0,1],[0,", "the end of this row", NULL},
        {"[[0,1],[0,1]", "a row or the end", NULL},
        {"[[0,1]]\n[[1,1]]", "a second array", NULL},
        {"[[0,1],[0]]", "this row has 1 cells", NULL},
        {"type octile\nheight 1\nmap\n..\n", "line 3", NULL},
        {"type octile\nheight 1\nwidth 3\nmap\n..\n", "line 5", NULL},
        {"type octile\nheight 1\nwidth 2\nmap\n..\n..\n", "line 6", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        assert_contains(reading_of_example(&examples[i]), examples[i].expected);
    assert_refused(shell("printf '2 3\\n0 2\\n1 0\\n.#.\\n...\\n' | mazebench solve -"),
                   "numbers that may be its ends");
    assert_refused(shell("printf 'start(cells): 1 0\\n0 0\\n0 0\\n' | mazebench solve -"),
                   "names an end");
    assert_refused(shell("printf 'BM\\066\\0\\0\\0\\0\\0\\0\\0' | mazebench solve -"),
                   "a BMP picture");
    write_text("nightly", "// nightly\n{\"sizes\": [9]}\n");
    assert_refused(shell("mazebench sweep nightly"), "without comments");
    shell("printf '#.\\n.#\\n' | iconv -t UTF-16 >wide");
    assert_contains(reading_of("wide", (maze_hints){0}), "not UTF-8");
    assert_contains(reading_of(".", (maze_hints){0}), "Is a directory");
    assert_contains(reading_of("absent", (maze_hints){0}), "cannot read absent");
}

static void written_mazes_read_back_the_same(void **state) {
    (void)state;
    static const int32_t sides[] = {1, 2, 7, 8, 9, 63, 64, 65, 129, 513};
    static const char *const paths[] = {"m.txt", "m.map", "m.PNG", "m.pgm"};
    for (size_t i = 0; i < COUNT_OF(sides) * COUNT_OF(sides); i++) {
        mb_grid grid = random_grid(sides[i / COUNT_OF(sides)], sides[i % COUNT_OF(sides)]);
        for (size_t format = 0; format < COUNT_OF(paths); format++) {
            assert_true(write_maze(paths[format], &grid));
            assert_reads_as(paths[format], 0, &grid);
            remove(paths[format]); /* an input may not be replaced */
        }
        mb_grid_destroy(&grid);
    }
}

/* The larger grids straddle the reader's window as well as its words. */
static void respelt_mazes_read_back_the_same(void **state) {
    (void)state;
    static const char *const scripts[] = {"s/$/\\r/",
                                          "s/^/   /",
                                          "s/./ &/g",
                                          "s/#/█/g",
                                          "y/./ /",
                                          "y/#./10/",
                                          "s/./&;/g",
                                          "s/./&, /g",
                                          "y/#./10/;s/./& /g",
                                          "y/#./10/;s/./&.00e+00,/g",
                                          "y/#./10/;s/./,&/g;s/,/[/;s/$/],/;1s/^/[/;$s/,$/]/"};
    static const int32_t sizes[][2] = {{9, 64}, {33, 127}, {450, 321}};
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        mb_grid grid = random_grid(sizes[size][0], sizes[size][1]);
        remove("clean");
        assert_true(write_maze("clean", &grid));
        for (size_t i = 0; i < COUNT_OF(scripts); i++) {
            assert_int_equal(shell("LC_ALL=C sed '%s' clean >respelt", scripts[i]).status, 0);
            assert_reads_as("respelt", 0, &grid);
        }
        mb_grid_destroy(&grid);
    }
}

static void claim_png_size(uint32_t width, uint32_t height) {
    FILE *file = fopen("huge.png", "w");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_init_io(png, file);
    uint8_t header[13] = {[8] = 8};
    png_save_uint_32(header, width);
    png_save_uint_32(header + 4, height);
    png_write_sig(png);
    png_write_chunk(png, (png_const_bytep) "IHDR", header, sizeof header);
    png_write_chunk(png, (png_const_bytep) "IDAT", NULL, 0);
    png_destroy_write_struct(&png, NULL);
    fclose(file);
}

/* A sanitizer's shadow memory does not fit under any cap. */
static const char *caps(void) {
    return shell("ulimit -v 65536; mazebench --version").status == 0
               ? "ulimit -t 5; ulimit -v 65536;"
               : "ulimit -t 20;";
}

static void sizes_past_the_limit_are_refused_at_once(void **state) {
    (void)state;
    static const uint32_t sizes[][2] = {{65001, 1}, {40000, 40000}, {INT32_MAX, INT32_MAX}};
    const char *cap = caps();
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        claim_png_size(sizes[i][0], sizes[i][1]);
        assert_refused(shell("%s mazebench solve huge.png", cap), "past the limit");
        shell("printf 'type octile\\nheight %u\\nwidth %u\\nmap\\n..\\n' >huge.map", sizes[i][1],
              sizes[i][0]);
        assert_refused(shell("%s mazebench solve huge.map", cap), "past the limit");
    }
    claim_png_size(30000, 30000);
    assert_refused(shell("%s mazebench solve huge.png --costs", cap), "cut short");
    assert_refused(shell("%s echo P5 30000 30000 65535 | mazebench solve - --costs", cap),
                   "cut short");
    assert_refused(shell("%s yes ... 2>&- | mazebench solve -", cap), "past the limit");
    assert_refused(shell("%s yes '' 2>&- | mazebench solve -", cap), "holds no maze");
    static const char *const endless[] = {
        "yes title",
        "(echo '#.'; yes 1 2)",
        "yes '+--+\n|  |'",
        "(echo '[[0],'; yes '')",
        "(echo '[[0]]'; yes title)",
        "(echo '#.'; yes title)",
        "(echo P2; yes '# title')",
        "(echo title; yes '')",
        "yes 'title\n'",
        "yes '{ title'",
        "(printf 'type octile\\nheight 1\\nwidth 1\\nmap\\n'; yes '')",
        "(echo type octile; yes '')"};
    for (size_t i = 0; i < COUNT_OF(endless); i++)
        assert_refused(shell("%s %s 2>&- | mazebench solve -", cap, endless[i]), "standard input");
    assert_refused(shell("%s tr '\\0' . </dev/zero 2>&- | mazebench solve -", cap), "at most");
    assert_refused(shell("%s mazebench solve /dev/zero", cap), "not UTF-8");
}

static const char *scenario_failure(const char *text) {
    scenario loaded;
    write_text("a.scen", text);
    assert_false(read_scenario("a.scen", &(maze_hints){0}, &loaded));
    return failure_message();
}

static void scenarios_give_x_before_y(void **state) {
    (void)state;
    write_text("my map.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n");
    write_text("a.scen", "version 1.0\r\n\r\n0\tmaps\\my map.map\t3\t2\t2\t0\t0\t1\t3.00 \r\n"
                         "1 x/my map.map 3 2 0 0 1 1 2");
    scenario loaded;
    assert_true(read_scenario("a.scen", &(maze_hints){0}, &loaded));
    assert_int_equal(loaded.count, 2);
    const scenario_query first = loaded.queries[0];
    assert_true(first.start.row == 0 && first.start.col == 2 && first.goal.row == 1 &&
                first.goal.col == 0 && first.stated_length == 3 && first.line == 3);
    assert_false(mb_is_free(&loaded.grid, 0, 1));
    free_scenario(&loaded);
}

static void maps_are_found_in_a_sibling_folder(void **state) {
    (void)state;
    shell("mkdir -p maps/dao scenarios/dao");
    write_text("maps/dao/m.map", "type octile\nheight 1\nwidth 3\nmap\n..W\n");
    write_text("scenarios/dao/m.scen", "version 1\n0 m.map 3 1 0 0 1 0 1\n");
    scenario loaded;
    assert_true(read_scenario("scenarios/dao/m.scen", &(maze_hints){0}, &loaded));
    assert_contains(loaded.map_path, "/maps/dao/m.map");
    assert_true(loaded.has_water);
    free_scenario(&loaded);
}

static void bad_scenarios_are_refused(void **state) {
    (void)state;
    write_text("m", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n");
    assert_contains(scenario_failure("0 m 3 2 0 0 1 1 2\n"), "line 1");
    assert_contains(scenario_failure("version 1\n"), "without a query");
    assert_contains(scenario_failure("version 3\n0 m 3 2 0 0 1 1 2\n"), "'version 3'");
    assert_contains(scenario_failure("version 1\nA1.3dmap\n1 2 3 4 5 6 7.5 1.1\n"), "3D scenario");
    assert_contains(scenario_failure("version 1\n0 m 3 2 0 0 1 1\n"), "line 2: a query needs nine");
    assert_contains(scenario_failure("version 1\n0 m 3 2 0 0 1 2 2\n"), "off the map");
    assert_contains(scenario_failure("version 1\n0 m 3 2 -1 0 1 1 2\n"), "line 2: x");
    assert_contains(scenario_failure("version 1\n0 m 2 3 0 0 1 1 2\n"), "m is 3 by 2");
    assert_contains(scenario_failure("version 1\n0 n 3 2 0 0 1 1 2\n"), "./n is missing");
    assert_contains(scenario_failure("version 1\n0 m 3 2 0 0 1 1 2\n0 n 3 2 0 0 1 1 2\n"),
                    "line 3: this query is on n");
}

int main(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {cmocka_unit_test(spellings_give_the_clean_maze),
                                       cmocka_unit_test(doubts_are_refused_with_their_place),
                                       cmocka_unit_test(written_mazes_read_back_the_same),
                                       cmocka_unit_test(respelt_mazes_read_back_the_same),
                                       cmocka_unit_test(sizes_past_the_limit_are_refused_at_once),
                                       cmocka_unit_test(scenarios_give_x_before_y),
                                       cmocka_unit_test(maps_are_found_in_a_sibling_folder),
                                       cmocka_unit_test(bad_scenarios_are_refused)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
