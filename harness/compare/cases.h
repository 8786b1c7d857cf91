/* What a paired comparison times: each algorithm on a few workloads, under each of its rules. */
#pragma once

#include "compare/builds.h"
#include "compare/comparison.h"
#include "plan/settings.h"

typedef struct {
    const solver *newer, *older; /* the old build's of the same name may be NULL */
    query_set queries;           /* other cases may share its maps and steps */
    bool times_preparation;      /* in place of the queries */
    bool is_self_timed;          /* both are programs that said how long their queries took */
    compared_case judged;
} paired_case;

/* The cases of one algorithm stand together, and within them those of one rule. */
typedef struct {
    paired_case *each;
    size_t count;
    size_t rule_count; /* summed over the algorithms */
} paired_cases;

/* Adds one algorithm's cases, the last of which times its preparation. Where the settings have no
 * families and no files, it gets its suites of datasets/gate/defaults.json, at the settings' sizes
 * if they have any. */
bool add_paired_cases(const solver *newer, const solver *older, const sweep_settings *settings,
                      paired_cases *cases);

/* The same solvers under the same rule, on one tiny maze. It has costs and edits if the case has.
 */
paired_case tiny_case(const paired_case *like);

/* Whether the newer one takes all that the older did, and gives answers as good. */
bool keeps_promises(const solver *older, const solver *newer);

/* The case's old solver if that can be asked the same as the new one on this set; else NULL. */
const solver *older_for(const paired_case *of, const query_set *set);
