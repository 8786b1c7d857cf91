/* What a sweep is to do: the default suite, then the user's suite, then the options. */
#pragma once

#include "plugins/catalog.h"

typedef struct {
    char *name; /* "prim", "random:0.3" */
    const mb_family *family;
    double density;
} family_choice;

typedef struct {
    family_choice *families;
    size_t family_count;
    mb_recipe *sizes; /* rows and cols, from small to large */
    size_t size_count;
    char **files;
    size_t file_count;
    catalog algorithms;
    bool algorithms_named; /* rather than taken because they exist */
    int moves;
    uint64_t seed;
    uint64_t cells;  /* how many distinct cells to rotate through at each size */
    uint64_t passes; /* at most */
    double seconds;  /* for one row's passes, after which three are enough */
    double timeout;  /* 0 to scale it with the maze */
} sweep_settings;

/* As typed; NULL where not given. */
typedef struct {
    char *families, *sizes, *algorithms, *moves, *seed, *timeout;
} sweep_options;

/* Operands are at most one suite, and maze and scenario files. Free the settings on failure too. */
bool settle_settings(const char *const *operands, size_t count, const sweep_options *options,
                     const catalog *all, sweep_settings *settings);
void free_settings(sweep_settings *settings);

/* For the suite reader. A family or a size that is there already is left out. */
bool add_family(sweep_settings *settings, const char *text);
bool add_size(sweep_settings *settings, const char *text);
void clear_families(sweep_settings *settings);
bool set_timeout(sweep_settings *settings, const char *what, const char *text);
