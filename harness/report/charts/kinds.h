/* The charts that a run may have, and what each shows. Their words are in their scripts. */
#pragma once

#include "report/charts/curve.h"

typedef struct {
    const char *name; /* of the script and the picture */
    bool (*shows)(const curve *line);
    void (*trace)(plot *chart, const curve *line); /* NULL for LAYOUT_PARAMETER */
    measure *x, *y;     /* for LAYOUT_PARAMETER, the y of the second panel and of the first */
    plot_layout layout; /* lines by size become dots for one size, and points for many files */
    bool is_detail;     /* the page folds it away */

} chart_kind;

/* Ends with a kind that has no name. */
extern const chart_kind chart_kinds[];
