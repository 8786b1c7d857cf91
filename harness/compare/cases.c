#include "compare/cases.h"

#include "system/files.h"
#include "system/memory.h"
#include "text/values.h"
#include "validate/fitness.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    ROTATED_CELLS = 1 << 20,
    MOST_MAZES = 256,
    QUERIES_A_MAP = 256,
    QUERIES_AN_INDEX = 1 << 15, /* so that a sample need not preprocess often */
    MOST_SCENARIO_QUERIES = 4096,
    /* For searches that preprocess, and for solvers that may be interpreted. */
    SMALL_SIDE = 65
};

/* Searches get open ground, clutter and corridors, which a tuned form may each treat differently. A
 * counter has work to do only where there are many paths of its kind. */
static const struct {
    mb_kind kind;
    const char *family;
    int32_t side;
    unsigned needed_traits;
} default_workloads[] = {
    {MB_SEARCH, "hills", 129, MB_COSTS}, {MB_SEARCH, "rooms", 257, 0},
    {MB_SEARCH, "random:0.3", 129, 0},   {MB_SEARCH, "backtracker", 129, 0},
    {MB_COUNT_CATALAN, "open", 257, 0},  {MB_COUNT_CATALAN, "random:0.1", 129, 0},
    {MB_COUNT_MONOTONE, "open", 257, 0}, {MB_COUNT_MONOTONE, "random:0.1", 129, 0},
    {MB_COUNT_SHORTEST, "open", 129, 0}, {MB_COUNT_SHORTEST, "braid", 129, 0}};

typedef struct {
    paired_cases *cases;
    const paired_choice *choice;
    const solver *entry;
} case_adder;

static bool wants_random_ends(const case_adder *self) {
    return self->entry->algorithm->kind == MB_SEARCH;
}

static uint64_t usual_queries(const case_adder *self) {
    return self->entry->algorithm->traits & MB_PREPROCESSES ? QUERIES_AN_INDEX : QUERIES_A_MAP;
}

static query_choice queries_for(const case_adder *self, uint64_t usual_count) {
    query_choice queries = self->choice->queries;
    queries.queries = !wants_random_ends(self) ? 0
                      : queries.queries        ? queries.queries
                                               : usual_count;
    queries.wants_corners = !wants_random_ends(self);
    return queries;
}

/* Gives the workload its first set of queries, unless another algorithm has had it already. */
static const paired_workload *keep_workload(const case_adder *self, const workload *work) {
    paired_cases *cases = self->cases;
    for (const paired_workload *kept = cases->workloads;
         kept < cases->workloads + cases->workload_count; kept++)
        if (strcmp(kept->name, work->name) == 0 && kept->queries_a_map == work->choice.queries)
            return kept;
    APPEND(cases->workloads, cases->workload_count,
           (paired_workload){format_text("%s", work->name), work->choice.queries, {0}});
    paired_workload *added = &cases->workloads[cases->workload_count - 1];
    workload_cursor cursor = {0};
    const bool is_made = next_query_set(work, &cursor, &added->queries);
    close_cursor(&cursor);
    return is_made ? added : NULL;
}

static bool add_cases_on(const case_adder *self, const workload *work) {
    const paired_workload *kept = keep_workload(self, work);
    if (!kept)
        return false;
    const int only_moves = self->choice->queries.moves;
    paired_case added = {.entry = self->entry, .workload = kept->name, .queries = kept->queries};
    for (added.queries.moves = 4; added.queries.moves <= 8; added.queries.moves += 4)
        if ((!only_moves || added.queries.moves == only_moves) && added.queries.count > 0 &&
            can_take(self->entry->algorithm, &added.queries))
            APPEND(self->cases->each, self->cases->count, added);
    return true;
}

static bool add_family(const case_adder *self, const family_choice *family, const mb_recipe *sizes,
                       size_t size_count) {
    const query_choice queries = queries_for(self, usual_queries(self));
    bool is_added = true;
    for (const mb_recipe *size = sizes; is_added && size < sizes + size_count; size++) {
        const size_t cells = (size_t)size->rows * (size_t)size->cols;
        const size_t mazes = MIN((ROTATED_CELLS + cells - 1) / cells, MOST_MAZES);
        workload work;
        is_added =
            family_workload(family, *size, mazes, &queries, &work) && add_cases_on(self, &work);
        free_workload(&work);
    }
    return is_added;
}

