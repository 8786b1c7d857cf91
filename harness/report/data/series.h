/* The algorithms of a run, as its rows show them. */
#pragma once

#include "run/results.h"

typedef struct series {
    const char *name;
    mb_kind kind;
    const struct series *textbook;  /* its textbook form, if that ran */
    const struct series *reference; /* what its speed-up is over: the baseline, or else that form */
    size_t style;                   /* its place in scripts/plots/parts/styles.gp */
    unsigned traits;                /* mb_trait values */
    bool is_search, is_counter;     /* a field is neither */
    bool is_textbook; /* a built-in textbook form, which shares its tuned form's style */
    bool is_users;    /* a plugin's, or a --solver */
    bool was_wrong;
    bool is_shown;      /* the options chose some row of it */
    bool is_cost_blind; /* some such row is on terrain, and it takes no costs */
} series;

typedef struct {
    series *of;
    size_t count;
} series_list;

/* Built-in algorithms first, then users' by name. `baseline` may be NULL. */
series_list list_series(const results *table, const char *baseline);

/* NULL for a name that did not run. */
series *find_series(const series_list *all, const char *name);

/* Whether a search's paths cost more than the least, beyond the rounding of the costs. */
bool took_longer_paths(const result_row *row);
