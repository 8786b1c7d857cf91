#include "compare/cases.h"

#include "judge/judge.h"
#include "plan/plan.h"
#include "plan/suite.h"
#include "system/failure.h"
#include "system/files.h"
#include "system/memory.h"
#include "text/values.h"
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

static bool is_counter(const solver *entry) {
    return kind_for(entry->algorithm, FOUR_MOVES)->gives_count;
}

/* A counter gets the ends of the maze itself, and the other kinds random queries. */
static query_choice suited_choice(const solver *entry, query_choice choice) {
    if (is_counter(entry))
        return (query_choice){
            .rule = choice.rule, .seed = choice.seed, .wants_corners = true, .hints = choice.hints};
    choice.goals = is_field(entry->algorithm) ? choice.goals : 0;
    if (!choice.queries && !choice.edits) {
        choice.queries = preprocesses(entry) ? QUERIES_AN_INDEX : QUERIES_A_MAP;
        choice.scenario_queries = SCENARIO_QUERIES;
    }
    return choice;
}

static bool add_workloads(const solver *entry, sweep_settings settings, workload_list *all) {
    settings.choice = suited_choice(entry, settings.choice);
    settings.cells = CELLS;
    settings.fewest_mazes = 1;
    settings.mazes = settings.random_queries = 0;
    workload_list list;
    if (!list_workloads(&settings, &list))
        return false;
    for (size_t i = 0; i < list.count; i++)
        if (list.each[i].source != SOURCE_SCENARIO || !is_counter(entry))
            APPEND_KEPT(all->each, all->count, list.each[i]);
    return true;
}

static bool add_default_workloads(const solver *entry, const sweep_settings *given,
                                  workload_list *all) {
    const char *path = find_resource("datasets/gate/defaults.json");
    json_auto_t *defaults = path ? load_suite(path) : NULL;
    json_auto_t *suites = must_have(json_array());
    if (entry->algorithm->traits & MB_COSTS)
        json_array_extend(suites, json_object_get(defaults, "terrain"));
    if (entry->can_update && !is_counter(entry))
        json_array_extend(suites, json_object_get(defaults, "edits"));
    json_array_extend(suites, json_object_get(defaults, kind_names[entry->algorithm->kind]));
    for (size_t i = 0; i < json_array_size(suites); i++) {
        sweep_settings settings = *given;
        mb_recipe small = {.rows = SMALL_SIDE, .cols = SMALL_SIDE};
        if (!apply_suite(path, json_array_get(suites, i), NULL, &settings))
            return false;
        if (given->size_count > 0 || preprocesses(entry) || is_program(entry)) {
            settings.sizes = given->size_count > 0 ? given->sizes : &small;
            settings.size_count = given->size_count > 0 ? given->size_count : 1;
        }
        if (!add_workloads(entry, settings, all))
            return false;
    }
    return defaults != NULL;
}

/* A scenario whose stated lengths are wrong says nothing about the builds, so it gets only a
 * remark. The oracle is one that is quick enough for all its queries. */
static void check_stated_lengths(const workload *work, const query_set *set) {
    judge referee = {.most_queries = set->count};
    begin_judging(&referee, set);
    const answer_summary *shortest =
        oracle_answers(&referee, mb_find_algorithm(is_any_angle(set->rule) ? "visibility" : "jps"));
    const char *remark = shortest ? remark_on_lengths(work, shortest).text : failure_message();
    if (*remark)
        fprintf(stderr, "mazebench: %s: %s\n", work->name, remark);
    close_judge(&referee);
}

/* With its rule, and what sets it apart from the plain one: "/8 rooms-129 robot". */
static const char *workload_label(const workload *work) {
    const query_choice *choice = &work->choice;
    return format_text("%s %s%s%s%s", rule_suffix(choice->rule), work->name,
                       choice->unreachable > 0 ? " unreachable" : "",
                       choice->edits ? join_text(" ", edit_pattern_names[choice->edits]) : "",
                       choice->goals ? " goals" : "");
}

