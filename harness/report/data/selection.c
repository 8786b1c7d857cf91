#include "report/data/selection.h"

#include "system/failure.h"
#include "system/memory.h"

#include <string.h>

enum { MOST_NAMES_OFFERED = 30 };

typedef const char *name_of_row(const result_row *row);

const char *group_name(const result_row *row) {
    return *row->family ? row->family : row->workload;
}

static const char *algorithm_name(const result_row *row) {
    return row->algorithm;
}

static bool is_listed(const char *list, const char *name) {
    for (const char *item = list; item; item = strchr(item, ',')) {
        item += strspn(item, ", ");
        const size_t length = strcspn(item, ",");
        if (strncmp(name, item, length) == 0 && (name[length] == '\0' || name[length] == ':'))
            return true;
    }
    return !list;
}

bool is_selected(const report_options *options, const result_row *row) {
    return is_listed(options->families, group_name(row)) &&
           (is_listed(options->algorithms, row->algorithm) ||
            (options->baseline && strcmp(options->baseline, row->algorithm) == 0));
}

static bool refuse_name(const char *option, const char *wanted, name_of_row *name_of,
                        const results *table) {
    const char *offer = "";
    for (size_t i = 0, count = 0; i < table->count && count <= MOST_NAMES_OFFERED; i++) {
        const char *name = name_of(&table->rows[i]);
        if (!is_listed(offer, name))
            append_text(&offer, "%s%s", *offer ? ", " : "",
                        count++ < MOST_NAMES_OFFERED ? name : "…");
    }
    return failure("%s: the run has no '%s'; choose from %s", option, wanted, offer);
}

static bool check_list(const char *option, const char *list, name_of_row *name_of,
                       const results *table) {
    for (char *rest = list ? copy_text(list) : NULL, *item; (item = strsep(&rest, ","));) {
        size_t i = 0;
        while (i < table->count && !is_listed(item, name_of(&table->rows[i])))
            i++;
        if (i == table->count)
            return refuse_name(option, item, name_of, table);
    }
    return true;
}

bool check_selection(const report_options *options, const results *table) {
    if (!check_list("--algorithms", options->algorithms, algorithm_name, table) ||
        !check_list("--families", options->families, group_name, table))
        return false;
    bool has_rows = table->count == 0, has_baseline = !options->baseline, times_baseline = false;
    for (size_t i = 0; i < table->count; i++) {
        const result_row *row = &table->rows[i];
        const bool is_baseline = options->baseline && !strcmp(options->baseline, row->algorithm);
        has_rows |= is_selected(options, row);
        has_baseline |= is_baseline;
        times_baseline |= is_baseline && row->status == RAN_OK && is_selected(options, row);
    }
    if (!has_baseline)
        return refuse_name("--baseline", options->baseline, algorithm_name, table);
    if (options->baseline && !times_baseline)
        return failure("--baseline: %s has no validated time here; choose another",
                       options->baseline);
    return has_rows || failure("none of --algorithms ran on any of --families; choose others");
}
