#include "sweep/sweep.h"

#include "run/folder.h"
#include "run/record.h"
#include "run/stored.h"
#include "run/tables.h"
#include "sweep/evidence.h"
#include "sweep/progress.h"
#include "sweep/tabulate.h"
#include "sweep/thumbnails.h"
#include "system/failure.h"
#include "system/memory.h"

/* Reads the rows that an earlier try finished, and adds this machine to its record. */
static bool resume(const char *folder, json_t *stored, const json_t *planned, results *rows) {
    if (json_object_get(stored, "merged_by"))
        return failure(
            "%s was merged from finished shards; to draw it again, use 'mazebench report'", folder);
    const char *difference = find_difference(stored, planned);
    if (difference || shard_index(stored) != shard_index(planned))
        return failure("%s was begun with another %s (by: %s); resume it as it was begun, or sweep "
                       "into a new folder",
                       folder, difference ? difference : "shard",
                       json_string_value(json_object_get(stored, "command")));
    add_machines(stored, planned);
    stored_run earlier = {.folder = folder, .record = stored};
    if (!mend_tables(folder) || !read_finished(&earlier))
        return false;
    *rows = earlier.table;
    return check_counts(join_text(folder, "/results.csv"), rows,
                        "delete that row to have it run again");
}

static bool run_and_save(const sweep_plan *plan, const planned_workload *planned,
                         const char *folder, results *rows) {
    workload_run run;
    run_workload(plan->settings, planned, rows, &run);
    const results made = tabulate(&run);
    const bool saved = save_evidence(&run, folder) && append_tables(folder, &made);
    for (size_t i = 0; i < made.count; i++) {
        made.rows[i].query_row_count = 0; /* they are freed with the workload's run */
        APPEND_KEPT(rows->rows, rows->count, made.rows[i]);
    }
    free_workload_run(&run);
    return saved;
}

static bool run_workloads(const sweep_plan *plan, shard_choice shard, const char *folder,
                          results *rows) {
    result_index finished = index_results(rows);
    const planned_workload **due = NULL;
    size_t count = 0;
    double weight = 0;
    for (const planned_workload *each = plan->workloads; each < plan->workloads + plan->count;
         each++)
        if ((shard.count == 0 || each->shard == shard.index) &&
            !find_result(&finished, each->work.name, NULL)) {
            APPEND_KEPT(due, count, each);
            weight += each->weight;
        }
    progress_start(count, weight);
    bool going = true;
    for (size_t i = 0; going && i < count; i++) {
        progress_begin_step(due[i]->work.name, due[i]->weight);
        going = run_and_save(plan, due[i], folder, rows);
        if (going)
            progress_end_step();
    }
    progress_clear();
    return going;
}

/* The record is written first, as it is what marks the folder as a run to resume. */
bool run_sweep(const sweep_plan *plan, shard_choice shard, const char *folder, results *rows) {
    json_auto_t *planned = describe_sweep(plan, shard);
    json_auto_t *record = holds_run(folder) ? read_record(folder) : json_incref(planned);
    return planned && record && (record == planned || resume(folder, record, planned, rows)) &&
           write_record(folder, record) && write_tables(folder, rows) &&
           draw_workloads(plan, folder, record) && write_record(folder, record) &&
           run_workloads(plan, shard, folder, rows);
}
