#include "report/report.h"

#include "report/charts/charts.h"
#include "report/sections/sections.h"
#include "system/failure.h"
#include "system/gnuplot.h"
#include "system/memory.h"
#include "text/values.h"

static void add_charts(page *out, const chart_list *charts, chart_place place) {
    for (size_t i = 0; i < charts->count; i++)
        if (charts->of[i].svg && charts->of[i].place == place)
            add_chart(out, charts->of[i].name, charts->of[i].svg, charts->of[i].caption);
}

static void write_pages(page *out, const run_data *run, const chart_list *charts, bool all_drawn) {
    add_opening(out, run);
    add_status(out, run);
    add_winners(out, run);
    add_users_solvers(out, run);
    add_charts(out, charts, AT_THE_TOP);
    add_names(out, run);
    add_mazes(out, run);
    add_text(out, HEADING, "Findings");
    add_text(out, PREFACE,
             "Brackets hold intervals; all those of one table hold together with 95%% confidence.");
    add_leads(out, run);
    add_crossovers(out, run);
    add_problem_findings(out, run);
    add_speed_ups(out, run);
    add_failures(out, run);
    add_times(out, run);
    add_text(out, HEADING, "Charts");
    if (!all_drawn)
        add_text(out, BAD_NEWS,
                 "Charts are missing. With gnuplot installed, 'mazebench report' draws them.");
    add_charts(out, charts, AMONG_THE_CHARTS);
    add_text(out, FOLD, "More charts");
    add_charts(out, charts, FOLDED_AWAY);
    close_fold(out);
    add_text(out, HEADING, "Details");
    add_provenance(out, run);
    out->is_html_only = true;
    add_worst_queries(out, run);
    add_all_results(out, run);
}

/* The pages are worth having even without the charts. */
static bool write_all(const run_data *run, const report_options *options) {
    report_file *files = NULL;
    chart_list charts = {0};
    const bool all_drawn = draw_charts(run, options, &files, &charts);
    const char *cause =
        all_drawn || have_gnuplot()
            ? format_text("%s", failure_message())
            : format_text("gnuplot is missing, so no charts were drawn; the results are kept. "
                          "Install it (apt install gnuplot-nox), then run: mazebench report %s",
                          shell_word(run->stored.folder));
    page out = open_page(&files, options);
    write_pages(&out, run, &charts, all_drawn);
    close_page(&out);
    return save_report_files(options->out ? options->out : run->stored.folder, files) &&
           (all_drawn || failure("%s", cause));
}

bool write_report(const char *folder, report_options options) {
    run_data run;
    const bool done = read_run_data(folder, &options, &run) && write_all(&run, &options);
    json_decref(run.stored.record);
    return done;
}
