#include "run/record.h"

#include "system/failure.h"
#include "system/memory.h"
#include "system/output.h"

json_t *read_record(const char *folder) {
    OWNED char *path = format_text("%s/run.json", folder);
    json_error_t error;
    json_t *record = json_load_file(path, JSON_REJECT_DUPLICATES, &error);
    const json_int_t format = json_integer_value(json_object_get(record, "format"));
    if (format == RUN_FORMAT)
        return record;
    if (!record && error.line < 1)
        record_failure("%s; give the folder of a run", error.text);
    else if (!record)
        record_failure("%s:%d: %s; use the file that the sweep wrote", path, error.line,
                       error.text);
    else if (format > RUN_FORMAT)
        record_failure("%s is of format %lld, and this mazebench reads %d; use a newer one", path,
                       format, RUN_FORMAT);
    else
        record_failure("%s states no format; use the file that the sweep wrote", path);
    json_decref(record);
    return NULL;
}

bool write_record(const char *folder, const json_t *record) {
    OWNED char *path = format_text("%s/run.json", folder);
    OWNED char *text = must_have(json_dumps(record, JSON_INDENT(2) | JSON_REAL_PRECISION(15)));
    output *file = output_open(path);
    if (!file)
        return false;
    fprintf(file->stream, "%s\n", text);
    return output_commit(file);
}
