/* history.csv */
#include "history/forms.h"

#include "csv/table.h"
#include "system/memory.h"

#include <math.h>

typedef struct {
    const char *commit, *name, *verdict, *against, *date, *subject, *note;
    interval ratio;
    double relative_time, time_ns, expanded;
} history_row;

#define ROW history_row
#define NAMED(heading, member, ...)                                                                \
    { .name = heading, .offset = offsetof(ROW, member), .type = __VA_ARGS__ }

static const csv_column columns[] = {FIELD(commit, COLUMN_NAME),
                                     NAMED("case", name, COLUMN_NAME),
                                     FIELD(verdict, COLUMN_NAME),
                                     NAMED("ratio", ratio.value, COLUMN_REAL, .decimals = 5),
                                     NAMED("ratio_low", ratio.low, COLUMN_REAL, .decimals = 5),
                                     NAMED("ratio_high", ratio.high, COLUMN_REAL, .decimals = 5),
                                     FIELD(relative_time, COLUMN_REAL, .decimals = 5),
                                     FIELD(time_ns, COLUMN_REAL, .decimals = 2),
                                     FIELD(expanded, COLUMN_REAL),
                                     FIELD(against, COLUMN_TEXT),
                                     FIELD(date, COLUMN_TEXT),
                                     FIELD(subject, COLUMN_TEXT),
                                     FIELD(note, COLUMN_TEXT)};
static const table_layout layout = LAYOUT("history.csv", columns);

/* More cells are `broken`, as between two runs. */
static const char *verdict_of(const compared_case *step) {
    const history_event event = event_of(step);
    return event == EVENT_STILL_BROKEN
               ? "failing"
               : verdict_names[event == EVENT_MORE_CELLS ? CASE_BROKEN : step->verdict];
}

static void print_row(FILE *stream, const history *past, const commit *at, const char *name) {
    history_row row = {.commit = at->id,
                       .name = name,
                       .verdict = at->is_built ? verdict_names[CASE_NEW] : "unbuilt",
                       .date = at->date,
                       .subject = at->subject,
                       .ratio = {NAN, NAN, NAN},
                       .relative_time = relative_time(past, at, name),
                       .time_ns = NAN,
                       .expanded = NAN};
    const compared_case *step = find_case(&at->step, name);
    if (step) {
        row.verdict = verdict_of(step);
        row.against = at->bases[step - at->step.cases]->id;
        row.note = step->note;
        row.ratio = step->ratio;
        row.time_ns = step->new_ns.value;
        row.expanded = step->new_expanded;
    }
    if (step || !at->is_built || !isnan(row.relative_time))
        write_row(stream, &layout, &row);
}

void print_history_csv(FILE *stream, const history *past) {
    write_header(stream, &layout);
    for (size_t i = past->first_shown; i < past->count; i++)
        for (size_t name = 0; name < past->case_count; name++)
            print_row(stream, past, &past->commits[i], past->case_names[name]);
}
