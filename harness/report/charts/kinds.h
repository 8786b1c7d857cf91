/* The charts that a run may have, and what each shows. Their words are in their scripts. */
#pragma once

#include "report/charts/curve.h"
#include "report/data/groups.h"

typedef enum { AMONG_THE_CHARTS, AT_THE_TOP, FOLDED_AWAY } chart_place;

typedef struct {
    const char *name;                          /* of the script and the picture */
    group_list (*groups)(const run_data *run); /* a panel for each */
    bool (*shows)(const curve *line);
    curve_figures figures;
    plot_layout layout; /* lines by size become dots for one size, and points for many files */
    chart_place place;  /* on the page */
} chart_kind;

/* Ends with a kind that has no name. */
extern const chart_kind chart_kinds[];
