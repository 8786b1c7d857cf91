#include "compare/cases.h"

#include "plan/plan.h"
#include "plan/suite.h"
#include "system/files.h"
#include "system/memory.h"
#include "text/values.h"
#include "validate/kinds.h"
#include "validate/stated.h"
#include "workload/sets.h"

#include <inttypes.h>
#include <string.h>

enum {
    CELLS = 1 << 20, /* in enough different mazes that a branch predictor cannot learn them */

    QUERIES_A_MAP = 256,
    QUERIES_AN_INDEX = 1 << 15, /* so that a sample need not preprocess often */
    SCENARIO_QUERIES = 4096,
    TINY_SIDE = 17,
    SMALL_SIDE = 65 /* for searches that preprocess, and for programs, which may be interpreted */
};

static const int all_moves[] = {4, 8, MB_ANY_ANGLE};

/* With what sets it apart from the plain one: "rooms-129 robot". */
static const char *workload_name(const workload *work) {
    const query_choice *choice = &work->choice;
    return format_text("%s%s%s%s", work->name, choice->unreachable > 0 ? " unreachable" : "",
                       choice->edits ? join_text(" ", edit_pattern_names[choice->edits]) : "",
                       choice->goals ? " goals" : "");
}

/* A family's first set is made once, for all the algorithms that want it. */
static bool first_set_of(const workload *work, query_set *set) {
    static struct made_set {
        const char *key;
        query_set set;
    } * made;
    static size_t count;
    const char *key = format_text("%s%s %zu %" PRIu64 " %" PRIu64, workload_name(work),
                                  rule_suffix(work->choice.rule), work->maze_count,
                                  work->choice.queries, work->choice.seed);
    for (const struct made_set *each = made; each < made + count; each++)
        if (work->family && strcmp(each->key, key) == 0) {
            *set = each->set;
            return true;
        }
    workload_cursor cursor = {0};
    const bool is_made = next_query_set(work, &cursor, set);
    close_cursor(&cursor);
    APPEND_KEPT(made, count, (struct made_set){key, *set});
    return is_made;
}

static bool is_counter(const solver *entry) {
    return kind_for(entry->algorithm, FOUR_MOVES)->gives_count;
}

/* A counter gets the ends of the maze itself, and the other kinds random queries. */
static void suit_queries(const solver *entry, query_choice *choice) {
    if (is_counter(entry)) {
        *choice = (query_choice){.rule = choice->rule,
                                 .seed = choice->seed,
                                 .wants_corners = true,
                                 .hints = choice->hints};
        return;
    }
    choice->wants_corners = false;
    choice->goals = is_field(entry->algorithm) ? choice->goals : 0;
    choice->scenario_queries = choice->queries || choice->edits ? 0 : SCENARIO_QUERIES;
    if (!choice->queries && !choice->edits)
        choice->queries = preprocesses(entry) ? QUERIES_AN_INDEX : QUERIES_A_MAP;
}

/* One case for each number of moves that is wanted. What the user leaves open in a rule is the
 * solver's own. */
static bool add_under_rules(const solver *entry, workload work, rule_texts given,
                            paired_cases *cases) {
    for (size_t i = 0; i < COUNT_OF(all_moves); i++) {
        movement_rule *rule = &work.choice.rule;
        *rule = own_rule(entry->algorithm, all_moves[i]);
        if (!parse_rule(given, rule) || rule->moves != all_moves[i] ||
            !takes_rule(entry->algorithm, *rule) ||
            !require_rule_fits(work.name, &work.reading, *rule))
            continue;
        paired_case added = {.entry = entry, .workload = workload_name(&work)};
        if (has_checkable_lengths(&work))
            added.stating = memcpy(KEPT_ARRAY(1, sizeof work), &work, sizeof work);
        if (!first_set_of(&work, &added.queries))
            return false;
        if (added.queries.count > 0 && can_take(entry->algorithm, &added.queries))
            APPEND_KEPT(cases->each, cases->count, added);
    }
    return true;
}

static bool add_cases(const solver *entry, sweep_settings settings, paired_cases *cases) {
    suit_queries(entry, &settings.choice);

    settings.fewest_mazes = 1;
    settings.mazes = settings.random_queries = 0;
    workload_list list;
    if (!list_workloads(&settings, &list))
        return false;
    for (const workload *work = list.each; work < list.each + list.count; work++)
        if ((work->source != SOURCE_SCENARIO || !is_counter(entry)) &&
            !add_under_rules(entry, *work, settings.rule, cases))
            return false;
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
        if (given->size_count > 0 || preprocesses(entry) || is_program(entry)) {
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
                      (!entry->can_update || is_counter(entry) ||
                       add_default_cases(entry, &sized, "edits", cases)) &&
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
    const sweep_settings tiny = {.families = &family,
                                 .family_count = 1,
                                 .sizes = &size,
                                 .size_count = 1,
                                 .rule = settings->rule,
                                 .choice = {.queries = QUERIES_A_MAP, .unreachable = 0.1}};
    return parse_family(family.name, &family.family, &family.recipe) &&
           add_cases(entry, tiny, cases);
}

const char *paired_case_name(const paired_case *named) {
    return format_text("%s%s %s%s", named->entry->algorithm->name, rule_suffix(named->queries.rule),
                       named->workload, named->times_preparation ? " prepare" : "");
}

bool keeps_promises(const solver *older, const solver *newer) {
    const mb_algorithm *before = older->algorithm, *after = newer->algorithm;
    bool does = after->kind == before->kind && newer->can_update >= older->can_update &&
                !(before->traits & ~after->traits & (MB_OPTIMAL | MB_COSTS | MB_ANY_DIAGONAL));
    for (size_t i = 0; i < COUNT_OF(all_moves); i++) {
        movement_rule rule = own_rule(before, all_moves[i]);
        for (; rule.corners < (has_diagonals(rule) ? CORNER_RULES : 1); rule.corners++)
            does &= !takes_rule(before, rule) || takes_rule(after, rule);
    }
    return does;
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
