#include "sweep/tabulate.h"

#include "sweep/workload_run.h"
#include "system/memory.h"
#include "text/units.h"
#include "text/values.h"

#include <gsl/gsl_statistics_double.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

enum { MOST_LENGTH_GROUPS = 10 };

static result_row describe(const workload_run *run, const solver *entry, const json_t *machine) {
    const workload *work = run->work;
    const mb_algorithm *algorithm = entry->algorithm;
    const size_t mazes = run->cursor.map_count;
    const movement_rule rule = work->choice.rule;
    return (result_row){
        .workload = work->name,
        .size = (uint64_t)MAX(work->rows, work->cols),
        .moves = is_any_angle(rule) ? 0 : (uint64_t)rule.moves,
        .corners = rule.corners,
        .diagonal = rule.diagonal.denominator ? diagonal_length(rule.diagonal) : NAN,
        .ends = work->ends,
        .edits = run->edit_count,
        .goals = is_field(algorithm) ? MAX(work->choice.goals, 1) : 0,
        .grid_cost = is_any_angle(rule) ? path_cost(&run->on_grid) : NAN,
        .algorithm = algorithm->name,
        .queries = run->query_count,
        .time_ns = NAN,
        .time_low_ns = NAN,
        .time_high_ns = NAN,
        .prepare_ns = NAN,
        .peak_bytes = NAN,
        .cost = NAN,
        .optimal_cost = NAN,
        .expanded = NAN,
        .family = work->family ? work->family->name : "",
        .source = work->source,
        .rows = (uint64_t)work->rows,
        .cols = (uint64_t)work->cols,
        .kind = algorithm->kind,
        .textbook = algorithm->textbook ? algorithm->textbook : "",
        .count = "",
        .seed = work->choice.seed,
        .cpu = copy_text(json_string_value(json_object_get(machine, "cpu"))),
        .isa = copy_text(json_string_value(json_object_get(machine, "isa"))),
        .host = copy_text(json_string_value(json_object_get(machine, "host"))),
        .parameter = work->family ? mb_parameter_value(work->family->family, &work->recipe) : NAN,
        .mazes = mazes,
        .ground = work->has_costs ? GROUND_TERRAIN : GROUND_PLAIN,
        .cold_ns = NAN,
        .pipe_ns = NAN,
        .index_bytes = NAN,
        .traits = traits_text(algorithm->traits),
        .origin = origin_name(entry->origin)};
}

/* As the maze's owner counts moves. NAN without a path. */
static double user_cost(const workload_run *run, const answer_summary *path) {
    return path->found ? path_cost(path) / grid_moves_per_move(&run->work->reading) : NAN;
}

/* A field that is right is the optimal one. */
static const answer_summary *optimum_of(const workload_run *run, const participant *one,
                                        size_t query) {
    return is_field(algorithm_of(one)) ? &one->records[query].summary
                                       : &run->queries[query].shortest;
}

/* The interval comes from the spread of the largest thing that varied: mazes, queries or passes.
 * That holds the spread of the smaller ones too. Times are skewed to the right, so the margin is
 * taken on their logarithm. */
void estimate_time(const workload_run *run, const participant *one, result_row *row) {
    const size_t maps = run->cursor.map_count, queries = one->record_count;
    row->interval = maps > 1                               ? INTERVAL_MAZES
                    : run->work->is_sampled && queries > 1 ? INTERVAL_QUERIES
                                                           : INTERVAL_CLOCK;
    const size_t units = maps > 1                            ? maps
                         : row->interval == INTERVAL_QUERIES ? queries
                                                             : one->clock.pass_count;
    OWNED double *times_ns = allocate(MAX(units, queries), sizeof *times_ns);
    row->time_ns = 0;
    for (size_t i = 0; i < queries; i++) {
        times_ns[maps > 1 ? run->queries[i].asked.map : i] += one->records[i].time_ns;
        row->time_ns += one->records[i].time_ns / (double)queries;
    }
    for (size_t i = 0; row->interval == INTERVAL_CLOCK && i < units; i++)
        times_ns[i] = one->clock.passes[i].elapsed_ns;
    const double margin =
        mean_margin(times_ns, units, USUAL_RISK) / gsl_stats_mean(times_ns, 1, units);
    const interval time = log_interval(row->time_ns, hypot(margin, PROCESS_MARGIN));
    row->time_low_ns = time.low;
    row->time_high_ns = time.high;
}

static void fill_in_figures(const workload_run *run, const participant *one, result_row *row) {
    const solver_facts *facts = &one->clock.process.output->facts;
    answer_summary total = {0}, shortest = {0};
    row->expanded = row->cold_ns = 0;
    for (size_t i = 0; i < run->query_count; i++) {
        row->expanded += (double)one->records[i].summary.expanded;
        row->cold_ns += one->records[i].first_pass_ns / (double)run->query_count;
        add_cost(&total, &one->records[i].summary);
        add_cost(&shortest, optimum_of(run, one, i));
    }
    if (!row_kind(row)->gives_count) {
        row->cost = user_cost(run, &total);
        row->optimal_cost = user_cost(run, &shortest);
    }
    estimate_time(run, one, row);
    row->passes = one->clock.pass_count;
    row->prepare_ns = preparation_ns(&one->clock, row->mazes);
    row->peak_bytes = one->clock.peak_bytes;
    row->pipe_ns = one->clock.pipe_ns;
    row->index_bytes = facts->index_bytes;
    row->count = copy_text(facts->count);
    /* The letter keeps a spreadsheet from taking it for a number. */
    row->query_digest = format_text("q%016" PRIx64, run->digest);
}

