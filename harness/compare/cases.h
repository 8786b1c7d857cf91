/* What a paired comparison times: each algorithm of a build on a few workloads. */
#pragma once

#include "compare/builds.h"
#include "plan/settings.h"

typedef struct {
    const solver *entry; /* of the new build */
    const char *workload;
    query_set queries;              /* other cases may share its maps and steps */
    const struct workload *stating; /* the scenario, if its lengths are for this rule */
    bool times_preparation;         /* in place of the queries */
} paired_case;

/* The cases of one algorithm stand together. */
typedef struct {
    paired_case *each;
    size_t count;
} paired_cases;

/* For those of the build's algorithms that are chosen. Where the settings have no families and no
 * files, each kind gets its suites of datasets/gate/defaults.json, at the settings' sizes if any.
 */
bool make_paired_cases(const build *subject, const catalog *chosen, const sweep_settings *settings,
                       paired_cases *cases);

/* One tiny maze, under each of the solver's rules. */
bool make_tiny_cases(const solver *entry, const sweep_settings *settings, paired_cases *cases);

/* "astar/8 rooms-129" */
const char *paired_case_name(const paired_case *named);

/* Whether the newer one takes all that the older did, and gives answers as good. */
bool keeps_promises(const solver *older, const solver *newer);

/* The build's solver for the case, if it has one of that name, kind and rule; else NULL. */
const solver *solver_for_case(const build *searched, const paired_case *wanted);
