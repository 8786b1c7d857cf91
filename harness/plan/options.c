#include "plan/options.h"

#include "plan/suite.h"
#include "system/failure.h"
#include "system/files.h"
#include "system/memory.h"
#include "validate/kinds.h"

#include <string.h>

static bool apply_suite_file(const char *path, const catalog *all, sweep_settings *settings,
                             bool *wants_families) {
    json_auto_t *suite = path ? load_suite(path) : NULL;
    *wants_families = json_object_get(suite, "families") || json_object_get(suite, "sizes") ||
                      !json_object_get(suite, "files");
    return suite && apply_suite(path, suite, all, settings);
}

static bool apply_operands(const char *const *operands, size_t count, const catalog *all,
                           sweep_settings *settings, bool *wants_families) {
    if (!apply_suite_file(find_resource("datasets/default.json"), all, settings, &(bool){false}))
        return false;
    for (const char *suite = NULL; count-- > 0; operands++) {
        if (!is_suite(*operands))
            apply_setting(settings, "files", "", *operands, all);
        else if (suite)
            return failure("%s and %s are both suites; give one", suite, *operands);
        else if (!apply_suite_file(suite_path(suite = *operands), all, settings, wants_families))
            return false;
    }
    return true;
}

static bool apply_list(sweep_settings *settings, const char *key, const char *list) {
    if (!list)
        return true;
    clear_list(settings, key);
    for (char *rest = copy_text(list), *item; (item = strsep(&rest, ","));)
        if (!apply_setting(settings, key, "", item + strspn(item, " "), NULL))
            return false;
    return true;
}

static bool apply_options(const sweep_options *options, const catalog *all,
                          sweep_settings *settings) {
    const char *const values[][3] = {
        {"unreachable", "--unreachable", options->unreachable},
        {"edits", "--edits", options->edits},
        {"goals", "--goals", options->goals},
        {"seed", "--seed", options->seed},
        {"mazes", "--mazes", options->mazes},
        {"queries", "--queries", options->queries},
        {"timeout", "--timeout", options->timeout},
        {"prepare_timeout", "--prepare-timeout", options->prepare_timeout}};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        if (values[i][2] && !apply_setting(settings, values[i][0], values[i][1], values[i][2], all))
            return false;
    if (options->algorithms)
        clear_list(settings, "algorithms");

    if (random_query_count(&settings->choice) && has_given_end(&options->hints))
        return failure("random queries have ends of their own; give --start and --goal without "
                       "--queries, --edits or --unreachable");
    if (random_query_count(&settings->choice) || has_given_end(&options->hints))
        settings->random_queries = 0;
    settings->rule = override_rule(settings->rule, options->rule);
    return parse_rule(settings->rule, &settings->choice.rule) &&
           apply_list(settings, "families", options->families) &&
           apply_list(settings, "sizes", options->sizes) &&
           (!options->algorithms ||
            catalog_select(all, options->algorithms, &settings->algorithms));
}

/* With --costs, those that make terrain. */
static void add_all_families(sweep_settings *settings) {
    for (const mb_family *const *family = mb_families(); *family; family++)
        if ((*family)->has_costs == settings->choice.hints.has_costs)
            apply_setting(settings, "families", "", (*family)->name, NULL);
}

/* Whether some solver from the same plugin or program takes the rule, and has none of the
 * `unwanted` traits. */
static bool source_offers(const catalog *all, const solver *of, movement_rule rule,
                          unsigned unwanted) {
    for (const solver *entry = all->entries; entry < all->entries + all->count; entry++)
        if (entry->source == of->source && takes_rule(entry->algorithm, rule) &&
            !(entry->algorithm->traits & unwanted))
            return true;
    return false;
}

/* A scenario's lengths are for 8 moves. */
static int usual_moves(const sweep_settings *settings) {
    bool has_only_scenarios = settings->family_count == 0;
    for (size_t i = 0; i < settings->file_count; i++)
        has_only_scenarios &= has_extension(settings->files[i], ".scen");
    return has_only_scenarios ? 8 : 4;
}

/* A plugin has its say through the first of its algorithms that takes the given or usual moves, or
 * else its first. */