static void add_samples(const participant *one, const result_row *row, run_tables *tables) {
    for (size_t i = 0; i < one->clock.pass_count; i++) {
        const timed_pass pass = one->clock.passes[i];
        add_row(tables, TABLE_SAMPLES,
                &(sample_row){row->workload, row->algorithm, i + 1, 1, pass.queries,
                              (uint64_t)pass.elapsed_ns});
    }
}

static void add_queries(const workload_run *run, const participant *one, const result_row *row,
                        run_tables *tables) {
    const bool has_costs = !row_kind(row)->gives_count;
    for (size_t i = 0; i < run->query_count; i++) {
        const query_step asked = run->queries[i].asked;
        const mb_cell start = to_user_cell(&run->work->reading, asked.start);
        const mb_cell goal = to_user_cell(&run->work->reading, asked.goal);
        const query_record *record = &one->records[i];
        add_row(tables, TABLE_QUERIES,
                &(query_row){row->workload, row->algorithm, i, asked.map,
                             run->cursor.seeds[asked.map], (uint64_t)start.row, (uint64_t)start.col,
                             (uint64_t)goal.row, (uint64_t)goal.col, record->time_ns, TIMED_ALONE,
                             has_costs ? user_cost(run, &record->summary) : NAN,
                             has_costs ? user_cost(run, optimum_of(run, one, i)) : NAN,
                             record->summary.expanded, run->edit_count ? record->edit_ns : NAN});
    }
}

typedef struct {
    double optimal_cost, time_ns;
} timed_length;

static int by_length(const void *first, const void *second) {
    const timed_length *a = first, *b = second;
    return ORDER(a->optimal_cost, b->optimal_cost);
}

static void add_lengths(const workload_run *run, const participant *one, const result_row *row,
                        run_tables *tables) {
    const size_t count = run->query_count, groups = MIN(count, MOST_LENGTH_GROUPS);
    OWNED timed_length *queries = allocate(count, sizeof *queries);
    for (size_t i = 0; i < count; i++)
        queries[i] = (timed_length){path_cost(&run->queries[i].shortest), one->records[i].time_ns};
    qsort(queries, count, sizeof *queries, by_length);
    for (size_t group = 0; group < groups; group++) {
        const size_t first = group * count / groups, size = (group + 1) * count / groups - first;
        length_row mean = {row->workload, row->algorithm, 0, size, 0};
        for (size_t i = first; i < first + size; i++) {
            mean.optimal_cost += queries[i].optimal_cost / (double)size;
            mean.time_ns += queries[i].time_ns / (double)size;
        }
        add_row(tables, TABLE_LENGTHS, &mean);
    }
}

/* On a scenario's stated lengths, on ends that had to be chosen, and on blocked ends. */
static workload_remark remark_on_workload(const workload_run *run) {
    const char *remark = run->on_lengths.text;
    if (run->work->lacks_ends)
        append_text(&remark, "the map has no ends of its own, so it got %zu random quer%s",
                    run->query_count, run->query_count == 1 ? "y" : "ies");
    if (run->blocked_count > 0)
        append_text(&remark, "%s%zu of %zu queries had a blocked end", *remark ? "; " : "",
                    run->blocked_count, run->query_count);
    return (workload_remark){remark, run->on_lengths.is_at_odds};
}

static void add_rows(const workload_run *run, const participant *one, const json_t *machine,
                     workload_remark remark, run_tables *tables) {
    const worker_output *result = one->clock.process.output;
    result_row row = describe(run, &one->clock.timed, machine);
    if (is_sound(&one->clock.process) && !run->cause) {
        fill_in_figures(run, one, &row);
        row.note = remark.text;
        row.flag = remark.is_at_odds ? FLAG_AT_ODDS : FLAG_NONE;
        if (is_much_pipe(&row))
            append_text(
                &row.note,
                "%sabout %s of each query of %s is the pipe, which a 'took' line would leave out",
                *remark.text ? "; " : "", human_time(row.pipe_ns), row.algorithm);
        add_samples(one, &row, tables);
        add_queries(run, one, &row, tables);
        if (row.source == SOURCE_SCENARIO)
            add_lengths(run, one, &row, tables);
    } else if (!result || is_sound(&one->clock.process)) {
        row.status = RAN_SKIPPED;
        row.note = one->excuse ? one->excuse : run->cause;
    } else {
        const char *last_words = last_line_printed(&one->clock.process);
        row.status = result->state.status;
        row.flag = one->is_timed ? FLAG_NONE : FLAG_CROSS_CHECK;
        row.note = format_text("%s%s%s%s", one->is_timed ? "" : "in a cross-check, ",
                               result->state.cause.text, *last_words ? "; it last printed: " : "",
                               last_words);
    }
    add_row(tables, TABLE_RESULTS, &row);
}

/* A failed cross-check comes first, as a workload counts as whole once its planned rows are. */
run_tables tabulate(const workload_run *run, const json_t *machine) {
    run_tables tables = {0};
    const workload_remark remark = remark_on_workload(run);
    const participant *const end = run->participants + run->count;
    for (const participant *one = run->participants; one < end; one++)
        if (!one->is_timed && one->failed_on.count > 0)
            add_rows(run, one, machine, remark, &tables);
    for (const participant *one = run->participants; one < end; one++)
        if (one->is_timed)
            add_rows(run, one, machine, remark, &tables);
    return tables;
}
