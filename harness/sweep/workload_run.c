#include "sweep/workload_run.h"

#include "sweep/progress.h"
#include "system/digest.h"
#include "system/failure.h"
#include "system/memory.h"
#include "validate/kinds.h"
#include "validate/paths.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool timed_out_before(const results *earlier, const workload *work, const char *algorithm) {
    for (size_t i = 0; work->family && i < earlier->count; i++) {
        const result_row *row = &earlier->rows[i];
        if (row->status == RAN_TIMEOUT && strcmp(row->family, work->family->name) == 0 &&
            strcmp(row->algorithm, algorithm) == 0)
            return true;
    }
    return false;
}

static participant new_participant(const workload_run *run, const solver *entry, role part,
                                   const results *earlier) {
    const sweep_settings *settings = run->settings;
    const int32_t millions_of_cells = run->work->rows * run->work->cols / 1000000;
    const worker_options options = {.most_queries = largest_set(run->work),
                                    .timeout = settings->timeout > 0 ? settings->timeout
                                                                     : 10.0 + millions_of_cells,
                                    .prepare_timeout = settings->prepare_timeout};
    return (participant){.clock = {.timed = *entry, .options = options},
                         .is_timed = part == ROLE_TIMED,
                         .excuse = timed_out_before(earlier, run->work, entry->algorithm->name)
                                       ? "timed out on a smaller maze"
                                       : NULL};
}

static bool is_first_set(const workload_run *run) {
    return run->cursor.map_count == run->set.map_count;
}

/* One that is only cross-checked is in the first set alone. */
static bool takes_part(const workload_run *run, const participant *one) {
    return !one->excuse && one->failed_on.count == 0 && (one->is_timed || is_first_set(run));
}

static void run_first_passes(workload_run *run) {
    const bool is_only_set = is_first_set(run) && run->cursor.mazes_made >= run->work->maze_count;
    begin_judging(&run->referee, &run->set);
    for (participant *one = run->participants; one < run->participants + run->count; one++) {
        if (!takes_part(run, one))
            continue;
        give_set(&one->clock, &run->set, is_only_set);
        run_pass(&one->clock);
        if (is_sound(&one->clock.process) && one->clock.timed.origin == ORIGIN_BUILT_IN)
            lend_answers(&run->referee, algorithm_of(one), &one->clock.process);
    }
}

static void cross_check(const workload_run *run, participant *one, const answer_summary *shortest,
                        const query_result *const *confirmed) {
    worker *process = &one->clock.process;
    query_facts facts = {.is_perfect = run->work->family && run->work->family->family->perfect &&
                                       run->set.edit_count == 0,
                         .is_open_square = is_open_square(&run->set)};
    const problem_kind *tested = kind_for(algorithm_of(one), run->set.rule);
    fault wrong;
    for (size_t i = 0; tested->fits && i < process->output->answered; i++) {
        facts.asked = run->set.steps[i];
        facts.shortest_path = &shortest[i];
        for (size_t kind = 0; kind < KIND_COUNT; kind++)
            facts.confirmed[kind] = confirmed[kind] ? &confirmed[kind][i].summary : NULL;
        if (!tested->fits(&process->output->answers[i].summary, &facts, &wrong))
            reject_answer(process, i, &wrong);
    }
}

/* Each kind of answer is held against the kinds after it, so those are judged first. An oracle that
 * fails costs only the rows that need it. */
static void judge_first_passes(workload_run *run, const answer_summary *shortest) {
    const query_result *confirmed[KIND_COUNT] = {NULL};
    for (mb_kind kind = (mb_kind)KIND_COUNT; kind-- > 0;)
        for (participant *one = run->participants; one < run->participants + run->count; one++) {
            if (!takes_part(run, one) || algorithm_of(one)->kind != kind)
                continue;
            cross_check(run, one, shortest, confirmed);
            worker *process = &one->clock.process;
            if (!judge_answers(&run->referee, algorithm_of(one), process) && is_sound(process))
                skip_worker(process, failure_message());
            if (is_sound(process))
                confirmed[kind] = process->output->answers;
        }
}

double stated_cost(const workload_run *run, const participant *one, const answer_summary *path) {
    const bool has_cost = path->found && !kind_for(algorithm_of(one), run->set.rule)->gives_count;
    return has_cost ? path_cost(path) / grid_moves_per_move(&run->work->reading) : NAN;
}

/* A field has no start, and may have many goals. Its first goal stands for both ends. */
static query_step stated_ends(const query_set *set, size_t index, const mb_algorithm *algorithm) {
    query_step asked = set->steps[index];
    if (is_field(algorithm))
        asked.start = asked.goal =
            asked.goals.first < asked.goals.end ? set->goals[asked.goals.first] : asked.goal;
    return asked;
}

/* All but the times come from the first pass, since later ones are on shifted maps. A field that is
 * right is the optimal one. */
