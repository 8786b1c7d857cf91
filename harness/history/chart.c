/* Hands scripts/plots/history.gp its data. */
#include "history/forms.h"

#include "system/gnuplot.h"
#include "system/memory.h"
#include "system/plot_data.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>

/* In thresholds, so that a noisy case does not outrank a real step. NAN if it was not timed. */
static double movement_in(const comparison *pair, const char *name) {
    const compared_case *step = find_case(pair, name);
    return step ? fabs(log(step->ratio.value)) / step->threshold : NAN;
}

static double largest_movement(const history *past, const char *name) {
    double most = fmax(movement_in(&past->overall, name), 0);
    for (const commit *each = past->commits; each < past->end; each++)
        most = fmax(most, movement_in(&each->step, name));
    return most;
}

/* Returns whether the case has any point to draw. An empty line of data breaks its line in the
 * chart, and two end it. */
static bool add_line(json_t *data, const history *past, const char *name) {
    bool is_timed = false;
    for (const commit *at = past->commits; at < past->end; at++) {
        const double time = relative_time(past, at, name);
        const compared_case *step = find_case(&at->step, name);
        const char *gap = step && step->verdict == CASE_UNDECIDED ? "\n" : "";
        if (isnan(time))
            continue;
        add_lines(data, "times", format_text("%s%td %g\n", gap, at - past->commits + 1, time));
        is_timed = true;
    }
    if (is_timed) {
        add_item(data, "names", plot_text(name));
        add_lines(data, "times", "\n\n");
    }
    return is_timed;
}

/* The cases that moved most come first, since only the first few get a colour. */
bool draw_history(const char *path, const history *past) {
    const comparison *names = &past->names;
    OWNED double *movements = allocate(names->count, sizeof *movements);
    OWNED size_t *order = allocate(names->count, sizeof *order);
    for (size_t i = 0; i < names->count; i++)
        movements[i] = largest_movement(past, names->cases[i].name);
    gsl_sort_largest_index(order, names->count, movements, 1, names->count);

    json_t *data = json_object();
    json_int_t line_count = 0;
    add_lines(data, "times", "");
    for (size_t i = 0; i < names->count; i++)
        line_count += add_line(data, past, names->cases[order[i]].name);
    set_variable(data, "case_count", json_integer(line_count));
    set_variable(data, "conclusion", plot_text(history_conclusion(past)));
    for (const commit *each = past->commits; each < past->end; each++) {
        add_item(data, "commits", plot_text(format_text(SHORT_ID, each->id)));
        add_item(data, "events", plot_text(event_texts[each->event]));
    }
    return run_gnuplot("history.gp", plot_code(data), path);
}
