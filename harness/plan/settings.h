/* What a sweep is to do. Suites and options set it through the same keys. */
#pragma once

#include "execute/catalog.h"
#include "workload/rule_choice.h"
#include "workload/workload.h"

typedef struct {
    family_choice *families;
    size_t family_count;
    mb_recipe *sizes; /* rows and cols, from small to large */
    size_t size_count;
    const char **files;
    size_t file_count;
    catalog algorithms;
    bool are_built_ins_named; /* rather than taken because they exist */
    query_choice choice;      /* its rule is not chosen until something sets it */
    rule_texts rule;
    uint64_t random_queries; /* a maze, in one more workload for each family; 0 for none */
    mb_recipe random_size;
    uint64_t mazes; /* for each family and size; 0 to go by the next two */
    uint64_t fewest_mazes, cells;
    uint64_t passes; /* at most */
    double seconds;  /* for one row's passes */
    double timeout;  /* 0 to scale it with the maze */
    double prepare_timeout;
} sweep_settings;

/* Whether the key is that of a list: families, sizes, algorithms or files. */
bool is_list_key(const char *key);

/* The first three lists start again; files only add up. Random ends go with the sizes. */
void clear_list(sweep_settings *settings, const char *key);

/* Sets a key's value, or adds to its list unless the item is there already. `what` names the value
 * in a failure, and algorithms are looked for in `all`. */
bool apply_setting(sweep_settings *settings, const char *key, const char *what, const char *text,
                   const catalog *all);