static void record_first_pass(const workload_run *run, participant *one,
                              const answer_summary *shortest) {
    for (size_t i = 0; i < run->set.count; i++) {
        const query_step asked = stated_ends(&run->set, i, algorithm_of(one));
        const query_result *given = &one->clock.process.output->answers[i];
        const answer_summary *best = is_field(algorithm_of(one)) ? &given->summary : &shortest[i];
        const size_t place = run->cursor.map_count - run->set.map_count + asked.map;
        const mb_cell start = to_user_cell(&run->work->reading, asked.start);
        const mb_cell goal = to_user_cell(&run->work->reading, asked.goal);
        const query_row line = {.workload = run->work->name,
                                .algorithm = algorithm_of(one)->name,
                                .query = one->query_count,
                                .maze = place,
                                .seed = run->cursor.seeds[place],
                                .start_row = (uint64_t)start.row,
                                .start_col = (uint64_t)start.col,
                                .goal_row = (uint64_t)goal.row,
                                .goal_col = (uint64_t)goal.col,
                                .cost = stated_cost(run, one, &given->summary),
                                .optimal_cost = stated_cost(run, one, best),
                                .expanded = given->summary.expanded};
        APPEND(one->queries, one->query_count, line);
        add_cost(&one->total, &given->summary);
        add_cost(&one->optimal_total, best);
        one->total.expanded += line.expanded;
        one->first_pass_ns += given->time_ns;
    }
}

/* Each round starts one algorithm further on, so that drift and position favour none. */
static void run_later_passes(workload_run *run) {
    const double share = (double)run->set.map_count / (double)run->work->maze_count;
    const pass_budget budget = {run->settings->passes, run->settings->seconds * share};
    for (size_t round = 0; round < budget.most; round++)
        for (size_t i = 0; i < run->count; i++) {
            participant *one = &run->participants[(round + i) % run->count];
            if (!one->is_timed || !takes_part(run, one) || !wants_pass(&one->clock, budget))
                continue;
            run_pass(&one->clock);
            /* This cannot fail, as the oracle has answered for the first pass. */
            judge_answers(&run->referee, algorithm_of(one), &one->clock.process);
        }
}

static void finish_set(const workload_run *run, participant *one) {
    if (takes_part(run, one) && !is_sound(&one->clock.process))
        one->failed_on = failing_queries(&one->clock);
    if (!takes_part(run, one) || !one->is_timed || run->cause)
        return;
    query_row *lines = one->queries + one->query_count - run->set.count;
    for (size_t i = 0; i < run->set.count; i++) {
        lines[i].time_ns = query_time_ns(&one->clock, i);
        lines[i].edit_ns = run->edit_count > 0 ? edit_time_ns(&one->clock, i) : NAN;
    }
    measure_memory(&one->clock);
    if (is_first_set(run))
        measure_pipe(&one->clock);
}

static void count_queries(workload_run *run) {
    const query_set *set = &run->set;
    run->digest = digest_queries(run->digest, set);
    for (size_t i = 0; i < set->count; i++) {
        const query_step asked = set->steps[i];
        run->edit_count += asked.edits.end - asked.edits.first;
        run->blocked_count += set->edit_count == 0 &&
                              (!mb_is_free(map_of(set, i), asked.start.row, asked.start.col) ||
                               !mb_is_free(map_of(set, i), asked.goal.row, asked.goal.col));
    }
    run->query_count += set->count;
}

static bool add_grid_costs(workload_run *run) {
    query_set on_grid = run->set;
    on_grid.rule = EIGHT_MOVES;
    judge other = {.most_queries = on_grid.count};
    begin_judging(&other, &on_grid);
    const answer_summary *paths = oracle_answers(&other, shortest_path_oracle(&on_grid));
    for (size_t i = 0; paths && i < on_grid.count; i++)
        add_cost(&run->on_grid, &paths[i]);
    const bool is_added = paths != NULL;
    close_judge(&other);
    return is_added;
}

static void run_set(workload_run *run) {
    participant *const end = run->participants + run->count;
    run_first_passes(run);
    const answer_summary *shortest = oracle_answers(&run->referee, shortest_path_oracle(&run->set));
    count_queries(run);
    if (shortest && (!is_any_angle(run->set.rule) || add_grid_costs(run))) {
        judge_first_passes(run, shortest);
        if (run->work->stated)
            run->on_lengths = remark_on_lengths(run->work, shortest);
        for (participant *one = run->participants; one < end; one++)
            if (takes_part(run, one) && is_sound(&one->clock.process))
                record_first_pass(run, one, shortest);
        run_later_passes(run);
    } else {
        run->cause = format_text("%s", failure_message());
    }
    for (participant *one = run->participants; one < end; one++)
        finish_set(run, one);
}

static bool has_next_set(workload_run *run) {
    bool is_any_left = false;
    for (const participant *one = run->participants; one < run->participants + run->count; one++)
        is_any_left |= one->is_timed && takes_part(run, one);
    if (!is_any_left || run->cause)
        return false;
    if (!next_query_set(run->work, &run->cursor, &run->set))
        run->cause = format_text("%s", failure_message());
    return !run->cause && run->set.count > 0;
}

void run_workload(const sweep_settings *settings, const planned_workload *planned,
                  const results *earlier, workload_run *run) {
    *run = (workload_run){.settings = settings,
                          .work = &planned->work,
                          .referee.most_queries = largest_set(&planned->work),
                          .on_lengths.text = "",
                          .digest = DIGEST_START};
    for (size_t i = 0; i < settings->algorithms.count; i++)
        if (planned->roles[i] != ROLE_NONE)
            APPEND(
                run->participants, run->count,
                new_participant(run, &settings->algorithms.entries[i], planned->roles[i], earlier));
    while (has_next_set(run)) {
        run_set(run);
        progress_within_step(
            fmin((double)run->cursor.mazes_made / (double)run->work->maze_count, 1));
    }
}

void free_workload_run(workload_run *run) {
    for (participant *one = run->participants; one < run->participants + run->count; one++) {
        close_timer(&one->clock);
        clear_query_set(&one->failed_on);
        free(one->queries);
    }
    free(run->participants);
    close_judge(&run->referee);
    close_cursor(&run->cursor);
    clear_query_set(&run->set);
}