static bool add_file(const case_adder *self, size_t place) {
    const char *path = self->choice->files[place];
    const bool is_scenario = has_extension(path, ".scen");
    if (is_scenario && !wants_random_ends(self))
        return true;
    const query_choice queries =
        queries_for(self, is_scenario ? MOST_SCENARIO_QUERIES : usual_queries(self));
    OWNED char *name = name_file_workload(self->choice->files, self->choice->file_count, path);
    workload work;
    const bool is_added = file_workload(path, name, &queries, &work) && add_cases_on(self, &work);
    free_workload(&work);
    return is_added;
}

static bool add_defaults(const case_adder *self) {
    const mb_algorithm *algorithm = self->entry->algorithm;
    const paired_choice *choice = self->choice;
    const bool is_slow =
        algorithm->traits & MB_PREPROCESSES || self->entry->origin == ORIGIN_EXTERNAL;
    bool is_added = true;
    for (size_t i = 0; is_added && i < COUNT_OF(default_workloads); i++) {
        if (default_workloads[i].kind != algorithm->kind ||
            default_workloads[i].needed_traits & ~algorithm->traits)
            continue;
        OWNED char *name = format_text("%s", default_workloads[i].family);
        family_choice family = {.name = name};
        const int32_t length = is_slow ? SMALL_SIDE : default_workloads[i].side;
        const mb_recipe usual = {.rows = length, .cols = length};
        is_added = parse_family(name, &family.family, &family.recipe) &&
                   add_family(self, &family, choice->size_count ? choice->sizes : &usual,
                              MAX(choice->size_count, 1));
    }
    return is_added;
}

/* Preparation is timed on the last workload. */
static bool add_cases_of(const case_adder *self) {
    const paired_choice *choice = self->choice;
    paired_cases *cases = self->cases;
    const size_t first = cases->count;
    bool is_added = choice->family_count || choice->file_count || add_defaults(self);
    for (size_t i = 0; is_added && i < choice->family_count; i++)
        is_added = add_family(self, &choice->families[i], choice->sizes, choice->size_count);
    for (size_t i = 0; is_added && i < choice->file_count; i++)
        is_added = add_file(self, i);
    if (is_added && cases->count > first) {
        paired_case preparation = cases->each[cases->count - 1];
        preparation.times_preparation = true;
        APPEND(cases->each, cases->count, preparation);
    }
    return is_added;
}

bool make_paired_cases(const build *subject, const catalog *chosen, const paired_choice *choice,
                       paired_cases *cases) {
    *cases = (paired_cases){0};
    for (size_t i = 0; i < subject->solvers.count; i++) {
        const case_adder adder = {cases, choice, &subject->solvers.entries[i]};
        if (catalog_look_up(chosen, adder.entry->algorithm->name) && !add_cases_of(&adder))
            return false;
    }
    return true;
}

void free_paired_cases(paired_cases *cases) {
    for (size_t i = 0; i < cases->workload_count; i++) {
        clear_query_set(&cases->workloads[i].queries);
        free(cases->workloads[i].name);
    }
    free(cases->workloads);
    free(cases->each);
}

char *paired_case_name(const paired_case *named) {
    return format_text("%s%s %s%s", named->entry->algorithm->name,
                       named->queries.moves == 8 ? "/8" : "", named->workload,
                       named->times_preparation ? " prepare" : "");
}

bool has_case(const build *searched, const paired_case *wanted) {
    const solver *entry = find_entry(searched, wanted->entry->algorithm->name);
    const unsigned needed =
        is_terrain(&wanted->queries) ? wanted->entry->algorithm->traits & MB_COSTS : 0;
    return entry && entry->algorithm->kind == wanted->entry->algorithm->kind &&
           !(needed & ~entry->algorithm->traits) && can_take(entry->algorithm, &wanted->queries);
}