/* It is made once, for all the algorithms that want it. */
static bool first_set_of(const workload *work, query_set *set) {
    static struct made_set {
        const char *key;
        query_set set;
    } * made;
    static size_t count;
    const char *key = format_text("%s %zu %" PRIu64, workload_label(work), work->maze_count,
                                  work->source == SOURCE_SCENARIO ? 0 : work->choice.queries);
    for (size_t i = 0; i < count; i++)
        if (strcmp(made[i].key, key) == 0) {
            *set = made[i].set;
            return true;
        }
    workload_cursor cursor = {0};
    const bool is_made = next_query_set(work, &cursor, set);
    close_cursor(&cursor);
    APPEND_KEPT(made, count, (struct made_set){key, *set});
    if (is_made && set->count > 0 && has_checkable_lengths(work))
        check_stated_lengths(work, set);
    return is_made;
}

static bool make_case(const solver *newer, const solver *older, const workload *work,
                      paired_case *made) {
    *made = (paired_case){.newer = newer, .older = older};
    if (!first_set_of(work, &made->queries))
        return false;
    made->judged = new_case(join_text(newer->algorithm->name, workload_label(work)),
                            older_for(made, &made->queries) ? CASE_UNDECIDED : CASE_NEW);
    made->judged.algorithm = newer->algorithm->name;
    return true;
}

static bool add_under_rule(const solver *newer, const solver *older, workload_list list,
                           movement_rule rule, paired_cases *cases) {
    const size_t first = cases->count;
    for (workload *work = list.each; work < list.each + list.count; work++) {
        work->choice.rule = rule;
        if (!require_rule_fits(work->name, &work->reading, rule))
            continue;
        paired_case made;
        if (!make_case(newer, older, work, &made))
            return false;
        if (made.queries.count > 0 && can_take(newer->algorithm, &made.queries))
            APPEND_KEPT(cases->each, cases->count, made);
    }
    cases->rule_count += cases->count > first;
    return true;
}

bool add_paired_cases(const solver *newer, const solver *older, const sweep_settings *settings,
                      paired_cases *cases) {
    const size_t first = cases->count;
    workload_list list = {0};
    const bool is_chosen = settings->family_count || settings->file_count;
    if (!(is_chosen ? add_workloads(newer, *settings, &list)
                    : add_default_workloads(newer, settings, &list)))
        return false;
    for (size_t i = 0; i < COUNT_OF(all_moves); i++) {
        /* What the user leaves open in a rule is the solver's own. */
        movement_rule rule = own_rule(newer->algorithm, all_moves[i]);
        const bool is_wanted = parse_rule(settings->rule, &rule) && rule.moves == all_moves[i] &&
                               takes_rule(newer->algorithm, rule);
        if (is_wanted && !add_under_rule(newer, older, list, rule, cases))
            return false;
    }
    if (cases->count > first) {
        paired_case preparation = cases->each[cases->count - 1];
        preparation.times_preparation = true;
        append_text(&preparation.judged.name, " prepare");
        APPEND_KEPT(cases->each, cases->count, preparation);
    }
    return true;
}

paired_case tiny_case(const paired_case *like) {
    const bool needs_open = like->newer->algorithm->traits & MB_OPEN_SQUARE;
    family_choice family = {.name = is_terrain(&like->queries) ? "noise"
                                    : needs_open               ? "open"
                                                               : "random:0.2"};
    const mb_recipe size = {.rows = TINY_SIDE, .cols = TINY_SIDE};
    const query_choice choice = suited_choice(
        like->newer, (query_choice){.rule = like->queries.rule,
                                    .queries = QUERIES_A_MAP,
                                    .unreachable = 0.1,
                                    .edits = like->queries.edit_count ? EDITS_DOORS : EDITS_NONE});
    workload work;
    paired_case tiny;
    if (!parse_family(family.name, &family.family, &family.recipe) ||
        !family_workload(&family, size, 1, &choice, &work) ||
        !make_case(like->newer, like->older, &work, &tiny))
        out_of_memory(); /* nothing else can keep this maze from being made */
    return tiny;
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

const solver *older_for(const paired_case *of, const query_set *set) {
    if (!of->older)
        return NULL;
    const mb_algorithm *before = of->older->algorithm, *after = of->newer->algorithm;
    const bool ignores_costs = is_terrain(set) && after->traits & ~before->traits & MB_COSTS;
    return before->kind == after->kind && !ignores_costs && can_take(before, set) ? of->older
                                                                                  : NULL;
}
