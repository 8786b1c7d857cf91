/* What searches that preprocess gain on each query, and what they pay for it. */
#include "report/sections/sections.h"

#include "report/findings/ranking.h"
#include "report/sections/wording.h"
#include "system/memory.h"
#include "text/units.h"

#include <math.h>
#include <stdlib.h>

static bool is_ranked_apart(const measurement *one) {
    return is_timed(one) && one->algorithm->traits & MB_PREPROCESSES && !one->algorithm->was_wrong;
}

static void add_pay_off(text_table *table, const measurement *one, const measurement *online,
                        double risk) {
    const speed_up gain = speed_up_over(one, online);
    const double queries = (one->row->prepare_ns - online->row->prepare_ns) /
                           (online->row->time_ns - one->row->time_ns);
    ADD_CELLS(table, speed_up_phrase(gain, risk), online->algorithm->name);
    if (is_clearly_above_1(gain.time, risk))
        ADD_CELLS(table, human_count(queries < 1 ? 1 : ceil(queries)));
    else
        ADD_CELLS(table, ratio_interval(gain.time, risk).high < 1 ? "never" : "unsure");
}

static void add_entry(text_table *table, const measurement *one, double risk) {
    const measurement *online = fastest_in_class(one->workload, OPTIMAL_SEARCHES, NULL);
    ADD_CELLS(table, one->workload->title,
              format_text("%s%s%s", one->algorithm->name, is_inexact(one) ? " (inexact)" : "",
                          is_dominated(one) ? "" : " †"),
              time_phrase(one->row), human_time(one->row->prepare_ns),
              human_bytes(kept_bytes(one)));
    if (online)
        add_pay_off(table, one, online, risk);
    else
        ADD_CELLS(table, "–", "–", "–");
    ADD_CELLS(table, basis_phrase(one));
}

static int by_exactness_and_time(const void *left, const void *right) {
    const measurement *a = *(const measurement *const *)left;
    const measurement *b = *(const measurement *const *)right;
    if (a->workload != b->workload)
        return a->workload < b->workload ? -1 : 1;
    if (is_inexact(a) != is_inexact(b))
        return is_inexact(a) - is_inexact(b);
    return ORDER(a->row->time_ns, b->row->time_ns);
}

void add_preprocessing(page *out, const run_data *run) {
    OWNED const measurement **entries = allocate(run->measurement_count, sizeof *entries);
    size_t count = 0;
    for (size_t i = 0; i < run->group_count; i++) {
        const size_t before = count;
        for (const workload_data *workload = run->groups[i].end;
             count == before && workload-- > run->groups[i].first;)
            for (const measurement *each = workload->first; each < workload->end; each++)
                if (is_ranked_apart(each))
                    entries[count++] = each;
    }
    qsort(entries, count, sizeof *entries, by_exactness_and_time);
    text_table table = NEW_TABLE("l Workload", "b Search", "r Time", "r Preparing", "r Memory",
                                 "l Lead", "l Over", "r Queries to pay off", BASIS_COLUMN);
    for (size_t i = 0; i < count; i++)
        add_entry(&table, entries[i], shared_risk(count));
    add_text(out, SUBHEADING, "Searches that preprocess");
    add_table(
        out, &table, "preprocessing",
        "Searches that preprocess, fastest first, against the fastest optimal online search. "
        "Preparing has paid off after so many queries on one map. †: no search beats it on "
        "time, preparing and memory at once. The intervals hold together with 95% confidence.");
}
