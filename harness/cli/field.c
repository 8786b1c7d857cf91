#include "view/field.h"
#include "cli/command.h"
#include "cli/maze_options.h"
#include "cli/rule_options.h"
#include "cli/solver_options.h"
#include "solve/solving.h"
#include "system/output.h"
#include "text/values.h"
#include "view/picture.h"
#include "workload/workload.h"

#include <string.h>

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

typedef struct {
    const solver *chosen;
    maze given;
    query_set asked; /* which owns the maze's grid */
    solve_request request;
    output *costs, *picture;
} job;

static bool choose_solver(job *task) {
    catalog all;
    if (!open_given_solvers(&all))
        return false;
    const char *name = algorithm_name;
    for (const solver *entry = all.entries; !name && entry < all.entries + all.count; entry++)
        name = entry->origin != ORIGIN_BUILT_IN && is_field(entry->algorithm)
                   ? entry->algorithm->name
                   : NULL;
    task->chosen = catalog_find(&all, name ? name : "field");
    return task->chosen &&
           (is_field(task->chosen->algorithm) ||
            failure("%s makes no field; leave out --algorithm", name)) &&
           settle_rule(given_rule(), 4, &task->chosen->algorithm, 1, &task->asked.rule);
}

static bool add_free_goal(job *task, mb_cell place) {
    const mb_cell size = user_size(&task->given);
    if (place.row >= size.row || place.col >= size.col)
        return failure("the goal %d,%d is off the maze, whose last cell is %d,%d; choose another",
                       place.row, place.col, size.row - 1, size.col - 1);
    const mb_cell goal = to_grid_cell(&task->given, place);
    add_goal(&task->asked, goal);
    return mb_is_free(&task->given.grid, goal.row, goal.col) ||
           failure("the goal %d,%d is a wall; choose another", place.row, place.col);
}

/* The operands after the maze are goals too, as in `--goal 1,1 5,5`. */
static bool read_problem(const char *const *operands, job *task) {
    maze_hints hints;
    if (!given_maze_hints(&hints))
        return false;
    hints.start_is_given = true;
    hints.goal_is_given = goal_texts != NULL;
    if (!read_maze(*operands, &hints, &task->given))
        return false;
    add_map(&task->asked, task->given.grid);
    if (!goal_texts && (!task->given.has_goal || operands[1]))
        return failure("%s", operands[1] ? "give one maze, and the goals after --goal"
                                         : "the maze marks no goal; give --goal ROW,COL");
    if (!goal_texts)
        add_goal(&task->asked, task->given.goal);
    const char *const *lists[] = {goal_texts, operands + 1};
    for (size_t i = 0; goal_texts && i < COUNT_OF(lists); i++)
        for (const char *const *text = lists[i]; *text; text++) {
            mb_cell place;
            if (!parse_cell("--goal", *text, &place) || !add_free_goal(task, place))
                return false;
        }
    add_query(&task->asked, *task->asked.goals, *task->asked.goals);
    return require_rule_fits(*operands, &task->given, task->asked.rule) &&
           require_fitness(task->chosen->algorithm, &task->asked);
}

static bool open_outputs(job *task) {
    if (show_text && strcmp(show_text, "arrows") != 0)
        return failure("--show must be arrows, not '%s'", show_text);
    const char *path = costs_path ? costs_path : show_text || picture_path ? NULL : "-";
    return (!picture_path || (check_field_picture_name(picture_path) &&
                              (task->picture = output_open(picture_path)))) &&
           (!path || (task->costs = output_open(path)));
}

static bool commit(output **file) {
    output *finished = *file;
    *file = NULL;
    return !finished || output_commit(finished);
}

static bool write_outputs(job *task, solution *found) {
    const solved_maze solved = {&task->given, task->asked.rule, found, 1};
    found->goals = task->asked.goals;
    found->goal_count = task->asked.goal_count;
    if (task->picture) {
        shade_by_cost(&task->given, picture_blocks(picture_path, &solved), found);
        if (!write_picture(task->picture->stream, picture_path, &solved))
            return false;
    }
    if (task->costs)
        print_field(task->costs->stream, &task->given, found->answer.field);
    if (show_text)
        draw_field_arrows(stdout, &solved);
    return commit(&task->costs) && commit(&task->picture);
}

static exit_status run(const char *const *operands, size_t count) {
    (void)count;
    job task = {.request = {&task.given, &task.asked, .timeout = 60}};
    exit_status status = EXIT_TROUBLE;
    solution found;
    if (parse_real("--timeout", timeout_text, 0.001, 1e6, &task.request.timeout) &&
        choose_solver(&task) && read_problem(operands, &task) && open_outputs(&task))
        status = find_solution(&task.request, task.chosen, &found);
    if (status == EXIT_DONE && !write_outputs(&task, &found))
        status = EXIT_TROUBLE;
    clear_query_set(&task.asked);
    output_discard(task.costs);
    output_discard(task.picture);
    return status;
}

const command field_command = {.name = "field",
                               .operands = "MAZE",
                               .summary = "Find every cell's cost to the nearest goal",
                               .least_operands = 1,
                               .most_operands = SIZE_MAX,
                               .options = options,
                               .run = run};
