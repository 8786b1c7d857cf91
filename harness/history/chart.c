/* Hands scripts/plots/history.gp its data. */
#include "history/forms.h"

#include "system/gnuplot.h"
#include "system/memory.h"
#include "system/plot_data.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const char *name;
    double movement; /* in thresholds, so that a noisy case does not outrank a real step */
} case_line;

static double movement_of(const compared_case *step) {
    return step ? fabs(log(step->ratio.value)) / step->threshold : NAN;
}

static int by_movement(const void *left, const void *right) {
    const case_line *a = left, *b = right;
    return ORDER(b->movement, a->movement);
}

/* The cases that were timed, those that moved most first: only the first few get a colour. */
static size_t list_lines(const history *past, case_line *lines) {
    size_t count = 0;
    for (size_t i = 0; i < past->case_count; i++) {
        const char *name = past->case_names[i];
        double most = movement_of(find_case(&past->overall, name));
        bool is_timed = false;
        for (const commit *each = past->commits; each < past->commits + past->count; each++) {
            const double movement = movement_of(find_case(&each->step, name));
            is_timed |= !isnan(relative_time(past, each, name));
            most = fmax(most, movement);
        }
        if (is_timed)
            lines[count++] = (case_line){name, most};
    }
    qsort(lines, count, sizeof *lines, by_movement);
    return count;
}

static void add_line(json_t *data, const history *past, const char *name) {
    add_item(data, "names", plot_text(name));
    for (size_t at = 0; at < past->count; at++) {
        const double time = relative_time(past, &past->commits[at], name);
        const compared_case *step = find_case(&past->commits[at].step, name);
        const bool breaks_line = step && step->verdict == CASE_UNDECIDED;
        if (!isnan(time))
            add_lines(data, "times",
                      format_text("%s%zu %g\n", breaks_line ? "\n" : "", at + 1, time));
    }
    add_lines(data, "times", "\n\n");
}

bool draw_history(const char *path, const history *past) {
    OWNED case_line *lines = allocate(past->case_count, sizeof *lines);
    const size_t count = list_lines(past, lines);
    json_t *data = json_object();
    set_variable(data, "conclusion", plot_text(history_conclusion(past)));
    set_variable(data, "commit_count", json_integer((json_int_t)past->count));
    set_variable(data, "case_count", json_integer((json_int_t)count));
    for (const commit *each = past->commits; each < past->commits + past->count; each++) {
        add_item(data, "commits", plot_text(format_text(SHORT_ID, each->id)));
        add_item(data, "events",
                 plot_text(worst_event(each) == EVENT_NONE ? "" : event_texts[worst_event(each)]));
    }
    add_lines(data, "times", "");
    for (size_t i = 0; i < count; i++)
        add_line(data, past, lines[i].name);
    return run_gnuplot("history.gp", plot_code(data), path);
}
