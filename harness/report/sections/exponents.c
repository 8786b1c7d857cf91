/* The tables of how time grows with size. */
#include "report/sections/sections.h"

#include "report/findings/counts.h"
#include "statistics/growth.h"
#include "system/memory.h"

#include <math.h>

/* Where the paths die out near the start, a count ends there, and its exponent says nothing. */
static power_law fit_of(const workload_group *family, const series *algorithm) {
    OWNED growth_point *points = NULL;
    size_t count = 0;
    for (const workload_data *each = family->first; each < family->end; each++) {
        const measurement *one = find_timed(each, algorithm);
        if (one)
            APPEND(points, count,
                   (growth_point){each->side, one->row->time_ns,
                                  one->row->interval == INTERVAL_CLOCK
                                      ? NAN
                                      : log_margin(row_time(one->row))});
    }
    return fit_power_law(points, paths_die_out(family, algorithm->kind) ? 0 : count);
}

static void add_family(text_table *table, const workload_group *family,
                       const series *const *columns) {
    const size_t count = table->column_count - 1;
    OWNED power_law *fits = allocate(count, sizeof *fits);
    bool has_any = false;
    for (size_t i = 0; i < count; i++) {
        fits[i] = fit_of(family, columns[i]);
        has_any |= !isnan(fits[i].exponent);
    }
    if (!has_any)
        return;
    ADD_CELLS(table, family->title);
    for (size_t i = 0; i < count; i++)
        if (isnan(fits[i].exponent))
            ADD_CELLS(table, "–");
        else if (isnan(fits[i].margin))
            ADD_CELLS(table, format_text("%.2f ± ?", fits[i].exponent));
        else
            ADD_CELLS(table, format_text("%.2f ± %.2f", fits[i].exponent, fits[i].margin));
}

static void add_exponent_table(page *out, const run_data *run, bool of_searches) {
    OWNED const series **columns = allocate(run->algorithms.count, sizeof *columns);
    size_t count = 0;
    for (size_t i = 0; i < run->algorithms.count; i++) {
        const series *each = &run->algorithms.of[i];
        size_t group = 0;
        while (group < run->group_count && isnan(fit_of(&run->groups[group], each).exponent))
            group++;
        if (each->is_search == of_searches && group < run->group_count)
            columns[count++] = each;
    }
    text_table table = NEW_TABLE("b Family");
    for (size_t i = 0; i < count; i++)
        add_column(&table, 'r', columns[i]->name);
    for (size_t i = 0; i < run->group_count; i++)
        add_family(&table, &run->groups[i], columns);
    add_text(out, SUBHEADING, of_searches ? "Searches" : "Counters");
    add_table(out, &table, of_searches ? "exponents" : "counter-exponents",
              "The power of the side that time grows with, and its 95% interval. At 2, time grows "
              "with the maze's area; at 1, with its side.");
}

void add_exponents(page *out, const run_data *run) {
    add_text(out, HEADING, "Growth of time with size");
    add_exponent_table(out, run, true);
    add_exponent_table(out, run, false);
}
