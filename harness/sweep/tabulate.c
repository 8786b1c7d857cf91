#include "sweep/tabulate.h"

#include "run/provenance.h"
#include "run/times.h"
#include "system/memory.h"
#include "text/units.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_LENGTH_GROUPS = 10 };

/* The columns that a row has whether or not its algorithm ran. */
static result_row describe(const workload_run *run, const solver *entry) {
    const workload *work = run->work;
    const mb_algorithm *algorithm = entry->algorithm;
    const movement_rule rule = work->choice.rule;
    const machine here = this_machine();
    return (result_row){
        .workload = work->name,
        .family = work->family ? work->family->name : "",
        .parameter = work->family ? mb_parameter_value(work->family->family, &work->recipe) : NAN,
        .source = work->source,
        .seed = work->choice.seed,
        .size = (uint64_t)MAX(work->rows, work->cols),
        .rows = (uint64_t)work->rows,
        .cols = (uint64_t)work->cols,
        .ground = work->has_costs ? GROUND_TERRAIN : GROUND_PLAIN,
        .moves = is_any_angle(rule) ? 0 : (uint64_t)rule.moves,
        .corners = rule.corners,
        .diagonal = rule.diagonal.denominator ? diagonal_length(rule.diagonal) : NAN,
        .mazes = run->cursor.map_count,
        .queries = run->query_count,
        .ends = work->ends,
        .edits = run->edit_count,
        .goals = is_field(algorithm) ? MAX(work->choice.goals, 1) : 0,
        .grid_cost = is_any_angle(rule) ? path_cost(&run->on_grid) : NAN,
        .algorithm = algorithm->name,
        .kind = algorithm->kind,
        .textbook = algorithm->textbook ? algorithm->textbook : "",
        .traits = traits_text(algorithm->traits),
        .origin = origin_name(entry->origin),
        .cpu = here.cpu,
        .isa = here.isa,
        .host = here.host};
}

static void add_figures(const workload_run *run, const participant *one, result_row *row) {
    const timer *clock = &one->clock;
    row->query_rows = one->queries;
    row->query_row_count = one->query_count;
    for (size_t i = 0; i < clock->pass_count; i++)
        APPEND_KEPT(row->sample_rows, row->sample_row_count,
                    (sample_row){.workload = row->workload,
                                 .algorithm = row->algorithm,
                                 .pass = i + 1,
                                 .repeats = 1,
                                 .queries = clock->passes[i].queries,
                                 .elapsed_ns = (uint64_t)clock->passes[i].elapsed_ns});
    /* The spread of the largest thing that varied holds that of the smaller ones too. */
    row->interval = row->mazes > 1                              ? INTERVAL_MAZES
                    : run->work->is_sampled && row->queries > 1 ? INTERVAL_QUERIES
                                                                : INTERVAL_CLOCK;
    estimate_time(row);
    row->passes = clock->pass_count;
    row->cold_ns = one->first_pass_ns / (double)row->queries;
    row->prepare_ns = preparation_ns(clock, row->mazes);
    row->pipe_ns = clock->pipe_ns;
    row->peak_bytes = clock->peak_bytes;
    row->index_bytes = clock->process.output->facts.index_bytes;
    row->count = copy_text(clock->process.output->facts.count);
    row->cost = stated_cost(run, one, &one->total);
    row->optimal_cost = stated_cost(run, one, &one->optimal_total);
    row->expanded = (double)one->total.expanded;
    /* The letter keeps a spreadsheet from taking it for a number. */
    row->query_digest = format_text("q%016" PRIx64, run->digest);
}

/* A query without a path counts as the shortest. */
static int by_length(const void *first, const void *second) {
    const query_row *a = first, *b = second;
    return ORDER(fmax(a->optimal_cost, 0), fmax(b->optimal_cost, 0));
}

static void add_lengths(result_row *row) {
    const size_t count = row->query_row_count, groups = MIN(count, MOST_LENGTH_GROUPS);
    OWNED query_row *sorted = allocate(count, sizeof *sorted);
    qsort(memcpy(sorted, row->query_rows, count * sizeof *sorted), count, sizeof *sorted,
          by_length);
    for (size_t group = 0; group < groups; group++) {
        const size_t first = group * count / groups, size = (group + 1) * count / groups - first;
        length_row mean = {.workload = row->workload, .algorithm = row->algorithm, .queries = size};
        for (size_t i = first; i < first + size; i++) {
            mean.optimal_cost += fmax(sorted[i].optimal_cost, 0) / (double)size;
            mean.time_ns += sorted[i].time_ns / (double)size;
        }
        APPEND_KEPT(row->length_rows, row->length_row_count, mean);
    }
}

static void add_remark(result_row *row, const char *remark) {
    append_text(&row->note, "%s%s", *row->note ? "; " : "", remark);
}

static void add_remarks(const workload_run *run, result_row *row) {
    row->note = run->on_lengths.text;
    row->flag = run->on_lengths.is_at_odds ? FLAG_AT_ODDS : FLAG_NONE;
    if (run->work->lacks_ends)
        add_remark(row, format_text("the map has no ends of its own, so it got %zu random quer%s",
                                    run->query_count, run->query_count == 1 ? "y" : "ies"));
    if (run->blocked_count > 0)
        add_remark(row, format_text("%zu of %zu queries had a blocked end", run->blocked_count,
                                    run->query_count));
    if (is_much_pipe(row))
        add_remark(row, format_text("about %s of each query of %s is the pipe, which a 'took' line "
                                    "would leave out",
                                    human_time(row->pipe_ns), row->algorithm));
}

static void add_failure(const workload_run *run, const participant *one, result_row *row) {
    row->time_ns = row->time_low_ns = row->time_high_ns = row->cold_ns = NAN;
    row->prepare_ns = row->pipe_ns = row->peak_bytes = row->index_bytes = NAN;
    row->cost = row->optimal_cost = row->expanded = NAN;
    row->count = row->query_digest = "";
    row->status = RAN_SKIPPED;
    row->note = one->excuse ? one->excuse : run->cause;
    const worker *process = &one->clock.process;
    if (!process->output || is_sound(process))
        return;
    const char *last_words = last_line_printed(process);
    row->status = process->output->state.status;
    row->flag = one->is_timed ? FLAG_NONE : FLAG_CROSS_CHECK;
    row->note = format_text("%s%s%s%s", one->is_timed ? "" : "in a cross-check, ",
                            process->output->state.cause.text,
                            *last_words ? "; it last printed: " : "", last_words);
}

static result_row make_row(const workload_run *run, const participant *one) {
    result_row row = describe(run, &one->clock.timed);
    if (!is_sound(&one->clock.process) || run->cause) {
        add_failure(run, one, &row);
        return row;
    }
    add_figures(run, one, &row);
    add_remarks(run, &row);
    if (row.source == SOURCE_SCENARIO && !row_kind(&row)->gives_count)
        add_lengths(&row);
    return row;
}

/* A failed cross-check comes first, as a workload counts as whole once its planned rows are. */
results tabulate(const workload_run *run) {
    results made = {0};
    const participant *const end = run->participants + run->count;
    for (const participant *one = run->participants; one < end; one++)
        if (!one->is_timed && one->failed_on.count > 0)
            APPEND_KEPT(made.rows, made.count, make_row(run, one));
    for (const participant *one = run->participants; one < end; one++)
        if (one->is_timed)
            APPEND_KEPT(made.rows, made.count, make_row(run, one));
    return made;
}
