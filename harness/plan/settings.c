#include "plan/settings.h"

#include "system/failure.h"
#include "system/memory.h"
#include "text/values.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PASSES = 1000, MOST_MAZES = 100000, MOST_QUERIES = 1000000, MOST_GOALS = 10000 };

static bool add_family(sweep_settings *settings, const char *text) {
    family_choice added = {0};
    if (!parse_family(text, &added.family, &added.recipe))
        return false;
    const double parameter = mb_parameter_value(added.family, &added.recipe);
    for (const family_choice *known = settings->families;
         known < settings->families + settings->family_count; known++)
        if (known->family == added.family &&
            (!added.family->parameter ||
             mb_parameter_value(known->family, &known->recipe) == parameter))
            return true;
    added.name = strchr(text, ':') ? format_text("%s:%.15g", added.family->name, parameter)
                                   : added.family->name;
    APPEND_KEPT(settings->families, settings->family_count, added);
    return true;
}

static int by_area(const void *first, const void *second) {
    const mb_recipe *a = first, *b = second;
    const int32_t difference = a->rows * a->cols - b->rows * b->cols;
    return difference ? difference : a->rows - b->rows;
}

static bool add_size(sweep_settings *settings, const char *text) {
    mb_recipe size = {0};
    if (!parse_size(text, &size))
        return false;
    for (size_t i = 0; i < settings->size_count; i++)
        if (by_area(&size, &settings->sizes[i]) == 0)
            return true;
    APPEND_KEPT(settings->sizes, settings->size_count, size);
    qsort(settings->sizes, settings->size_count, sizeof *settings->sizes, by_area);
    return true;
}

static bool add_algorithm(sweep_settings *settings, const char *name, const catalog *all) {
    const solver *entry = catalog_find(all, name);
    if (entry)
        catalog_add(&settings->algorithms, entry);
    return entry != NULL;
}

static bool is(const char *key, const char *name) {
    return strcmp(key, name) == 0;
}

bool is_list_key(const char *key) {
    return is(key, "families") || is(key, "sizes") || is(key, "algorithms") || is(key, "files");
}

void clear_list(sweep_settings *settings, const char *key) {
    if (is(key, "families"))
        settings->family_count = 0;
    if (is(key, "sizes")) {
        settings->size_count = 0;
        settings->random_queries = 0;
    }
    if (is(key, "algorithms"))
        settings->algorithms.count = 0;
}

static bool set_edits(sweep_settings *settings, const char *what, const char *text) {
    for (settings->choice.edits = EDITS_DOORS; edit_pattern_names[settings->choice.edits];
         settings->choice.edits++)
        if (strcasecmp(text, edit_pattern_names[settings->choice.edits]) == 0)
            return true;
    return failure("%s must be doors or robot, not '%s'", what, text);
}

static bool set_random_ends(sweep_settings *settings, const char *text) {
    json_auto_t *object = json_loads(text, 0, NULL);
    json_int_t size = 0, queries = 0;
    if (json_unpack(object, "{sI sI !}", "size", &size, "queries", &queries) != 0)
        return failure("random_ends must be like {\"size\": 257, \"queries\": 8}");
    return parse_size(format_text("%" JSON_INTEGER_FORMAT, size), &settings->random_size) &&
           parse_whole("queries", format_text("%" JSON_INTEGER_FORMAT, queries), 1, MOST_QUERIES,
                       &settings->random_queries);
}

static bool apply_number(sweep_settings *settings, const char *key, const char *what,
                         const char *text) {
    const struct {
        const char *key;
        uint64_t least, most, *value;
    } wholes[] = {{"seed", 0, UINT64_MAX, &settings->choice.seed},
                  {"queries", 1, MOST_QUERIES, &settings->choice.queries},
                  {"goals", 1, MOST_GOALS, &settings->choice.goals},
                  {"mazes", 1, MOST_MAZES, &settings->mazes},
                  {"fewest_mazes", 1, MOST_MAZES, &settings->fewest_mazes},
                  {"cells", 1, MB_MAX_CELLS, &settings->cells},
                  {"passes", 1, MOST_PASSES, &settings->passes}};
    const struct {
        const char *key;
        double least, *value;
    } times[] = {{"seconds", 0, &settings->seconds},
                 {"timeout", 0.001, &settings->timeout},
                 {"prepare_timeout", 0.001, &settings->prepare_timeout}};
    for (size_t i = 0; i < COUNT_OF(wholes); i++)
        if (is(key, wholes[i].key))
            return parse_whole(what, text, wholes[i].least, wholes[i].most, wholes[i].value);
    for (size_t i = 0; i < COUNT_OF(times); i++)
        if (is(key, times[i].key))
            return parse_real(what, text, times[i].least, 1e6, times[i].value);
    if (is(key, "unreachable"))
        return parse_real(what, text, 0, 1, &settings->choice.unreachable);
    return failure(
        "there is no key '%s'; the keys are description, families, sizes, random_ends, files, "
        "algorithms, moves, corners, diagonal, costs, seed, queries, unreachable, edits, goals, "
        "mazes, fewest_mazes, cells, passes, seconds, timeout and prepare_timeout",
        key);
}

bool apply_setting(sweep_settings *settings, const char *key, const char *what, const char *text,
                   const catalog *all) {
    if (is(key, "families"))
        return add_family(settings, text);
    if (is(key, "sizes"))
        return add_size(settings, text);
    if (is(key, "algorithms"))
        return add_algorithm(settings, text, all);
    if (is(key, "moves") || is(key, "corners") || is(key, "diagonal")) {
        *(is(key, "moves")     ? &settings->rule.moves
          : is(key, "corners") ? &settings->rule.corners
                               : &settings->rule.diagonal) = text;
        return parse_rule(settings->rule, &(movement_rule){0});
    }
    if (is(key, "edits"))
        return set_edits(settings, what, text);
    if (is(key, "random_ends"))
        return set_random_ends(settings, text);
    if (is(key, "costs")) {
        settings->choice.hints.has_costs |= is(text, "true");
        return is(text, "true") || is(text, "false") ||
               failure("%s must be true or false, not '%s'", what, text);
    }
    if (is(key, "files"))
        APPEND_KEPT(settings->files, settings->file_count, text);
    return is(key, "files") || is(key, "description") || apply_number(settings, key, what, text);
}
