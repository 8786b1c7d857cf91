#include "sweep/describe.h"

#include "run/provenance.h"
#include "run/record.h"
#include "system/digest.h"
#include "system/memory.h"
#include "text/values.h"

#include <inttypes.h>

/* Stored runs hold this digest, so it must not change. */
static uint64_t digest_file_content(const query_set *file) {
    const mb_grid *map = file->maps;
    uint64_t digest = digest_bytes(DIGEST_START, &map->cols, sizeof map->cols);
    digest =
        digest_bytes(digest_bytes(digest, map->bits, bits_size(map)), map->costs, costs_size(map));
    for (const query_step *one = file->steps; one < file->steps + file->count; one++)
        digest = digest_bytes(digest, (mb_cell[]){one->start, one->goal}, 2 * sizeof(mb_cell));
    return file->edit_count > 0 ? digest_queries(digest, file) : digest;
}

static json_t *count_or_null(uint64_t count) {
    return count > 0 ? json_integer((json_int_t)count) : json_null();
}

static json_t *describe_end(bool is_given, mb_cell end) {
    return is_given ? json_sprintf("%d,%d", end.row, end.col) : json_null();
}

static json_t *describe_settings(const sweep_plan *plan) {
    const sweep_settings *settings = plan->settings;
    const query_choice *choice = &settings->choice;
    json_t *families = json_array(), *sizes = json_array(), *algorithms = json_array();
    json_t *files = json_object();
    for (size_t i = 0; i < settings->family_count; i++)
        json_array_append_new(families, json_string(settings->families[i].name));
    for (size_t i = 0; settings->family_count > 0 && i < settings->size_count; i++) {
        const mb_recipe size = settings->sizes[i];
        json_array_append_new(sizes, size.rows == size.cols
                                         ? json_integer(size.rows)
                                         : json_sprintf("%dx%d", size.rows, size.cols));
    }
    for (size_t i = 0; i < settings->algorithms.count; i++)
        json_array_append_new(algorithms,
                              json_string(settings->algorithms.entries[i].algorithm->name));
    for (size_t i = 0; i < plan->count; i++) {
        const workload *work = &plan->workloads[i].work;
        if (!work->family)
            json_object_set_new(files, work->name,
                                describe_digest(digest_file_content(&work->file)));
    }
    const movement_rule rule = choice->rule;
    return json_pack("{so so ss* so* so* ss* so* so so so so so so sI sI so so sI sf so sf}",
                     "seed", json_sprintf("%" PRIu64, choice->seed), "moves",
                     is_any_angle(rule) ? json_string("any") : json_integer(rule.moves), "corners",
                     rule.corners ? corner_names[rule.corners] : NULL, "diagonal",
                     rule.diagonal.denominator ? json_real(diagonal_length(rule.diagonal)) : NULL,
                     "unreachable", choice->unreachable > 0 ? json_real(choice->unreachable) : NULL,
                     "edits", choice->edits ? edit_pattern_names[choice->edits] : NULL, "goals",
                     choice->goals ? count_or_null(choice->goals) : NULL, "families", families,
                     "sizes", sizes, "files", files, "algorithms", algorithms, "queries",
                     count_or_null(choice->queries), "mazes", count_or_null(settings->mazes),
                     "fewest_mazes", (json_int_t)settings->fewest_mazes, "cells",
                     (json_int_t)settings->cells, "start",
                     describe_end(choice->hints.start_is_given, choice->hints.start), "goal",
                     describe_end(choice->hints.goal_is_given, choice->hints.goal), "passes",
                     (json_int_t)settings->passes, "seconds", settings->seconds, "timeout",
                     settings->timeout > 0 ? json_real(settings->timeout) : json_null(),
                     "prepare_timeout", settings->prepare_timeout);
}

