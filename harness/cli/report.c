#include "report/report.h"
#include "cli/command.h"

#include <stdio.h>
#include <sys/stat.h>

static int wants_pdf, wants_png;

static struct poptOption options[] = {
    {"pdf", 0, POPT_ARG_NONE, &wants_pdf, 0, "also draw each chart as PDF", NULL},
    {"png", 0, POPT_ARG_NONE, &wants_png, 0, "also draw each chart as PNG", NULL},
    POPT_TABLEEND};

static exit_status run(const char *const *operands, size_t count) {
    (void)count;
    const char *folder = operands[0];
    struct stat found;
    if (stat(folder, &found) != 0 || !S_ISDIR(found.st_mode))
        return trouble("there is no folder %s; give the folder that holds a run's results.csv",
                       folder);
    if (!write_report(folder, (report_formats){.pdf = wants_pdf, .png = wants_png}))
        return EXIT_TROUBLE;
    printf("%s/report.html\n", folder);
    return EXIT_DONE;
}

const command report_command = {.name = "report",
                                .operands = "DIR",
                                .summary = "Draw a run's charts, page and summary again",
                                .least_operands = 1,
                                .most_operands = 1,
                                .options = options,
                                .run = run};
