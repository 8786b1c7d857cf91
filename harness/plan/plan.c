#include "plan/plan.h"

#include "system/failure.h"
#include "system/memory.h"
#include "text/values.h"
#include "validate/kinds.h"
#include "validate/paths.h"
#include "workload/sets.h"

#include <mazebench/count.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

/* A branch predictor cannot learn so many of even the smallest mazes. */
enum { MOST_SMALL_MAZES = 1024 };

/* Each of these has hundreds of queries. */
enum { MAZES_WITH_EDITS = 4 };

static bool add_family_workload(const sweep_settings *settings, const family_choice *family,
                                mb_recipe size, workload_list *list) {
    const uint64_t cells = (uint64_t)size.rows * (uint64_t)size.cols;
    const uint64_t for_cells = MIN((settings->cells + cells - 1) / cells, MOST_SMALL_MAZES);
    const uint64_t usual = settings->choice.edits != EDITS_NONE
                               ? MAZES_WITH_EDITS
                               : MAX(for_cells, settings->fewest_mazes);
    return family_workload(family, size, settings->mazes ? settings->mazes : usual,
                           &settings->choice, &list->each[list->count++]);
}

static bool add_family(sweep_settings settings, const family_choice *family, workload_list *list) {
    for (size_t i = 0; i < settings.size_count; i++)
        if (!add_family_workload(&settings, family, settings.sizes[i], list))
            return false;
    if (settings.random_queries == 0)
        return true;
    settings.choice.queries = settings.random_queries;
    if (!add_family_workload(&settings, family, settings.random_size, list))
        return false;
    append_text(&list->each[list->count - 1].name, "-random-ends");
    return true;
}

/* It has the file's own name, or its path where another of the files has that name too. */
static bool add_file(const sweep_settings *settings, const char *path, workload_list *list) {
    if (!strpbrk(path, "./") && strcmp(path, "-") != 0 && access(path, F_OK) != 0)
        return failure("there is no suite or file '%s'; 'mazebench list' shows the suites", path);
    size_t namesakes = 0;
    for (size_t i = 0; i < settings->file_count; i++)
        namesakes += strcmp(basename(settings->files[i]), basename(path)) == 0;
    const char *name = printable_text(namesakes > 1 ? path : basename(path));
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->each[i].name, name) == 0)
            return failure("two workloads are named %s; give it once, or rename a file", name);
    return file_workload(path, name, &settings->choice, &list->each[list->count++]);
}

bool list_workloads(const sweep_settings *settings, workload_list *list) {
    const size_t most = settings->family_count * (settings->size_count + 1) + settings->file_count;
    *list = (workload_list){.each = KEPT_ARRAY(most, sizeof *list->each)};
    bool added = true;
    for (size_t i = 0; added && i < settings->family_count; i++)
        added = add_family(*settings, &settings->families[i], list);
    for (size_t i = 0; added && i < settings->file_count; i++)
        added = add_file(settings, settings->files[i], list);
    return added;
}

/* A family is judged by a few small mazes, the same in every sweep. */
enum { PREVIEW_MAZES = 16, PREVIEW_SIDE = 129 };

static bool preview_family(const workload *work, query_set *preview) {
    const query_choice corners = {.rule = work->choice.rule};
    const mb_recipe size = {.rows = PREVIEW_SIDE,
                            .cols = PREVIEW_SIDE + 2 * (work->rows != work->cols)};
    workload small;
    workload_cursor cursor = {0};
    const bool made = family_workload(work->family, size, PREVIEW_MAZES, &corners, &small) &&
                      next_query_set(&small, &cursor, preview);
    close_cursor(&cursor);
    return made;
}

static bool is_nearly_always_zero(mb_kind kind, const query_set *preview) {
    size_t positive = 0;
    mpz_t count;
    mpz_init(count);
    for (size_t i = 0; i < preview->count; i++) {
        const query_step *one = &preview->steps[i];
        if (mb_count_paths(count, map_of(preview, i), kind, one->start, one->goal, NULL) != MB_OK)
            out_of_memory();
        positive += mpz_sgn(count) > 0;
    }
    mpz_clear(count);
    return positive <= preview->count / 4;
}