static json_t *describe_input(const workload *work) {
    const maze_hints *hints = &work->choice.hints;
    const bool is_maze = work->source == SOURCE_MAZE;
    const char *walls = hints->walls ? shell_word(hints->walls) : NULL;
    const char *cell =
        is_maze && hints->cell_pixels ? format_text(" --cell %d", hints->cell_pixels) : NULL;
    const char *words = format_text("%s%s%s%s", hints->has_costs ? " --costs" : "",
                                    walls ? " --wall " : "", walls ? walls : "", cell ? cell : "");
    const char *options = printable_text(words + (*words == ' ')),
               *map = printable_text(work->map_path);
    return json_pack("{ss ss}", "map", map, "options", options);
}

static json_t *add_part(json_t *record, const char *key, json_t *part) {
    json_object_set_new(record, key, part);
    return part;
}

static void add_workloads(const sweep_plan *plan, json_t *record) {
    json_t *places = add_part(record, "plan", json_object());
    json_t *inputs = add_part(record, "inputs", json_object());
    json_t *parameters = add_part(record, "parameter_names", json_object());
    json_t *unseeded = add_part(record, "unseeded", json_array());
    for (size_t i = 0; i < plan->count; i++) {
        const planned_workload *planned = &plan->workloads[i];
        const workload *work = &planned->work;
        add_part(places, work->name,
                 json_pack("{sI sI sI}", "place", (json_int_t)i, "shard",
                           (json_int_t)planned->shard, "rows", (json_int_t)planned->row_count));
        if (!work->family)
            add_part(inputs, work->name, describe_input(work));
        else if (work->family->family->parameter)
            add_part(parameters, work->family->family->name,
                     json_string(work->family->family->parameter->meaning));
        if (work->family && planned->ignores_seed &&
            (i == 0 || planned[-1].work.family != work->family))
            json_array_append_new(unseeded, json_string(work->family->name));
    }
}

static void add_summaries(const sweep_settings *settings, json_t *record) {
    json_t *summaries = add_part(record, "summaries", json_object());
    for (size_t i = 0; i < settings->family_count; i++)
        add_part(summaries, settings->families[i].family->name,
                 json_string(settings->families[i].family->summary));
    for (size_t i = 0; i < settings->algorithms.count; i++) {
        const mb_algorithm *algorithm = settings->algorithms.entries[i].algorithm;
        add_part(summaries, algorithm->name, json_string(printable_text(algorithm->summary)));
    }
}

/* Adds the options that load the user's solvers, and returns their digests. NULL on failure. */
static json_t *add_solvers(const catalog *algorithms, json_t *record) {
    json_t *options = add_part(record, "solvers", json_object());
    json_auto_t *digests = must_have(json_object());
    for (const solver *entry = algorithms->entries; entry < algorithms->entries + algorithms->count;
         entry++) {
        if (entry->origin == ORIGIN_BUILT_IN)
            continue;
        const char **files = source_files(entry->origin, entry->source);
        const char *option = solver_option(entry), *printable = printable_text(option + 1);
        add_part(options, entry->algorithm->name, json_string(printable));
        if (!add_part(digests, entry->algorithm->name, digest_files(files)))
            return NULL;
    }
    return json_incref(digests);
}

json_t *describe_sweep(const sweep_plan *plan, shard_choice shard) {
    json_auto_t *record = must_have(
        json_pack("{si so so so s[o] sI}", "format", RUN_FORMAT, "command", describe_command(),
                  "started", describe_now(), "settings", describe_settings(plan), "machines",
                  describe_machine(), "workloads", (json_int_t)plan->count));
    if (!add_part(record, "build",
                  describe_build(add_solvers(&plan->settings->algorithms, record))))
        return NULL;
    add_workloads(plan, record);
    add_summaries(plan->settings, record);
    if (shard.count > 0)
        add_part(record, "shard",
                 json_pack("{sI sI}", "index", (json_int_t)shard.index, "count",
                           (json_int_t)shard.count));
    return as_stored(record);
}
