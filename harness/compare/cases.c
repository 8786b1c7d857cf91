#include "compare/cases.h"

#include "plan/plan.h"
#include "plan/suite.h"
#include "system/files.h"
#include "system/memory.h"
#include "text/values.h"
#include "validate/kinds.h"
#include "workload/sets.h"

#include <string.h>

enum {
    CELLS = 1 << 20, /* in enough different mazes that a branch predictor cannot learn them */
    QUERIES_A_MAP = 256,
    QUERIES_AN_INDEX = 1 << 15, /* so that a sample need not preprocess often */
    SCENARIO_QUERIES = 4096,
    TINY_SIDE = 17,
    SMALL_SIDE = 65 /* for searches that preprocess, and for programs, which may be interpreted */
};

/* A workload's first set is made once, for all the algorithms that want it. */
static bool first_set_of(const workload *work, query_set *set) {
    static struct made_set {
        const char *name;
        uint64_t mazes, queries, seed;
        query_set set;
    } * made;
    static size_t count;
    for (const struct made_set *each = made; each < made + count; each++)
        if (work->family && strcmp(each->name, work->name) == 0 &&
            each->mazes == work->maze_count && each->queries == work->choice.queries &&
            each->seed == work->choice.seed) {
            *set = each->set;
            return true;
        }
    workload_cursor cursor = {0};
    const bool is_made = next_query_set(work, &cursor, set);
    close_cursor(&cursor);
    APPEND_KEPT(made, count,
                (struct made_set){work->name, work->maze_count, work->choice.queries,
                                  work->choice.seed, *set});
    return is_made;
}

/* A search gets random queries, and a counter the ends of the maze itself. */
static bool add_cases(const solver *entry, sweep_settings settings, paired_cases *cases) {
    const bool has_random_ends = is_search(entry->algorithm);
    settings.fewest_mazes = 1;
    settings.mazes = 0;
    settings.choice.wants_corners = !has_random_ends;
    settings.choice.scenario_queries = settings.choice.queries ? 0 : SCENARIO_QUERIES;
    if (!has_random_ends || !settings.choice.queries)
        settings.choice.queries = !has_random_ends      ? 0
                                  : preprocesses(entry) ? QUERIES_AN_INDEX
                                                        : QUERIES_A_MAP;
    workload_list list;
    if (!list_workloads(&settings, &list))
        return false;
    for (const workload *work = list.each; work < list.each + list.count; work++) {
        paired_case added = {.entry = entry, .workload = work->name};
        if (work->source == SOURCE_SCENARIO && !has_random_ends)
            continue;
        if (!first_set_of(work, &added.queries))
            return false;
        for (const movement_rule *rule = usual_rules; is_chosen_rule(*rule); rule++) {
            added.queries.rule = *rule;
            if (is_wanted_rule(*rule, settings.choice.rule) &&
                can_take(entry->algorithm, &added.queries))
                APPEND_KEPT(cases->each, cases->count, added);
        }
    }
    return true;
}

static bool add_default_cases(const solver *entry, const sweep_settings *given, const char *kind,
                              paired_cases *cases) {
    const char *path = find_resource("datasets/gate/defaults.json");
    json_auto_t *defaults = path ? load_suite(path) : NULL;
    const json_t *suites = json_object_get(defaults, kind);
    for (size_t i = 0; i < json_array_size(suites); i++) {
        sweep_settings settings = *given;
        mb_recipe small = {.rows = SMALL_SIDE, .cols = SMALL_SIDE};
        if (!apply_suite(path, json_array_get(suites, i), NULL, &settings))
            return false;
        if (given->size_count > 0 || preprocesses(entry) || entry->origin == ORIGIN_EXTERNAL) {
            settings.sizes = given->size_count > 0 ? given->sizes : &small;
            settings.size_count = given->size_count > 0 ? given->size_count : 1;
        }
        if (!add_cases(entry, settings, cases))
            return false;
    }
    return defaults != NULL;
}

/* Preparation is timed on the last workload. */
bool make_paired_cases(const build *subject, const catalog *chosen, const sweep_settings *settings,
                       paired_cases *cases) {
    sweep_settings sized = *settings;
    sized.cells = CELLS;
    for (size_t i = 0; i < subject->solvers.count; i++) {
        const solver *entry = &subject->solvers.entries[i];
        const mb_algorithm *algorithm = entry->algorithm;
        const size_t first = cases->count;
        if (!catalog_look_up(chosen, algorithm->name))
            continue;
        const bool is_added =
            settings->family_count || settings->file_count
                ? add_cases(entry, sized, cases)
                : (!(algorithm->traits & MB_COSTS) ||
                   add_default_cases(entry, &sized, "terrain", cases)) &&
                      add_default_cases(entry, &sized, kind_names[algorithm->kind], cases);
        if (!is_added)
            return false;
        if (cases->count > first) {
            APPEND_KEPT(cases->each, cases->count, cases->each[cases->count - 1]);
            cases->each[cases->count - 1].times_preparation = true;
        }
    }
    return true;
}

bool make_tiny_cases(const solver *entry, const sweep_settings *settings, paired_cases *cases) {
    mb_recipe size = {.rows = TINY_SIDE, .cols = TINY_SIDE};
    family_choice family = {.name =
                                entry->algorithm->traits & MB_OPEN_SQUARE ? "open" : "random:0.2"};
    const sweep_settings tiny = {
        .families = &family,
        .family_count = 1,
        .sizes = &size,
        .size_count = 1,
        .choice = {.rule = settings->choice.rule, .queries = QUERIES_A_MAP}};
    return parse_family(family.name, &family.family, &family.recipe) &&
           add_cases(entry, tiny, cases);
}

const char *paired_case_name(const paired_case *named) {
    return format_text("%s%s %s%s", named->entry->algorithm->name, rule_suffix(named->queries.rule),
                       named->workload, named->times_preparation ? " prepare" : "");
}

const solver *solver_for_case(const build *searched, const paired_case *wanted) {
    const mb_algorithm *like = wanted->entry->algorithm;
    const solver *entry = catalog_look_up(&searched->solvers, like->name);
    const unsigned needed = is_terrain(&wanted->queries) ? like->traits & MB_COSTS : 0;
    return entry && entry->algorithm->kind == like->kind && !(needed & ~entry->algorithm->traits) &&
                   can_take(entry->algorithm, &wanted->queries)
               ? entry
               : NULL;
}
