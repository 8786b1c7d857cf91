/* A JSON object is tried as a suite and as hyperfine's results. Anything else is a run's files,
 * with form feeds between them. */
#include "target.h"

#include "compare/hyperfine.h"
#include "plan/options.h"
#include "report/data/run_data.h"
#include "system/memory.h"

#include <string.h>

static void try_object(const uint8_t *data, size_t size) {
    const char *const path = "input.json";
    save_input(path, data, size);
    catalog all;
    require(catalog_open(&all, NULL, NULL));
    sweep_settings settings;
    settle_settings(&path, 1, &(sweep_options){0}, &all, &settings);

    comparison result = {0};
    compare_hyperfine(path, path, 0.01, &result);
}

static void try_run(const uint8_t *data, size_t size) {
    static const char *const paths[] = {"results.csv", "lengths.csv", "run.json", "queries.csv"};
    for (size_t i = 0, at = 0; i < COUNT_OF(paths); i++) {
        remove(paths[i]);
        if (at > size)
            continue;
        const uint8_t *end = memchr(data + at, '\f', size - at);
        const size_t length = end ? (size_t)(end - data) - at : size - at;
        save_input(paths[i], data + at, length);
        at += length + 1;
    }
    run_data run;
    read_run_data(".", &(report_options){0}, &run);
    json_decref(run.stored.record);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > 0 && data[0] == '{')
        try_object(data, size);
    else
        try_run(data, size);
    free_all_kept();
    return 0;
}
