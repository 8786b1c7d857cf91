#include "view/field.h"
#include "cli/command.h"
#include "cli/maze_options.h"
#include "cli/rule_options.h"
#include "cli/solver_options.h"
#include "solve/solving.h"
#include "text/values.h"
#include "view/picture.h"
#include "workload/workload.h"

static const char **goal_texts;
static const char *algorithm_name, *costs_path, *show_text, *picture_path, *timeout_text;

static struct poptOption options[] = {
    {"goal", 0, POPT_ARG_ARGV, &goal_texts, 0, "repeatable (default: the maze's own)", "ROW,COL"},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, rule_option_table, 0, NULL, NULL},
    {"out", 'o', POPT_ARG_STRING, &costs_path, 0, "write the costs here, not to standard output",
     "FILE.csv"},
    {"show", 0, POPT_ARG_STRING, &show_text, 0, "print each cell's next move", "arrows"},
    {"picture", 0, POPT_ARG_STRING, &picture_path, 0, "draw the costs, with a legend", "FILE.png"},
    {"algorithm", 0, POPT_ARG_STRING, &algorithm_name, 0,
     "one that makes fields (default: your own first, else field)", "NAME"},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, solver_options, 0, NULL, NULL},
    {"timeout", 0, POPT_ARG_STRING, &timeout_text, 0, "give up on your own solver (default 60)",
     "SECONDS"},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, maze_hint_options, 0, NULL, NULL},
    POPT_TABLEEND};

static bool add_goals(solved_maze *solved, const char *const *texts) {
    const maze *given = &solved->given;
    const mb_cell size = user_size(given);
    for (mb_cell place; *texts; texts++) {
        if (!parse_cell("--goal", *texts, &place))
            return false;
        if (place.row >= size.row || place.col >= size.col)
            return failure("the goal %s is off the maze, whose last cell is %d,%d; choose another",
                           *texts, size.row - 1, size.col - 1);
        const mb_cell goal = to_grid_cell(given, place);
        if (!mb_is_free(&given->grid, goal.row, goal.col))
            return failure("the goal %s is a wall; choose another", *texts);
        add_goal(&solved->asked, goal);
    }
    return true;
}

/* The operands after the maze are goals too, as in `--goal 1,1 5,5`. */
static bool read_problem(const char *const *operands, solved_maze *solved) {
    maze_hints hints;
    if (!goal_texts && operands[1])
        return failure("give one maze, and the goals after --goal");
    if (!given_maze_hints(&hints))
        return false;
    hints.start_is_given = true; /* so that a start marker is mere floor */
    hints.goal_is_given = goal_texts != NULL;
    if (!read_maze(*operands, &hints, &solved->given))
        return false;
    add_map(&solved->asked, solved->given.grid);
    if (goal_texts)
        return add_goals(solved, goal_texts) && add_goals(solved, operands + 1);
    add_goal(&solved->asked, solved->given.goal);
    return solved->given.has_goal || failure("the maze marks no goal; give --goal ROW,COL");
}

static bool set_up(const char *const *operands, solved_maze *solved) {
    query_set *asked = &solved->asked;
    catalog all;
    if (!open_given_solvers(&all))
        return false;
    const char *name = algorithm_name ? algorithm_name : own_solver(&all, is_field);
    const solver *chosen = catalog_find(&all, name ? name : "field");
    if (chosen && !is_field(chosen->algorithm))
        return failure("%s makes no field; leave out --algorithm", name);
    if (!chosen || !settle_rule(given_rule(), 4, &chosen->algorithm, 1, &asked->rule) ||
        !read_problem(operands, solved))
        return false;
    add_query(asked, *asked->goals, *asked->goals);
    APPEND_KEPT(solved->solutions, solved->count, empty_solution(solved, chosen));
    return require_rule_fits(*operands, &solved->given, asked->rule) &&
           require_fitness(chosen->algorithm, asked);
}

static bool write_outputs(const solved_maze *solved, output *costs, output *picture) {
    if (picture) {
        shade_by_cost(solved, picture_block(picture_path, solved));
        if (!write_picture(picture->stream, picture_path, solved))
            return false;
    }
    if (costs)
        print_field(costs->stream, solved);
    if (show_text)
        draw_field_arrows(stdout, solved);
    return (!costs || output_commit(costs)) && (!picture || output_commit(picture));
}

static exit_status run(const char *const *operands, size_t count) {
    (void)count;
    static solved_maze solved; /* its grid lasts until the program ends */
    solve_request request = {.timeout = 60};
    output *costs = NULL, *picture = NULL;
    if (!costs_path && !show_text && !picture_path)
        costs_path = "-";
    if (!parse_real("--timeout", timeout_text, 0.001, 1e6, &request.timeout) ||
        !parse_choice("--show", show_text, (const char *[]){"arrows", NULL}, &(unsigned){0}) ||
        !set_up(operands, &solved) ||
        (picture_path && !(picture = open_picture(picture_path, &solved))) ||
        (costs_path && !(costs = output_open(costs_path))))
        return EXIT_TROUBLE;
    const exit_status status = solve_maze(&solved, &request);
    return status == EXIT_DONE && !write_outputs(&solved, costs, picture) ? EXIT_TROUBLE : status;
}

const command field_command = {.name = "field",
                               .operands = "MAZE",
                               .summary = "Find every cell's cost to the nearest goal",
                               .least_operands = 1,
                               .most_operands = SIZE_MAX,
                               .options = options,
                               .run = run};
