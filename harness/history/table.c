/* history.csv */
#include "history/forms.h"

#include "csv/table.h"
#include "system/output.h"

#include <math.h>

typedef struct {
    commit at;
    compared_case step;
    const char *verdict;
    double relative_time;
} history_row;

#define ROW history_row
#define NAMED(heading, member, ...)                                                                \
    { .name = heading, .offset = offsetof(ROW, member), .type = __VA_ARGS__ }

static const csv_column columns[] = {
    NAMED("commit", at.id, COLUMN_NAME),
    NAMED("case", step.name, COLUMN_NAME),
    FIELD(verdict, COLUMN_NAME),
    NAMED("ratio", step.ratio.value, COLUMN_REAL, .decimals = 5),
    NAMED("ratio_low", step.ratio.low, COLUMN_REAL, .decimals = 5),
    NAMED("ratio_high", step.ratio.high, COLUMN_REAL, .decimals = 5),
    FIELD(relative_time, COLUMN_REAL, .decimals = 5),
    NAMED("time_ns", step.new_ns.value, COLUMN_REAL, .decimals = 2),
    NAMED("expanded", step.new_expanded, COLUMN_REAL),
    NAMED("against", step.against, COLUMN_TEXT),
    NAMED("date", at.date, COLUMN_TEXT),
    NAMED("subject", at.subject, COLUMN_TEXT),
    NAMED("note", step.note, COLUMN_TEXT)};
static const table_layout layout = LAYOUT("history.csv", columns);

/* More cells are `broken`, as between two runs. */
static const char *verdict_of(const compared_case *step) {
    const history_event event = event_of(step);
    if (event == EVENT_STILL_BROKEN)
        return "failing";
    return verdict_names[event == EVENT_MORE_CELLS ? CASE_BROKEN : step->verdict];
}

/* A case without a step at this commit is new, if a later step starts from here. */
static void print_row(FILE *stream, const history *past, const commit *at, const char *name) {
    const compared_case *step = find_case(&at->step, name);
    history_row row = {.at = *at,
                       .step = step ? *step : new_case(name, CASE_NEW),
                       .relative_time = relative_time(past, at, name)};
    row.verdict = at->is_built ? verdict_of(&row.step) : "unbuilt";
    if (step || !at->is_built || !isnan(row.relative_time))
        write_row(stream, &layout, &row);
}

bool write_history_csv(const char *path, const history *past) {
    output *file = output_open(path);
    if (!file)
        return false;
    write_header(file->stream, &layout);
    for (const commit *each = past->first_shown; each < past->end; each++)
        for (size_t i = 0; i < past->names.count; i++)
            print_row(file->stream, past, each, past->names.cases[i].name);
    return output_commit(file);
}