static bool choose_rule(const catalog *all, bool takes_own_solvers, sweep_settings *settings) {
    const int moves =
        is_chosen_rule(settings->choice.rule) ? settings->choice.rule.moves : usual_moves(settings);
    const mb_algorithm **asked = NULL;
    size_t count = 0;
    for (size_t i = 0; i < settings->algorithms.count; i++)
        APPEND_KEPT(asked, count, settings->algorithms.entries[i].algorithm);
    for (const solver *entry = all->entries; takes_own_solvers && entry < all->entries + all->count;
         entry++) {
        if (entry->origin == ORIGIN_BUILT_IN)
            continue;
        if (entry->source != entry[-1].source)
            APPEND_KEPT(asked, count, entry->algorithm);
        else if (asked && !takes_moves(asked[count - 1], moves) &&
                 takes_moves(entry->algorithm, moves))
            asked[count - 1] = entry->algorithm;
    }
    return settle_rule(settings->rule, moves, asked, count, &settings->choice.rule);
}

/* Fields join a sweep when they are asked for. A search that preprocesses does too, but with
 * any-angle moves the optimal ones all do. */
static bool joins_unasked(const solver *entry, const query_choice *choice) {
    return entry->origin == ORIGIN_BUILT_IN && takes_rule(entry->algorithm, choice->rule) &&
           is_field(entry->algorithm) == (choice->goals > 0) &&
           (!preprocesses(entry) || is_any_angle(choice->rule));
}

/* To give a plugin or a command is to ask for its solvers. Those that preprocess stay out, unless
 * it has no others. */
static bool add_own_solvers(const catalog *all, movement_rule rule, catalog *chosen) {
    for (const solver *entry = all->entries; entry < all->entries + all->count; entry++) {
        if (entry->origin == ORIGIN_BUILT_IN)
            continue;
        if (!source_offers(all, entry, rule, 0))
            return require_rule(entry->algorithm, rule);
        if (takes_rule(entry->algorithm, rule) &&
            !(preprocesses(entry) && source_offers(all, entry, rule, MB_PREPROCESSES)))
            catalog_add(chosen, entry);
    }
    return true;
}

static bool choose_algorithms(const catalog *all, bool takes_own_solvers,
                              sweep_settings *settings) {
    catalog *chosen = &settings->algorithms;
    if (!choose_rule(all, takes_own_solvers, settings))
        return false;
    const movement_rule rule = settings->choice.rule;
    settings->are_built_ins_named = chosen->count > 0;
    for (size_t i = 0; i < chosen->count; i++)
        if (!require_rule(chosen->entries[i].algorithm, rule))
            return false;
    for (const solver *entry = all->entries; entry < all->entries + all->count; entry++)
        if (!settings->are_built_ins_named && joins_unasked(entry, &settings->choice))
            catalog_add(chosen, entry);
    return !takes_own_solvers || add_own_solvers(all, rule, chosen);
}

bool settle_workloads(const char *const *operands, size_t count, const sweep_options *options,
                      const catalog *all, sweep_settings *settings) {
    *settings = (sweep_settings){.choice.hints = options->hints};
    bool wants_families = false;
    if (!apply_operands(operands, count, all, settings, &wants_families) ||
        !apply_options(options, all, settings))
        return false;
    if (settings->family_count == 0 &&
        (settings->file_count == 0 || wants_families || options->sizes))
        add_all_families(settings);
    return true;
}

bool settle_settings(const char *const *operands, size_t count, const sweep_options *options,
                     const catalog *all, sweep_settings *settings) {
    if (!settle_workloads(operands, count, options, all, settings) ||
        !choose_algorithms(all, !options->algorithms, settings))
        return false;
    bool has_field = false;
    settings->choice.wants_corners = true;
    for (size_t i = 0; i < settings->algorithms.count; i++) {
        const problem_kind *kind =
            kind_for(settings->algorithms.entries[i].algorithm, settings->choice.rule);
        settings->choice.wants_corners &= kind->gives_count;
        has_field |= kind->gives_field;
    }
    if (settings->choice.wants_corners)
        settings->random_queries = 0;
    return has_field || settings->choice.goals == 0 ||
           failure("--goals is for fields, which take 4 or 8 moves; add field to --algorithms");
}
