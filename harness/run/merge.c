#include "run/merge.h"

#include "run/folder.h"
#include "run/provenance.h"
#include "run/record.h"
#include "run/stored.h"
#include "run/tables.h"
#include "system/failure.h"
#include "system/memory.h"

#include <stdlib.h>

/* Whether the shard is of the same run as the first, and has not been given before. `places` has,
 * for each shard's index, its folder or NULL. */
static bool check_fit(const json_t *first, const char *first_folder, const stored_run *shard,
                      const char **places) {
    const json_int_t index = shard_index(shard->record);
    if (index < 1 || index > shard_count(shard->record))
        return failure("%s is a whole run; merge joins runs made with --shard", shard->folder);
    const char *difference = find_difference(first, shard->record);
    if (difference)
        return failure("%s was made with another %s than %s; sweep it again like the others",
                       shard->folder, difference, first_folder);
    if (places[index])
        return failure("%s and %s are both shard %lld/%lld; give each shard once", places[index],
                       shard->folder, index, shard_count(first));
    places[index] = shard->folder;
    return true;
}

static bool check_finished(const stored_run *shard) {
    result_index index = index_results(&shard->table);
    const char *name;
    json_t *entry;
    json_object_foreach(json_object_get(shard->record, "plan"), name, entry) {
        if (planned_rows(shard->record, name) > 0 && !find_result(&index, name, NULL))
            return failure("%s lacks rows of %s; finish its sweep with --resume", shard->folder,
                           name);
    }
    return true;
}

/* `whole` is the first shard's record, and gains everyone's machines. */
static bool read_shards(const char *const *folders, size_t count, json_t *whole, results *rows) {
    OWNED const char **places = allocate((size_t)shard_count(whole) + 1, sizeof *places);
    for (size_t i = 0; i < count; i++) {
        json_auto_t *record = read_record(folders[i]);
        stored_run shard = {.folder = folders[i], .record = record};
        if (!record || !check_fit(whole, *folders, &shard, places) || !read_finished(&shard) ||
            !check_finished(&shard))
            return false;
        for (size_t k = 0; k < shard.table.count; k++)
            APPEND_KEPT(rows->rows, rows->count, shard.table.rows[k]);
        add_machines(whole, record);
    }
    for (json_int_t index = 1; index <= shard_count(whole); index++)
        if (!places[index])
            return failure("shard %lld/%lld is missing; add its folder", index, shard_count(whole));
    return true;
}

static int in_planned_order(const void *left, const void *right, void *record) {
    const result_row *a = left, *b = right;
    const int order = ORDER(planned_place(record, a->workload), planned_place(record, b->workload));
    return order ? order : ORDER(a->line, b->line);
}

bool merge_shards(const char *const *folders, size_t count, const char *out, results *rows) {
    json_auto_t *whole = read_record(*folders);
    if (!whole || !read_shards(folders, count, whole, rows) || !claim_folder(out))
        return false;
    if (holds_run(out))
        return failure("%s holds a run already; choose a new folder", out);
    json_object_del(whole, "shard");
    json_object_set_new(whole, "merged_by", describe_command());
    if (rows->count > 0)
        qsort_r(rows->rows, rows->count, sizeof *rows->rows, in_planned_order, whole);
    bool written = write_tables(out, rows) && copy_subfolder(*folders, out, "mazes");
    for (size_t i = 0; written && i < count; i++)
        written = copy_subfolder(folders[i], out, "failures");
    return written && write_record(out, whole);
}
