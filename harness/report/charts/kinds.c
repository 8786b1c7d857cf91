#include "report/charts/kinds.h"

#include "report/charts/overview.h"
#include "report/findings/counts.h"
#include "report/findings/ranking.h"

#include <math.h>
#include <string.h>

enum { MOST_CURVES = 6 }; /* that one can follow in a small panel */

/* Which curves a chart shows */

static bool shows_search(const curve *line) {
    return line->algorithm->is_search;
}

/* Where the searches are too many, the textbook forms get a chart of their own. */
static bool sets_textbook_apart(const run_data *run) {
    size_t searches = 0, textbook_forms = 0;
    for (size_t i = 0; i < run->algorithms.count; i++) {
        const series *each = &run->algorithms.of[i];
        searches += each->is_shown && each->is_search;
        textbook_forms += each->is_shown && each->is_search && each->is_textbook;
    }
    return searches > MOST_CURVES && textbook_forms > 0;
}

static bool shows_tuned(const curve *line) {
    return shows_search(line) &&
           !(sets_textbook_apart(line->run) &&
             (line->algorithm->is_textbook || is_twin_on(line->group, line->algorithm)));
}

static bool shows_textbook(const curve *line) {
    return shows_search(line) && sets_textbook_apart(line->run) &&
           (line->algorithm->is_textbook || line->algorithm->is_users);
}

static bool shows_field(const curve *line) {
    return line->algorithm->kind == MB_FIELD;
}

static bool has_reference(const curve *line) {
    return line->algorithm->reference && (!line->algorithm->is_counter || line->run->baseline);
}

static bool has_baseline(const curve *line) {
    return line->run->baseline && has_reference(line);
}

static bool has_varied_ends(const curve *line) {
    const result_row *row = line->group->end[-1].row;
    return shows_tuned(line) &&
           (row->source == SOURCE_SCENARIO || (row->mazes > 0 && row->queries > row->mazes));
}

/* Whether any row of the group passes the test: one of this algorithm, or for NULL of any search.
 */
static bool has_row(const workload_group *group, const series *algorithm,
                    bool (*test)(const result_row *row)) {
    for (const workload_data *workload = group->first; workload < group->end; workload++)
        for (const measurement *each = workload->first; each < workload->end; each++)
            if ((algorithm ? each->algorithm == algorithm : each->algorithm->is_search) &&
                test(each->row))
                return true;
    return false;
}

static bool takes_longer_paths(const curve *line) {
    return shows_search(line) && has_row(line->group, line->algorithm, took_longer_paths);
}

static bool leads(const curve *line, ranking_class class) {
    const measurement *leader = group_leader(line->group, class);
    return leader && leader->algorithm == line->algorithm;
}

/* Where some search takes longer paths: those that do, and the fastest optimal one. */
static bool bears_on_path_quality(const curve *line) {
    return takes_longer_paths(line) ||
           (leads(line, OPTIMAL_SEARCHES) && has_row(line->group, NULL, took_longer_paths));
}

static bool preprocesses(const result_row *row) {
    return row_traits(row) & MB_PREPROCESSES;
}

/* Where some search preprocesses: those that do, and the optimal online ones. */
static bool bears_on_preprocessing(const curve *line) {
    return shows_search(line) && line->algorithm->traits & (MB_OPTIMAL | MB_PREPROCESSES) &&
           has_row(line->group, NULL, preprocesses);
}

static bool has_failed(const result_row *row) {
    return row->status != RAN_OK;
}

static bool shows_counter(const curve *line) {
    return line->algorithm->is_counter && (!is_idle(line->run, line->group, line->algorithm) ||
                                           has_row(line->group, line->algorithm, has_failed));
}

/* Counters of a kind agree, so the one that leads at the largest size stands for them all. */
static bool speaks_for_its_kind(const curve *line) {
    return line->algorithm->is_counter &&
           !has_little_to_count(line->group, line->algorithm->kind) &&
           leads(line, (ranking_class){.kind = line->algorithm->kind});
}

static bool gives_catalan_numbers(const curve *line) {
    const result_row *smallest = line->group->first->row;
    return line->algorithm->kind == MB_COUNT_CATALAN && smallest->rows == smallest->cols &&
           strcmp(smallest->family, "open") == 0;
}

