#include "run/merge.h"
#include "cli/command.h"
#include "sweep/summary.h"

static const char *out;

static struct poptOption options[] = {
    {"out", 0, POPT_ARG_STRING, &out, 0, "a new folder for the whole run", "DIR"}, POPT_TABLEEND};

static exit_status run(const char *const *folders, size_t count) {
    if (!out)
        return trouble("merge needs a folder for the whole run; add --out DIR");
    results rows = {0};
    return merge_shards(folders, count, out, &rows) ? conclude_run(out, &rows) : EXIT_TROUBLE;
}

const command merge_command = {
    .name = "merge",
    .operands = "DIR... --out DIR",
    .summary = "Join the shards of a sweep into one run",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = options,
    .run = run,
};
