/* Each search's slowest query and worst path, with the commands that repeat them. */
#include "report/sections/sections.h"

#include "execute/reproduce.h"
#include "report/sections/wording.h"
#include "text/units.h"
#include "text/values.h"

#include <inttypes.h>

/* With a space before them, or empty. */
static const char *recorded_options(const json_t *words) {
    return json_string_length(words) > 0 ? join_text(" ", json_string_value(words)) : "";
}

static const char *repeat_command(const json_t *record, const result_row *row,
                                  const query_row *query) {
    const query_step asked = {.start = {(int32_t)query->start_row, (int32_t)query->start_col},
                              .goal = {(int32_t)query->goal_row, (int32_t)query->goal_col}};
    const json_t *solver = json_object_get(json_object_get(record, "solvers"), row->algorithm);
    repetition again = {.name = row->algorithm,
                        .maze_words = row->ground == GROUND_TERRAIN ? "- --costs" : "-",
                        .solver_option = recorded_options(solver),
                        .rule = row_rule(row),
                        .asked = asked};
    if (*row->family)
        return format_text("mazebench generate %s %" PRIu64 "%s --seed %" PRIu64 " | %s",
                           shell_word(row->family), row->rows,
                           row->cols == row->rows ? "" : format_text("x%" PRIu64, row->cols),
                           query->seed, solve_command_line(&again));
    const json_t *input = json_object_get(json_object_get(record, "inputs"), row->workload);
    const char *map = json_string_value(json_object_get(input, "map"));
    again.maze_words = join_text(shell_word(map ? map : "MAP"),
                                 recorded_options(json_object_get(input, "options")));
    return solve_command_line(&again);
}

static void add_example(page *out, const run_data *run, worst_query worst, const char *what) {
    const result_row *row = worst.in->row;
    add_text(out, NOTE, "%s on %s: %s.", row->algorithm, worst.in->workload->title, what);
    if (row->edits > 0 || unreachable_share(run) > 0)
        add_text(out, NOTE,
                 "The sweep changed its map, so only the same sweep repeats it; in queries.csv it "
                 "is number %" PRIu64 ".",
                 worst.query->query);
    else
        add_words(out, COMMAND, repeat_command(run->stored.record, row, worst.query));
}

void add_worst_queries(page *out, const run_data *run) {
    add_text(out, FOLD, "Each search's worst queries, and the commands that repeat them");
    for (size_t k = 0; k < run->algorithms.count; k++) {
        const series *search = &run->algorithms.of[k];
        worst_query slowest = {0};
        for (size_t i = 0; i < run->measurement_count && search->is_search; i++)
            if (run->measurements[i].algorithm == search)
                find_worst(&slowest, &run->measurements[i], query_time);
        if (slowest.query)
            add_example(out, run, slowest,
                        join_text("its slowest query, ", human_time(slowest.value)));
        const worst_query longest = overall_quality(run, search, false).worst;
        if (longest.value > 1)
            add_example(out, run, longest,
                        join_text("its worst path, ", excess_phrase(longest.value)));
    }
    close_fold(out);
}
