#include "report/report.h"
#include "cli/command.h"
#include "run/folder.h"
#include "system/memory.h"
#include "text/values.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NARROWEST_MM = 60, WIDEST_MM = 400, COLUMN_MM = 85 };

static const char *algorithms, *families, *baseline, *width, *out;
static int wants_pdf, wants_png, wants_latex;

static struct poptOption options[] = {
    {"algorithms", 0, POPT_ARG_STRING, &algorithms, 0, "show only these algorithms", "A,B"},
    {"families", 0, POPT_ARG_STRING, &families, 0, "show only these families or files", "A,B"},
    {"baseline", 0, POPT_ARG_STRING, &baseline, 0, "give every speed-up over this algorithm",
     "NAME"},
    {"width", 0, POPT_ARG_STRING, &width, 0, "draw for print, this many millimetres wide", "MM"},
    {"latex", 0, POPT_ARG_NONE, &wants_latex, 0,
     "also write tables and figures for LaTeX (implies --pdf, and --width 85)", NULL},
    {"pdf", 0, POPT_ARG_NONE, &wants_pdf, 0, "also draw each chart as PDF", NULL},
    {"png", 0, POPT_ARG_NONE, &wants_png, 0, "also draw each chart as PNG", NULL},
    {"out", 0, POPT_ARG_STRING, &out, 0, "write here, and leave the run's folder alone", "DIR"},
    POPT_TABLEEND};

static bool is_same_folder(const char *path, const struct stat *folder) {
    struct stat found;
    return stat(path, &found) == 0 && found.st_dev == folder->st_dev &&
           found.st_ino == folder->st_ino;
}

static bool write_under_lock(const char *folder, bool is_elsewhere, report_options chosen) {
    const char *other_table = is_elsewhere ? format_text("%s/results.csv", chosen.out) : NULL;
    if (other_table && access(other_table, F_OK) == 0)
        return failure("%s holds another run; choose a new folder for --out", chosen.out);
    return lock_folder(folder, !is_elsewhere) && write_report(folder, chosen);
}

static exit_status run(const char *const *operands, size_t count) {
    (void)count;
    const char *folder = operands[0];
    report_options chosen = {.algorithms = algorithms,
                             .families = families,
                             .baseline = baseline,
                             .out = out,
                             .width_mm = wants_latex ? COLUMN_MM : 0,
                             .pdf = wants_pdf || wants_latex,
                             .png = wants_png,
                             .latex = wants_latex};
    if (!parse_real("--width, in millimetres,", width, NARROWEST_MM, WIDEST_MM, &chosen.width_mm))
        return EXIT_TROUBLE;
    if (out && !*out)
        return trouble("--out is empty; name a folder");
    const char *table = format_text("%s/results.csv", folder);
    struct stat found;
    if (stat(folder, &found) != 0 || access(table, F_OK) != 0)
        return trouble("there is no %s; give the folder that holds a run's results.csv", table);
    if (!write_under_lock(folder, out && !is_same_folder(out, &found), chosen))
        return EXIT_TROUBLE;
    printf("%s/report.html\n", out ? out : folder);
    return EXIT_DONE;
}

const command report_command = {.name = "report",
                                .operands = "DIR",
                                .summary = "Draw a run's charts, page and summary again",
                                .least_operands = 1,
                                .most_operands = 1,
                                .options = options,
                                .run = run};
