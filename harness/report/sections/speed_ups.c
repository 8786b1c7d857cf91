/* Speed-ups over the textbook forms, and over the algorithm that --baseline names. */
#include "report/sections/sections.h"

#include "report/findings/by_length.h"
#include "report/sections/wording.h"
#include "system/memory.h"
#include "text/units.h"

#include <math.h>
#include <string.h>

enum { MOST_LENGTH_RANGES = 4 };

static const char *extreme_phrase(speed_up estimate, const workload_data *where) {
    return format_text("%s on %s", human_ratio(estimate.time.value), where->title);
}

/* Algorithms differ in what they count as a cell expanded, so a speed-up is split only between the
 * two forms of one. */
static void add_textbook_table(page *out, const run_data *run) {
    text_table table = NEW_TABLE("b Algorithm", "l Speed-up", "r Fewer cells", "r Faster cells",
                                 "l Least", "l Most");
    size_t rows = 0;
    for (size_t i = 0; i < run->algorithms.count; i++)
        rows += run->algorithms.of[i].is_shown && run->algorithms.of[i].textbook;
    for (size_t i = 0; i < run->algorithms.count; i++) {
        const series *tuned = &run->algorithms.of[i];
        const pooled_speed_up pool = pool_speed_ups(run, tuned, tuned->textbook, false);
        if (pool.count == 0 || tuned->was_wrong)
            continue;
        const bool is_own = strcmp(tuned->textbook->name, join_text(tuned->name, "-textbook")) == 0;
        const double fewer_cells =
            is_own && !(tuned->traits & MB_PREPROCESSES) ? pool.mean.fewer_cells : NAN;
        ADD_CELLS(
            &table,
            is_own ? tuned->name : format_text("%s over %s", tuned->name, tuned->textbook->name),
            speed_up_phrase(pool.mean, shared_risk(rows)), human_ratio(fewer_cells),
            human_ratio(pool.mean.time.value / fewer_cells),
            extreme_phrase(pool.least, pool.least_on), extreme_phrase(pool.most, pool.most_on));
    }
    add_text(out, SUBHEADING, "What tuning gains over the textbook form");
    add_table(out, &table, "textbook-speed-up",
              "The geometric mean of the speed-ups over the textbook form, and its factors from "
              "expanding fewer cells and from less time a cell. The intervals hold together with "
              "95% confidence.");
}

static void add_baseline_table(page *out, const run_data *run) {
    text_table table =
        NEW_TABLE("b Algorithm", run->has_extras ? "l Corner to corner" : "l Speed-up");
    if (run->has_extras)
        add_column(&table, 'l', "Random ends");
    add_column(&table, 'r', "Path cost");
    size_t comparisons = 0;
    for (size_t i = 0; i < run->algorithms.count; i++)
        if (run->algorithms.of[i].is_shown && run->algorithms.of[i].reference)
            comparisons += run->has_extras ? 2 : 1;
    const double risk = shared_risk(comparisons);
    const size_t workloads = pool_speed_ups(run, run->baseline, run->baseline, false).count;
    for (size_t i = 0; i < run->algorithms.count; i++) {
        const series *each = &run->algorithms.of[i];
        const pooled_speed_up pool = pool_speed_ups(run, each, run->baseline, false);
        if (pool.count == 0 || !each->reference || each->was_wrong)
            continue;
        ADD_CELLS(&table,
                  pool.count < workloads ? format_text("%s (on %zu)", each->name, pool.count)
                                         : each->name,
                  speed_up_phrase(pool.mean, risk));
        if (run->has_extras)
            ADD_CELLS(&table,
                      speed_up_phrase(pool_speed_ups(run, each, run->baseline, true).mean, risk));
        ADD_CELLS(&table, excess_phrase(overall_quality(run, each).mean));
    }
    const char *caption =
        format_text("Speed-up over %s: the geometric mean over %zu workload%s, and the cost of the "
                    "paths over the best. The intervals hold together with 95%% confidence.",
                    run->baseline->name, workloads, plural_s(workloads));
    add_table(out, &table, "speed-up", caption);
}

static length_bin sum_bins(const length_bins *bins, int first, int end) {
    length_bin sum = {0};
    for (int i = first; i < end && i < LENGTH_BINS; i++) {
        sum.queries += bins->of[i].queries;
        sum.log_speed_up += bins->of[i].log_speed_up;
    }
    return sum;
}

static length_bins bins_of(const run_data *run, const series *algorithm) {
    length_bins bins = {.bins_per_octave = 1};
    for (size_t i = 0; i < run->workload_count; i++) {
        const measurement *one = find_timed(&run->workloads[i], algorithm);
        const measurement *baseline = find_timed(&run->workloads[i], run->baseline);
        if (one && baseline)
            add_to_bins(&bins, one, baseline);
    }
    return bins;
}

/* The ranges end at the longest paths, so it is the few shortest that share a wider one. */
static void add_length_table(page *out, const run_data *run) {
    const length_bins all = bins_of(run, run->baseline);
    int first = 0, end = LENGTH_BINS;
    while (first < end && all.of[first].queries == 0)
        first++;
    while (end > first && all.of[end - 1].queries == 0)
        end--;
    const int span = end - first, count = span < MOST_LENGTH_RANGES ? span : MOST_LENGTH_RANGES;
    int edges[MOST_LENGTH_RANGES + 1] = {first};
    for (int i = 1; i <= count; i++)
        edges[i] = end - (count - i) * (span / count);
    text_table table = NEW_TABLE("b Path cost");
    for (int i = 0; i < count; i++)
        add_column(&table, 'r', format_text("%.0f–%.0f", exp2(edges[i]), exp2(edges[i + 1])));
    for (size_t k = 0; k < run->algorithms.count; k++) {
        const series *each = &run->algorithms.of[k];
        const length_bins bins = bins_of(run, each);
        if (!each->reference || each->was_wrong || sum_bins(&bins, first, end).queries == 0)
            continue;
        ADD_CELLS(&table, each->name);
        for (int i = 0; i < count; i++) {
            const length_bin sum = sum_bins(&bins, edges[i], edges[i + 1]);
            ADD_CELLS(&table, human_ratio(exp(sum.log_speed_up / sum.queries)));
        }
    }
    if (text_table_rows(&table) > 0) {
        ADD_CELLS(&table, "queries");
        for (int i = 0; i < count; i++)
            ADD_CELLS(&table, format_text("%.0f", sum_bins(&all, edges[i], edges[i + 1]).queries));
    }
    const char *caption =
        format_text("Speed-up over %s, by the cost of the best path.", run->baseline->name);
    add_table(out, &table, "speed-up-by-length", caption);
}

void add_speed_ups(page *out, const run_data *run) {
    if (run->baseline) {
        add_text(out, SUBHEADING, "Speed-up over %s", run->baseline->name);
        add_baseline_table(out, run);
        add_length_table(out, run);
    }
    add_textbook_table(out, run);
}
