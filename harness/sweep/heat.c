#include "sweep/heat.h"

#include "sweep/judge.h"
#include "system/memory.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_PASSES = 3, LONG_PASS_SECONDS = 10 };

uint64_t pass_ns(const timed_pass *pass) {
    uint64_t total = 0;
    for (size_t group = 0; group < MOST_GROUPS; group++)
        total += pass->group_ns[group];
    return total;
}

static double timeout_for(const sweep_settings *settings, const workload *work) {
    const int32_t millions_of_cells = work->recipe.rows * work->recipe.cols / 1000000;
    return settings->timeout > 0 ? settings->timeout : 10.0 + millions_of_cells;
}

static bool timed_out_before(const results *earlier, const workload *work, const char *algorithm) {
    for (size_t i = 0; work->family && i < earlier->count; i++) {
        const result_row *row = &earlier->rows[i];
        if (row->status == ROW_TIMEOUT && strcmp(row->family, work->family->name) == 0 &&
            strcmp(row->algorithm, algorithm) == 0)
            return true;
    }
    return false;
}

static bool wants_pass(const sweep_settings *settings, const entrant *one) {
    double seconds = 0;
    for (size_t i = 0; i < one->pass_count; i++)
        seconds += (double)pass_ns(&one->passes[i]) * 1e-9;
    return runner_is_sound(&one->run) && one->pass_count < settings->passes &&
           (seconds < settings->seconds ||
            (one->pass_count < FEWEST_PASSES && seconds < LONG_PASS_SECONDS));
}

/* Each round starts one algorithm further on, so that drift and position favour none. */
static void time_rounds(heat *self, void (*on_progress)(double share)) {
    const uint64_t rounds = self->settings->passes;
    for (size_t round = 0; round < rounds; round++)
        for (size_t i = 0; i < self->count; i++) {
            entrant *one = &self->entrants[(round + i) % self->count];
            if (!wants_pass(self->settings, one))
                continue;
            runner_time_pass(&one->run);
            if (runner_is_sound(&one->run))
                APPEND(one->passes, one->pass_count, one->run.log->last_pass);
            on_progress(((double)round + 1 + (double)i / (double)self->count) /
                        ((double)rounds + 1));
        }
}

bool run_heat(const sweep_settings *settings, const workload *work, const results *earlier,
              void (*on_progress)(double share), heat *done) {
    *done = (heat){.settings = settings,
                   .entrants = allocate(settings->algorithms.count, sizeof *done->entrants)};
    if (!lay_course(work, settings->moves, &done->laid))
        return false;
    for (size_t i = 0; i < settings->algorithms.count; i++) {
        const catalog_entry *entry = &settings->algorithms.entries[i];
        if (!takes_part(settings, entry->algorithm, work))
            continue;
        entrant *one = &done->entrants[done->count++];
        one->entry = entry;
        if (!timed_out_before(earlier, work, entry->algorithm->name) &&
            !runner_open(&one->run, entry->algorithm, &done->laid, timeout_for(settings, work)))
            return false;
    }
    if (!judge_heat(done))
        return false;
    if (work->source == SOURCE_SCENARIO)
        sort_by_length(&done->laid, done->shortest_paths);
    time_rounds(done, on_progress);
    return true;
}

void free_heat(heat *done) {
    for (size_t i = 0; i < done->count; i++) {
        runner_close(&done->entrants[i].run);
        free(done->entrants[i].passes);
    }
    for (size_t i = 0; i < done->referee_count; i++) {
        runner_close(done->referees[i]);
        free(done->referees[i]);
    }
    free(done->entrants);
    free(done->referees);
    free(done->dispute);
    free_course(&done->laid);
}
