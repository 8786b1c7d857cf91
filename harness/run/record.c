#include "run/record.h"

#include "system/failure.h"
#include "system/files.h"
#include "system/memory.h"

#include <inttypes.h>
#include <string.h>

json_t *read_record(const char *folder) {
    const char *path = format_text("%s/run.json", folder);
    json_error_t error;
    json_t *record = json_load_file(path, JSON_REJECT_DUPLICATES, &error);
    const int format = record_format(record);
    if (format >= 1 && format <= RUN_FORMAT)
        return record;
    if (!record && error.line < 1)
        record_failure("%s; give the folder of a run", error.text);
    else if (!record)
        record_failure("%s:%d: %s; use the file that the sweep wrote", path, error.line,
                       error.text);
    else if (format > RUN_FORMAT)
        record_failure("%s is of format %d, and this mazebench reads up to %d; use a newer one",
                       path, format, RUN_FORMAT);
    else
        record_failure("%s states no format; use the file that the sweep wrote", path);
    json_decref(record);
    return NULL;
}

static const char *record_text(const json_t *record) {
    return keep(json_dumps(record, JSON_INDENT(1) | JSON_REAL_PRECISION(15)));
}

json_t *as_stored(const json_t *record) {
    return must_have(json_loads(record_text(record), 0, NULL));
}

bool write_record(const char *folder, const json_t *record) {
    const char *path = format_text("%s/run.json", folder);
    const char *text = format_text("%s\n", record_text(record));
    return write_whole_file(path, text, strlen(text));
}

static const json_t *inner(const json_t *record, const char *outer_key, const char *key) {
    return json_object_get(json_object_get(record, outer_key), key);
}

static bool differ(const json_t *first, const json_t *second) {
    return (first || second) && !json_equal(first, second);
}

const json_t *setting_of(const json_t *record, const char *key) {
    return inner(record, "settings", key);
}

bool differ_in_setting(const json_t *record, const json_t *other, const char *key) {
    return differ(setting_of(record, key), setting_of(other, key));
}

/* Of those that the first record has. */
static const char *find_other_setting(const json_t *record, const json_t *other) {
    const char *key;
    const json_t *value;
    json_object_foreach(json_object_get(record, "settings"), key, value) {
        if (differ(value, setting_of(other, key)))
            return format_text("setting of '%s'", key);
    }
    return NULL;
}

const char *find_difference(const json_t *record, const json_t *other) {
    if (record_format(record) != record_format(other))
        return "version of mazebench";
    const char *setting = find_other_setting(record, other);
    if (setting || (setting = find_other_setting(other, record)))
        return setting;
    if (shard_count(record) != shard_count(other))
        return "number of shards";
    if (differ(json_object_get(record, "build"), json_object_get(other, "build")))
        return "build, plugin or MAZEBENCH_ISA";
    return differ(json_object_get(record, "plan"), json_object_get(other, "plan")) ? "suite" : NULL;
}

bool is_of_run(const json_t *record, uint64_t seed, uint64_t moves) {
    json_auto_t *seed_text = must_have(json_sprintf("%" PRIu64, seed));
    return json_equal(seed_text, setting_of(record, "seed")) &&
           (uint64_t)json_integer_value(setting_of(record, "moves")) == moves;
}

json_int_t shard_count(const json_t *record) {
    const json_int_t count = json_integer_value(inner(record, "shard", "count"));
    return count >= 1 && count <= MOST_SHARDS ? count : 0;
}

json_int_t shard_index(const json_t *record) {
    return json_integer_value(inner(record, "shard", "index"));
}

static json_int_t planned(const json_t *record, const char *workload, const char *key) {
    return json_integer_value(json_object_get(inner(record, "plan", workload), key));
}

json_int_t planned_rows(const json_t *record, const char *workload) {
    const json_int_t index = shard_index(record);
    return index == 0 || index == planned(record, workload, "shard")
               ? planned(record, workload, "rows")
               : 0;
}

size_t planned_place(const json_t *record, const char *workload) {
    return (size_t)planned(record, workload, "place");
}

void add_machines(json_t *record, const json_t *other) {
    json_t *known = json_object_get(record, "machines");
    const json_t *offered = json_object_get(other, "machines");
    for (size_t i = 0; i < json_array_size(offered); i++) {
        bool is_known = false;
        for (size_t k = 0; k < json_array_size(known); k++)
            is_known |= json_equal(json_array_get(known, k), json_array_get(offered, i));
        if (!is_known)
            json_array_append(known, json_array_get(offered, i));
    }
}
