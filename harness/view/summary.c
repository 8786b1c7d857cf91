#include "view/summary.h"

#include "system/memory.h"
#include "text/table.h"
#include "text/units.h"
#include "view/drawing.h"

#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

enum { MOST_MOVES_ON_A_TERMINAL = 1000 };

static const char *describe_reading(const maze *given) {
    static const char *const origins[] = {[END_MARKED] = "its markers",
                                          [END_NAMED] = "its text, as row and column",
                                          [END_GIVEN] = "the options",
                                          [END_CORNER] = "the corners",
                                          [END_OPENING] = "the border's openings"};
    if (given->start_origin == given->goal_origin)
        return format_text("%s; ends from %s", given->reading, origins[given->start_origin]);
    return format_text("%s; start from %s, goal from %s", given->reading,
                       origins[given->start_origin], origins[given->goal_origin]);
}

static bool ignores_costs(const maze *given, const solution *found) {
    return given->grid.costs && !(found->by->algorithm->traits & MB_COSTS);
}

static void print_maze(FILE *stream, const maze *given, const char *remark) {
    const mb_cell size = user_size(given);
    fprintf(stream, "read as    %s\nmaze       %dx%d%s", describe_reading(given), size.row,
            size.col, given->has_rooms ? " rooms" : "");
    if (given->grid.costs) {
        const cost_range costs = cost_range_of(&given->grid);
        fprintf(stream, ", costs %d to %d", costs.least, costs.most);
    }
    fprintf(stream, "%s\n", remark);
}

static void print_ends(FILE *stream, const maze *given) {
    const mb_cell start = to_user_cell(given, given->start),
                  goal = to_user_cell(given, given->goal);
    fprintf(stream, "start      %d,%d\ngoal       %d,%d\n", start.row, start.col, goal.row,
            goal.col);
}

static void print_answer(FILE *stream, const solution *found, movement_rule rule) {
    mb_answer shown = found->answer;
    const bool is_cut = shown.length > MOST_MOVES_ON_A_TERMINAL && isatty(fileno(stream));
    shown.length = is_cut ? MOST_MOVES_ON_A_TERMINAL : shown.length;
    if (has_path(found))
        fprintf(stream, "cost       %.*f\n", cost_decimals(found, 6), shown.cost);
    fprintf(stream, "%-11s%s", found->kind->label,
            found->kind->gives_paths && !has_path(found) ? "none" : "");
    found->kind->print(stream, &shown, rule);
    if (is_cut)
        fprintf(stream, "... (--show path prints all %zu moves)", found->answer.length);
}

static void print_solution(FILE *stream, const maze *given, movement_rule rule,
                           const solution *found) {
    const bool fits = fits_terminal(stream, &given->grid);
    if (fits) {
        draw_scene(stream, &found->drawn);
        putc('\n', stream);
    }
    print_maze(stream, given, fits ? "" : " (too large to draw here; use --picture FILE.png)");
    fprintf(stream, "algorithm  %s, %s%s\n", found->by->algorithm->name, rule_name(rule),
            ignores_costs(given, found) ? "; it sees the walls alone, and pays the true cost" : "");
    print_ends(stream, given);
    fprintf(stream, "expanded   %" PRIu64 "%s\n", found->summary.expanded,
            given->has_rooms ? " (rooms and the gaps between them)" : "");
    print_answer(stream, found, rule);
    putc('\n', stream);
}

static void add_remarks(text_table *table, const maze *given, const solution *found, double least) {
    const char *remarks = NULL;
    const double ratio = has_path(found) ? found->answer.cost / least : 1;
    if (ratio >= 1.1)
        append_text(&remarks, "; %s the best cost", human_ratio(ratio));
    else if (ratio > 1 + 1e-12) /* three digits of the ratio could hide the difference */
        append_text(&remarks, "; %.2g%% over the best cost", 100 * (ratio - 1));
    if (ignores_costs(given, found))
        append_text(&remarks, "; sees the walls alone");
    if (found->by->algorithm->traits & MB_PREPROCESSES)
        append_text(&remarks, "; after %s of preprocessing", human_time(found->prepare_ns));
    if (found->has_pipe)
        append_text(&remarks, "; with the pipe's time");
    ADD_CELLS(table, remarks ? remarks + 2 : "");
}

