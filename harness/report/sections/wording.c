#include "report/sections/wording.h"

#include "text/units.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

#define MUCH_SLOWER_COLD 2.0
#define LEAST_FACTOR 3.0

__attribute__((format(printf, 1, 2))) static phrase make_phrase(const char *format, ...) {
    phrase made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

phrase time_phrase(const result_row *row) {
    if (is_much_pipe(row))
        return make_phrase("%s (%s of it the pipe)", human_time(row->time_ns).text,
                           human_time(fmin(row->pipe_ns, row->time_ns)).text);
    return row->cold_ns > MUCH_SLOWER_COLD * row->time_ns
               ? make_phrase("%s (%s cold)", human_time(row->time_ns).text,
                             human_time(row->cold_ns).text)
               : make_phrase("%s", human_time(row->time_ns).text);
}

static figure bare_ratio(double ratio) {
    figure made = human_ratio(ratio);
    char *sign = strstr(made.text, "×");
    if (sign)
        *sign = '\0';
    return made;
}

phrase speed_up_phrase(speed_up estimate, double risk) {
    const ratio_interval range = speed_up_interval(estimate, risk);
    if (!(range.high < 100 * estimate.value))
        return make_phrase("%s (unsure)", human_ratio(estimate.value).text);
    return make_phrase("%s (%s–%s)", human_ratio(estimate.value).text, bare_ratio(range.low).text,
                       bare_ratio(range.high).text);
}

phrase basis_phrase(const run_data *run, const measurement *one) {
    const result_row *row = one->row;
    if (row->interval == INTERVAL_MAZES)
        return make_phrase("%" PRIu64 " mazes", row->mazes);
    if (!holds_for_any_seed(run, one->workload))
        return make_phrase("this seed alone");
    return row->interval == INTERVAL_QUERIES ? make_phrase("%" PRIu64 " queries", row->queries)
                                             : make_phrase("the clock alone");
}

/* "3.1% longer", or "12.0× as long" where a percentage would be hard to read. */
static phrase over_the_best(double ratio, const char *after_percent, const char *after_factor) {
    const double percent = 100 * (ratio - 1);
    if (ratio >= LEAST_FACTOR)
        return make_phrase("%s%s", human_ratio(ratio).text, after_factor);
    return make_phrase(percent < 9.95 ? "%.2g%%%s" : "%.0f%%%s", percent, after_percent);
}

phrase excess_phrase(double ratio) {
    if (!(ratio > 1))
        return make_phrase(ratio == 1 ? "0%%" : "–");
    return make_phrase("%s%s", ratio < LEAST_FACTOR ? "+" : "", over_the_best(ratio, "", "").text);
}

phrase paths_phrase(path_quality quality, ground_kind ground) {
    const bool has_costs = ground == GROUND_TERRAIN;
    if (quality.mean <= 1)
        return make_phrase("every path the %s", has_costs ? "cheapest" : "shortest");
    const phrase mean = over_the_best(quality.mean, has_costs ? " costlier" : " longer",
                                      has_costs ? " as costly" : " as long");
    if (!quality.worst)
        return make_phrase("paths %s", mean.text);
    return make_phrase("paths %s, %s at worst", mean.text,
                       over_the_best(suboptimality(quality.worst), "", "").text);
}

void add_split_cells(text_table *table, speed_up estimate) {
    add_cell(table, "%s", human_ratio(estimate.fewer_cells).text);
    add_cell(table, "%s", human_ratio(estimate.value / estimate.fewer_cells).text);
}

phrase worst_excess_phrase(path_quality quality) {
    return excess_phrase(quality.worst ? suboptimality(quality.worst) : NAN);
}

void add_spread_cells(text_table *table, time_spread spread) {
    add_cell(table, "%s", human_time(spread.median).text);
    add_cell(table, "%s to %s", human_time(spread.lower_quartile).text,
             human_time(spread.upper_quartile).text);
    add_cell(table, "%s", human_time(spread.percentile_99).text);
    add_cell(table, "%s", human_time(spread.slowest->time_ns).text);
}