static role role_of(const mb_algorithm *algorithm, bool is_named, const planned_workload *planned,
                    const query_set *preview) {
    const workload *work = &planned->work;
    const maze_hints *hints = &work->choice.hints;
    const bool is_like_preview = !work->family || (planned->ignores_seed && !work->is_sampled &&
                                                   !hints->start_is_given && !hints->goal_is_given);
    if (!can_take(algorithm, preview) || (algorithm->traits & MB_OPEN_SQUARE && !is_like_preview))
        return ROLE_NONE;
    if (is_field(algorithm) && work->reading.has_rooms) /* its total would count the gaps too */
        return ROLE_NONE;
    if (is_named)
        return ROLE_TIMED;
    if (algorithm == terrain_oracle()) /* on plain maps it would take half of the sweep's time */
        return work->has_costs ? ROLE_TIMED : ROLE_NONE;
    const problem_kind *kind = kind_for(algorithm, preview->rule);
    if (!kind->gives_count)
        return !work->has_costs || algorithm->traits & MB_COSTS ? ROLE_TIMED : ROLE_NONE;
    if (work->source == SOURCE_SCENARIO || work->is_sampled ||
        (!work->family && algorithm->traits & MB_OPEN_SQUARE))
        return ROLE_NONE;
    return work->family && kind->goes_south_east && is_nearly_always_zero(algorithm->kind, preview)
               ? ROLE_CROSS_CHECK
               : ROLE_TIMED;
}

/* Fills in the roles, the number of rows, and whether the family ignores the seed. */
static bool assign_roles(const sweep_settings *settings, planned_workload *planned) {
    workload *work = &planned->work;
    query_set preview = {0};
    if (work->family && !preview_family(work, &preview))
        return false;
    planned->ignores_seed = preview.map_count == 1 && !work->family->family->parameter;
    if (planned->ignores_seed) {
        /* In the workload with random ends, the one maze gets the queries of them all. */
        if (work->choice.queries != random_query_count(&settings->choice))
            work->choice.queries *= work->maze_count;
        work->maze_count = 1;
    }
    planned->roles = KEPT_ARRAY(settings->algorithms.count, sizeof *planned->roles);
    for (size_t i = 0; i < settings->algorithms.count; i++) {
        const solver *entry = &settings->algorithms.entries[i];
        planned->roles[i] = role_of(
            entry->algorithm, settings->are_built_ins_named || entry->origin != ORIGIN_BUILT_IN,
            planned, work->family ? &preview : &work->file);
        planned->row_count += planned->roles[i] == ROLE_TIMED;
    }
    clear_query_set(&preview);
    return planned->row_count > 0 ||
           failure("none of the algorithms runs on %s with %s; 'mazebench list' shows what "
                   "each takes",
                   work->name, rule_name(work->choice.rule));
}

static int heaviest_first(const void *first, const void *second) {
    const planned_workload *a = *(planned_workload *const *)first,
                           *b = *(planned_workload *const *)second;
    return a->weight != b->weight ? ORDER(b->weight, a->weight) : ORDER(a, b);
}

/* The heaviest workload left goes to the lightest shard. */
static void deal_shards(sweep_plan *plan, uint64_t shard_count) {
    const size_t used = shard_count < plan->count ? shard_count : plan->count;
    OWNED double *loads = allocate(used, sizeof *loads);
    OWNED planned_workload **order = allocate(plan->count, sizeof *order);
    for (size_t i = 0; i < plan->count; i++)
        order[i] = &plan->workloads[i];
    qsort(order, plan->count, sizeof *order, heaviest_first);
    for (size_t i = 0; i < plan->count; i++) {
        size_t lightest = 0;
        for (size_t shard = 1; shard < used; shard++)
            if (loads[shard] < loads[lightest])
                lightest = shard;
        loads[lightest] += order[i]->weight;
        order[i]->shard = lightest + 1;
    }
}

bool make_plan(const sweep_settings *settings, uint64_t shard_count, sweep_plan *plan) {
    workload_list list;
    if (!list_workloads(settings, &list))
        return false;
    *plan = (sweep_plan){settings, KEPT_ARRAY(list.count, sizeof *plan->workloads), list.count};
    for (size_t i = 0; i < plan->count; i++) {
        planned_workload *planned = &plan->workloads[i];
        const workload *work = &planned->work;
        planned->work = list.each[i];
        if (!assign_roles(settings, planned))
            return false;
        const size_t queries = work->maze_count * queries_a_map(work),
                     goals = queries * MAX(work->choice.goals, 1);
        if (goals > MOST_WORKLOAD_QUERIES)
            return failure(
                "%s would have %zu %s, and the limit is %d; give fewer --mazes or --queries",
                work->name, goals, goals > queries ? "goals" : "queries", MOST_WORKLOAD_QUERIES);
        planned->weight = (double)work->rows * work->cols * (double)queries;
    }
    deal_shards(plan, shard_count);
    return true;
}
