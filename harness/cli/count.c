#include "cli/command.h"
#include "cli/counting.h"
#include "cli/maze_options.h"
#include "text/values.h"
#include "validate/kinds.h"

#include <stdio.h>

static const char *paths;

static struct poptOption options[] = {
    {"paths", 0, POPT_ARG_STRING, &paths, 0,
     "catalan (the default): S and E moves, never above the line from start to goal; monotone: S "
     "and E moves; shortest: all shortest paths",
     "KIND"},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, modulus_option, 0, NULL, NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, maze_end_options, 0, NULL, NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, maze_hint_options, 0, NULL, NULL},
    POPT_TABLEEND};

/* In an unmarked maze, paths of S and E moves run between the corners even if those are walls. */
static bool choose_ends(const char *path, mb_kind kind, maze *given) {
    if (!kind_of((problem){kind, FOUR_MOVES})->goes_south_east || given->is_marked ||
        given->has_rooms)
        return settle_ends(path, given);
    if (!given->has_start)
        given->start = (mb_cell){0, 0};
    if (!given->has_goal)
        given->goal = (mb_cell){given->grid.rows - 1, given->grid.cols - 1};
    return true;
}

static bool refuse_costs(void) {
    maze_hints hints;
    return given_maze_hints(&hints) &&
           (!hints.has_costs ||
            failure("paths are counted on walls and floor, not on costs; give "
                    "--wall 0 in place of --costs to count on a number grid's walls"));
}

/* Few mazes have a path of S and E moves alone, and a bare 0 would read as "no way through". */
static void explain_zero(mb_kind kind, const maze *given) {
    const mb_cell start = to_user_cell(given, given->start),
                  goal = to_user_cell(given, given->goal);
    fprintf(stderr,
            "mazebench: counted the paths from %d,%d to %d,%d that move only south and east%s; "
            "--paths shortest counts the shortest paths in any direction\n",
            start.row, start.col, goal.row, goal.col,
            kind == MB_COUNT_CATALAN ? " and never rise above the line between them" : "");
}

static exit_status run(const char *const *operands, size_t count) {
    (void)count;
    static const char *const names[] = {"catalan", "monotone", "shortest",
                                        NULL}; /* as in mb_kind */
    mb_count_options counting;
    unsigned choice = 0;
    maze given;
    if (!start_counting(&counting) || !parse_choice("--paths", paths, names, &choice) ||
        !refuse_costs() || !read_given_maze(operands[0], &given))
        return EXIT_TROUBLE;
    const mb_kind kind = MB_COUNT_CATALAN + choice;
    mpz_t ways;
    mpz_init(ways);
    const bool done =
        choose_ends(operands[0], kind, &given) &&
        counted(mb_count_paths(ways, &given.grid, kind, given.start, given.goal, &counting));
    if (done) {
        if (kind_of((problem){kind, FOUR_MOVES})->goes_south_east && mpz_sgn(ways) == 0)
            explain_zero(kind, &given);
        gmp_printf("%Zd\n", ways);
    }
    mpz_clear(ways);
    mb_grid_destroy(&given.grid);
    return done ? EXIT_DONE : EXIT_TROUBLE;
}

const command count_command = {.name = "count",
                               .operands = "MAZE",
                               .summary = "Count the paths through a maze exactly",
                               .least_operands = 1,
                               .most_operands = 1,
                               .options = options,
                               .run = run};
