#include "report/sections/wording.h"

#include "system/memory.h"
#include "text/units.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define MUCH_SLOWER_COLD 2.0
#define MOST_AS_PERCENT 3.0

const char *time_phrase(const result_row *row) {
    if (is_much_pipe(row))
        return format_text("%s (%s of it the pipe)", human_time(row->time_ns),
                           human_time(fmin(row->pipe_ns, row->time_ns)));
    return row->cold_ns > MUCH_SLOWER_COLD * row->time_ns
               ? format_text("%s (%s at first)", human_time(row->time_ns), human_time(row->cold_ns))
               : human_time(row->time_ns);
}

const char *time_or_status(const measurement *one) {
    if (!one)
        return "";
    return one->row->status == RAN_OK ? human_time(one->row->time_ns)
                                      : status_names[one->row->status];
}

static const char *bare_ratio(double ratio) {
    const char *whole = human_ratio(ratio);
    return format_text("%.*s", (int)strcspn(whole, "×"), whole);
}

const char *speed_up_phrase(time_ratio estimate, double risk) {
    const interval range = ratio_interval(estimate, risk);
    if (isnan(range.value))
        return "";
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

const char *excess_phrase(double ratio) {
    const double percent = 100 * (ratio - 1);
    if (!(ratio > 1))
        return ratio == 1 ? "0%" : "";
    if (ratio >= MOST_AS_PERCENT)
        return human_ratio(ratio);
    return format_text(percent < 9.95 ? "+%.2g%%" : "+%.0f%%", percent);
}

void drop_empty_row(text_table *table) {
    for (size_t i = 1; i < table->column_count; i++)
        if (*table->cells[table->cell_count - i])
            return;
    table->cell_count -= table->column_count;
}
