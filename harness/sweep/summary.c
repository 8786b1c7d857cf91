#include "sweep/summary.h"

#include "report/report.h"
#include "report/terminal.h"
#include "system/gnuplot.h"

#include <string.h>

/* Each once: a remark on a workload stands in all of its rows. */
static void print_remarks(const results *rows) {
    for (const result_row *row = rows->rows, *last = NULL; row < rows->rows + rows->count; row++) {
        if (row->status != RAN_OK || !*row->note ||
            (last && strcmp(last->workload, row->workload) == 0 &&
             strcmp(last->note, row->note) == 0))
            continue;
        printf("%s: %s.\n", row->workload, row->note);
        last = row;
    }
}

static bool print_verdict(const results *rows) {
    size_t counts[RAN_SKIPPED + 1] = {0};
    bool is_disputed = false;
    for (size_t i = 0; i < rows->count; i++) {
        counts[rows->rows[i].status]++;
        is_disputed |= rows->rows[i].flag == FLAG_AT_ODDS;
    }
    printf("%zu of %zu rows validated", counts[RAN_OK], rows->count);
    for (run_status status = RAN_WRONG; status <= RAN_SKIPPED; status++)
        if (counts[status] > 0)
            printf(", %zu %s", counts[status], status_names[status]);
    puts(is_disputed ? "; a scenario file is at odds with the solvers." : ".");
    return counts[RAN_OK] == rows->count && !is_disputed;
}

exit_status conclude_run(const char *folder, const results *rows) {
    const bool is_drawn = rows->count > 0 && write_report(folder, (report_options){0});
    if (rows->count > 0 && !is_drawn) {
        if (have_gnuplot())
            return trouble("%s; the results are kept in %s", failure_message(), folder);
        fprintf(stderr, "mazebench: %s\n", failure_message());
    }
    if (rows->count > 0)
        print_times(stdout, rows);
    print_remarks(rows);
    const bool is_sound = print_verdict(rows);
    printf("Results: %s/results.csv\n", folder);
    if (is_drawn)
        printf("Report:  %s/report.html\n", folder);
    return is_sound ? EXIT_DONE : EXIT_NO;
}