static void print_solutions(FILE *stream, const solved_maze *solved) {
    const solution *const first = solved->solutions, *const end = first + solved->count;
    double least = INFINITY;
    int decimals = 0;
    for (const solution *found = first; found < end; found++)
        if (has_path(found)) {
            least = fmin(least, found->answer.cost);
            decimals |= cost_decimals(found, 3);
        }
    print_maze(stream, &solved->given, "");
    print_ends(stream, &solved->given);
    fprintf(stream, "moves      %s\n\n", rule_options(solved->asked.rule) + strlen("--moves "));
    text_table table = NEW_TABLE("b algorithm", "r cost", "r cells", "r time", "l ");
    for (const solution *found = first; found < end; found++) {
        const char *name = found->by->algorithm->name;
        if (!found->is_sound) {
            ADD_CELLS(&table, name, "failed", "", "", "");
            continue;
        }
        ADD_CELLS(&table, name,
                  has_path(found) ? format_text("%.*f", decimals, found->answer.cost) : "no path",
                  format_text("%" PRIu64, found->summary.expanded), human_time(found->time_ns));
        add_remarks(&table, &solved->given, found, least);
    }
    print_text_table(stream, &table, AS_PLAIN_TEXT);
    fputs("\nTimes are for this one query. 'mazebench sweep' times many different ones.\n", stream);
}

void print_summary(FILE *stream, const solved_maze *solved) {
    if (solved->count > 1)
        print_solutions(stream, solved);
    else
        print_solution(stream, &solved->given, solved->asked.rule, solved->solutions);
}

static json_t *json_cost(const solution *found) {
    if (!has_path(found))
        return json_null();
    return cost_decimals(found, 1) ? json_real(found->answer.cost)
                                   : json_integer((json_int_t)found->answer.cost);
}

/* The path or the count comes last and straight from the answer, as it can be gigabytes long. */
static void print_json_object(FILE *stream, const maze *given, movement_rule rule,
                              const solution *found) {
    const char *reason = found->is_sound ? why_no_path(given, found) : "the algorithm failed";
    const mb_cell size = user_size(given), start = to_user_cell(given, given->start);
    const mb_cell goal = to_user_cell(given, given->goal);
    json_auto_t *facts = must_have(
        json_pack("{ss ss so ss* so* si si s[ii] s[ii] sI so* so ss*}", "algorithm",
                  found->by->algorithm->name, "read_as", describe_reading(given), "moves",
                  is_any_angle(rule) ? json_string("any") : json_integer(rule.moves), "corners",
                  rule.corners ? corner_names[rule.corners] : NULL, "diagonal",
                  rule.diagonal.denominator ? json_real(diagonal_length(rule.diagonal)) : NULL,
                  "rows", size.row, "cols", size.col, "start", start.row, start.col, "goal",
                  goal.row, goal.col, "expanded", (json_int_t)found->summary.expanded, "time_ns",
                  found->time_ns > 0 ? json_real(found->time_ns) : NULL, "cost", json_cost(found),
                  "reason", reason));
    putc('{', stream);
    json_dumpf(facts, stream, JSON_EMBED | JSON_REAL_PRECISION(16));
    if (reason) {
        fputs(", \"path\": null}", stream);
        return;
    }
    fprintf(stream, ", %s\"%s\": \"", found->kind->gives_paths ? "" : "\"path\": null, ",
            found->kind->label);
    found->kind->print(stream, &found->answer, rule);
    fputs("\"}", stream);
}

void print_json_summary(FILE *stream, const solved_maze *solved) {
    const bool is_array = solved->count > 1;
    for (size_t i = 0; i < solved->count; i++) {
        fputs(!is_array ? "" : i ? ",\n " : "[", stream);
        print_json_object(stream, &solved->given, solved->asked.rule, &solved->solutions[i]);
    }
    fputs(is_array ? "]\n" : "\n", stream);
}
