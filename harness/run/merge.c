#include "run/merge.h"

#include "run/provenance.h"
#include "run/record.h"
#include "system/failure.h"
#include "system/memory.h"

typedef struct {
    json_t *record;   /* the first shard's, with everyone's machines */
    json_t *folders;  /* by shard index, as places among the operands */
    json_t *finished; /* workloads' names */
    run_tables *tables;
} merger;

static bool check_fit(merger *self, const char *const *folders, size_t place, json_t *record) {
    const char *folder = folders[place];
    if (shard_index(record) == 0)
        return failure("%s is a whole run; merge joins runs made with --shard", folder);
    const char *difference = find_difference(self->record, record);
    if (difference)
        return failure("%s was made with another %s than %s; sweep it again like the others",
                       folder, difference, folders[0]);
    const char *index = format_text("%lld", shard_index(record));
    const json_t *twin = json_object_get(self->folders, index);
    if (twin)
        return failure("%s and %s are both shard %s/%lld; give each shard once",
                       folders[json_integer_value(twin)], folder, index, shard_count(record));
    json_object_set_new(self->folders, index, json_integer((json_int_t)place));
    return true;
}

static bool check_finished(const merger *self, const char *folder, json_t *record) {
    const char *name;
    json_t *entry;
    json_object_foreach(json_object_get(record, "plan"), name, entry) {
        if (planned_rows(record, name) > 0 && !json_object_get(self->finished, name))
            return failure("%s lacks rows of %s; finish its sweep with --resume", folder, name);
    }
    return true;
}

static bool add_shard(merger *self, const char *const *folders, size_t place) {
    json_t *record = read_record(folders[place]);
    if (!record)
        return false;
    if (!self->record)
        self->record = json_incref(record);
    const bool added = check_fit(self, folders, place, record) &&
                       read_finished(folders[place], record, self->tables, self->finished) &&
                       check_finished(self, folders[place], record);
    const json_t *machines = json_object_get(record, "machines");
    for (size_t i = 0; added && i < json_array_size(machines); i++)
        add_machine(self->record, json_array_get(machines, i));
    json_decref(record);
    return added;
}

static bool check_none_missing(const merger *self) {
    for (json_int_t index = 1; index <= shard_count(self->record); index++) {
        const char *key = format_text("%lld", index);
        if (!json_object_get(self->folders, key))
            return failure("shard %s/%lld is missing; add its folder", key,
                           shard_count(self->record));
    }
    return true;
}

static bool write_whole_run(merger *self, const char *const *folders, size_t count,
                            const run_folder *folder) {
    if (folder->holds_run)
        return failure("%s holds a run already; choose a new folder", folder->path);
    json_object_del(self->record, "shard");
    json_object_set_new(self->record, "merged_by", describe_command());
    sort_tables(self->record, self->tables);
    bool written = write_tables(folder->path, self->tables) &&
                   copy_subfolder(folders[0], folder->path, "mazes");
    for (size_t i = 0; written && i < count; i++)
        written = copy_subfolder(folders[i], folder->path, "failures");
    return written && write_record(folder->path, self->record);
}

bool merge_shards(const char *const *folders, size_t count, const char *out, run_folder *folder,
                  run_tables *tables) {
    merger self = {NULL, must_have(json_object()), must_have(json_object()), tables};
    bool merged = true;
    for (size_t i = 0; merged && i < count; i++)
        merged = add_shard(&self, folders, i);
    merged = merged && check_none_missing(&self) && claim_folder(out, folder) &&
             write_whole_run(&self, folders, count, folder);
    json_decref(self.record);
    json_decref(self.folders);
    json_decref(self.finished);
    return merged;
}