/* What a chart measures */

static interval exactly(double value) {
    return (interval){value, value, value};
}

static interval time_per_query(const measurement *one) {
    return row_time(one->row);
}

static interval time_per_cell(const measurement *one) {
    const interval time = row_time(one->row);
    const double cells = one->workload->cells;
    return (interval){time.value / cells, time.low / cells, time.high / cells};
}

static interval cells_expanded(const measurement *one) {
    return exactly(one->row->expanded / (double)one->row->queries);
}

static interval peak_memory(const measurement *one) {
    return exactly(one->row->peak_bytes);
}

static interval kept_memory(const measurement *one) {
    return exactly(kept_bytes(one));
}

static interval preparation_time(const measurement *one) {
    return exactly(one->row->prepare_ns);
}

static interval count_digits(const measurement *one) {
    return exactly(floor(count_magnitude(one->row)) + 1);
}

/* The bar reaches up to the worst query. */
static interval cost_over_best(const measurement *one) {
    const path_quality quality = quality_of(one);
    return (interval){quality.mean, quality.mean, quality.worst.value};
}

static interval speed_up(const measurement *one) {
    return ratio_interval(speed_up_over(one, find_timed(one->workload, one->algorithm->reference)),
                          USUAL_RISK);
}

const chart_kind chart_kinds[] = {
    {"overview", overview_groups, is_in_overview, .figures.y = time_per_query, .place = AT_THE_TOP},
    {"parameter", groups_by_parameter, shows_search,
     .figures = {time_per_query, .beside = cells_expanded}, .layout = LAYOUT_PARAMETER},
    {"time", groups_by_size, shows_tuned, .figures.y = time_per_query},
    {"time-textbook", groups_by_size, shows_textbook, .figures.y = time_per_query},
    {"ends", groups_by_ends, shows_tuned, .figures.y = time_per_query},
    {"speed-up", groups_by_size, has_reference, .figures = {speed_up, .is_speed_up = true}},
    {"speed-up-by-length", groups_by_size, has_baseline,
     .figures = {.is_by_length = true, .is_speed_up = true}},
    {"path-length", groups_by_size, has_varied_ends, .figures.is_by_length = true},
    {"path-quality", groups_at_largest, bears_on_path_quality,
     .figures = {cost_over_best, .x = time_per_query}, .layout = LAYOUT_POINTS},
    {"preparation", groups_at_largest, bears_on_preprocessing,
     .figures = {time_per_query, .x = preparation_time, .rings_unbeaten = true},
     .layout = LAYOUT_POINTS},
    {"index-size", groups_at_largest, bears_on_preprocessing,
     .figures = {time_per_query, .x = kept_memory, .rings_unbeaten = true},
     .layout = LAYOUT_POINTS},
    {"field-time", groups_by_size, shows_field, .figures.y = time_per_query},
    {"counter-time", groups_by_size, shows_counter, .figures.y = time_per_query},
    {"expanded", groups_by_size, shows_search, .figures.y = cells_expanded, .place = FOLDED_AWAY},
    {"time-per-cell", groups_by_size, shows_tuned, .figures.y = time_per_cell,
     .place = FOLDED_AWAY},
    {"time-distribution", groups_at_largest, shows_tuned, .figures.share_up_to = query_time,
     .layout = LAYOUT_STEPS, .place = FOLDED_AWAY},
    {"suboptimality", groups_at_largest, takes_longer_paths, .figures.share_up_to = suboptimality,
     .layout = LAYOUT_STEPS, .place = FOLDED_AWAY},
    {"memory", groups_by_size, shows_search, .figures.y = peak_memory, .place = FOLDED_AWAY},
    {"counter-growth", groups_by_size, speaks_for_its_kind, .figures.y = count_digits,
     .place = FOLDED_AWAY},
    {"counter-memory", groups_by_size, shows_counter, .figures.y = peak_memory,
     .place = FOLDED_AWAY},
    {"catalan-methods", groups_by_size, gives_catalan_numbers, .figures.y = time_per_query,
     .place = FOLDED_AWAY},
    {0}};
