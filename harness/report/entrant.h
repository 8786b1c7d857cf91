/* The algorithms of a run, as its rows show them. */
#pragma once

#include "run/results.h"

#define NO_ENTRANT SIZE_MAX

typedef struct {
    const char *name, *kind;
    bool is_search;
    bool is_inexact; /* a search that took a longer path somewhere, or is known not to mind */
    bool was_wrong;
    size_t textbook;  /* the entrant that is its textbook form, or NO_ENTRANT */
    size_t style;     /* its place in scripts/plots/parts/styles.gp */
    bool is_textbook; /* shares its style with its tuned form */
} entrant;

typedef struct {
    entrant *list;
    size_t count;
} roster;

/* Built-in algorithms in the registry's order, then plugins by name. The caller frees the list. */
roster list_entrants(const results *table);

/* NO_ENTRANT for a name that did not run. */
size_t find_entrant(const roster *entrants, const char *name);

/* Whether a search's paths were longer than the shortest, beyond the rounding of the costs. */
bool took_longer_paths(const result_row *row);
