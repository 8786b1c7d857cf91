#include "sweep/sweep.h"

#include "run/provenance.h"
#include "run/record.h"
#include "sweep/evidence.h"
#include "sweep/progress.h"
#include "sweep/tabulate.h"
#include "sweep/thumbnails.h"
#include "system/failure.h"
#include "system/memory.h"

typedef struct {
    const sweep_plan *plan;
    shard_choice shard;
    const char *folder;
    json_t *record, *machine;
    json_t *finished; /* the names of the workloads that an earlier try left on disk */
    run_tables *tables;
} sweep;

static bool take_up_run(sweep *self) {
    json_t *stored = read_record(self->folder);
    if (!stored)
        return false;
    if (json_object_get(stored, "merged_by")) {
        json_decref(stored);
        return failure(
            "%s was merged from finished shards; to draw it again, use 'mazebench report'",
            self->folder);
    }
    const char *difference = find_difference(stored, self->record);
    if (!difference && shard_index(stored) != shard_index(self->record))
        difference = "shard";
    if (difference)
        record_failure("%s was begun with another %s (by: %s); resume it as it was begun, or sweep "
                       "into a new folder",
                       self->folder, difference,
                       json_string_value(json_object_get(stored, "command")));
    json_decref(self->record);
    self->record = stored;
    if (difference)
        return false;
    add_machine(stored, self->machine);
    return mend_tables(self->folder) &&
           read_finished(self->folder, stored, self->tables, self->finished) &&
           check_counts(join_text(self->folder, "/results.csv"),
                        &(results){self->tables->of[TABLE_RESULTS].rows,
                                   self->tables->of[TABLE_RESULTS].count, 0},
                        "delete that row to have it run again");
}

/* The record comes first, as it is what marks the folder as a run to resume. */
static bool lay_out_folder(const sweep *self) {
    return write_record(self->folder, self->record) && write_tables(self->folder, self->tables) &&
           draw_workloads(self->plan, self->folder, self->record) &&
           write_record(self->folder, self->record);
}

static bool is_due(const sweep *self, const planned_workload *planned) {
    return (self->shard.count == 0 || planned->shard == self->shard.index) &&
           !json_object_get(self->finished, planned->work.name);
}

static bool run_and_save(const sweep *self, const planned_workload *planned) {
    const results earlier = results_of(self->tables);
    workload_run run;
    run_workload(self->plan->settings, planned, &earlier, progress_within_step, &run);
    run_tables rows = tabulate(&run, self->machine);
    const bool saved = save_evidence(&run, self->folder) && append_tables(self->folder, &rows);
    for (size_t i = 0; i < rows.of[TABLE_RESULTS].count; i++)
        add_row(self->tables, TABLE_RESULTS, &results_of(&rows).rows[i]);
    free_tables(&rows);
    free_workload_run(&run);
    return saved;
}

static bool run_workloads(const sweep *self) {
    const planned_workload *first = self->plan->workloads, *end = first + self->plan->count;
    size_t steps = 0;
    double weight = 0;
    for (const planned_workload *planned = first; planned < end; planned++)
        if (is_due(self, planned)) {
            steps++;
            weight += planned->weight;
        }
    progress_start(steps, weight);
    bool going = true;
    for (const planned_workload *planned = first; going && planned < end; planned++) {
        if (!is_due(self, planned))
            continue;
        progress_begin_step(planned->work.name, planned->weight);
        going = run_and_save(self, planned);
        if (going)
            progress_end_step();
    }
    progress_clear();
    return going;
}

bool run_sweep(const sweep_plan *plan, shard_choice shard, const run_folder *folder,
               run_tables *tables) {
    sweep self = {plan,
                  shard,
                  folder->path,
                  describe_sweep(plan, shard),
                  describe_machine(),
                  must_have(json_object()),
                  tables};
    const bool done = self.record && (!folder->holds_run || take_up_run(&self)) &&
                      lay_out_folder(&self) && run_workloads(&self);
    json_decref(self.record);
    json_decref(self.machine);
    json_decref(self.finished);
    return done;
}
