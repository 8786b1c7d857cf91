#include "report/sections/wording.h"

#include "execute/reproduce.h"
#include "system/memory.h"
#include "text/units.h"
#include "text/values.h"

#include <inttypes.h>
#include <math.h>

#include <string.h>

#define MUCH_SLOWER_COLD 2.0
#define LEAST_FACTOR 3.0

const char *time_phrase(const result_row *row) {
    if (is_much_pipe(row))
        return format_text("%s (%s of it the pipe)", human_time(row->time_ns),
                           human_time(fmin(row->pipe_ns, row->time_ns)));
    return row->cold_ns > MUCH_SLOWER_COLD * row->time_ns
               ? format_text("%s (%s at first)", human_time(row->time_ns), human_time(row->cold_ns))
               : human_time(row->time_ns);
}

static const char *bare_ratio(double ratio) {
    const char *whole = human_ratio(ratio);
    return format_text("%.*s", (int)strcspn(whole, "×"), whole);
}

const char *speed_up_phrase(speed_up estimate, double risk) {
    const interval range = ratio_interval(estimate.time, risk);
    if (isnan(range.value))
        return "–";
    if (!(range.high < 100 * range.value))
        return format_text("%s (unsure)", human_ratio(range.value));
    return format_text("%s (%s–%s)", human_ratio(range.value), bare_ratio(range.low),
                       bare_ratio(range.high));
}

const char *basis_phrase(const measurement *one) {
    const result_row *row = one->row;
    if (row->interval == INTERVAL_MAZES)
        return format_text("%" PRIu64 " mazes", row->mazes);
    if (!one->workload->row->holds_for_any_seed)
        return "this seed alone";
    return row->interval == INTERVAL_QUERIES    ? format_text("%" PRIu64 " queries", row->queries)
           : row->mazes > 1 || row->queries > 1 ? "fixed queries"
                                                : "one fixed maze";
}

/* "3.1% longer", or "12.0× as long" where a percentage would be hard to read. */
static const char *over_the_best(double ratio, const char *after_percent,
                                 const char *after_factor) {
    const double percent = 100 * (ratio - 1);
    if (ratio >= LEAST_FACTOR)
        return format_text("%s%s", human_ratio(ratio), after_factor);
    return format_text(percent < 9.95 ? "%.2g%%%s" : "%.0f%%%s", percent, after_percent);
}

const char *excess_phrase(double ratio) {
    if (!(ratio > 1))
        return ratio == 1 ? "0%" : "–";
    return format_text("%s%s", ratio < LEAST_FACTOR ? "+" : "", over_the_best(ratio, "", ""));
}

const char *paths_phrase(path_quality quality, ground_kind ground) {
    const bool has_costs = ground == GROUND_TERRAIN;
    if (quality.mean <= 1)
        return format_text("every path the %s", has_costs ? "cheapest" : "shortest");
    const char *mean = over_the_best(quality.mean, has_costs ? " costlier" : " longer",
                                     has_costs ? " as costly" : " as long");
    if (!quality.worst)
        return format_text("paths %s", mean);
    return format_text("paths %s, %s at worst", mean,
                       over_the_best(suboptimality(quality.worst), "", ""));
}

const char *worst_excess_phrase(path_quality quality) {
    return excess_phrase(quality.worst ? suboptimality(quality.worst) : NAN);
}

void add_spread_cells(text_table *table, const measurement *one) {
    if (one->row->query_row_count == 0) {
        ADD_CELLS(table, "–", "–", "–");
        return;
    }
    const time_spread spread = spread_of_times(one);
    ADD_CELLS(table, human_time(spread.median), human_time(spread.percentile_99),
              human_time(spread.slowest->time_ns));
}

/* With a space before them, or empty. */
static const char *recorded_options(const json_t *words) {
    return json_string_length(words) > 0 ? join_text(" ", json_string_value(words)) : "";
}

const char *repeat_command(const run_data *run, const measurement *one, const query_row *query) {
    const result_row *row = one->row;
    if (row->edits > 0 || unreachable_share(run) > 0)
        return NULL;
    const json_t *input =
        json_object_get(json_object_get(run->stored.record, "inputs"), row->workload);
    const char *map = json_string_value(json_object_get(input, "map"));
    const query_step asked = {.start = {(int32_t)query->start_row, (int32_t)query->start_col},
                              .goal = {(int32_t)query->goal_row, (int32_t)query->goal_col}};
    repetition again = {row->algorithm,
                        row->ground == GROUND_TERRAIN ? "- --costs" : "-",
                        recorded_options(json_object_get(
                            json_object_get(run->stored.record, "solvers"), row->algorithm)),
                        row_rule(row),
                        &asked,
                        1,
                        0};
    if (*row->family)
        return format_text("mazebench generate %s %" PRIu64 "%s --seed %" PRIu64 " | %s",
                           shell_word(row->family), row->rows,
                           row->cols == row->rows ? "" : format_text("x%" PRIu64, row->cols),
                           query->seed, solve_command_line(&again));
    again.maze_words = join_text(shell_word(map ? map : "MAP"),
                                 recorded_options(json_object_get(input, "options")));
    return solve_command_line(&again);
}
