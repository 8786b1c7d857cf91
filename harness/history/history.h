/* A line of commits, each judged against the one before. mazebench-regress builds and compares
 * them; this decides which pairs it must compare, and what their results mean.
 *
 * The cache is a folder that holds OLD-NEW.json, from `compare --json`, for each pair that has been
 * compared, and COMMIT.log for each commit that does not build. */
#pragma once

#include "compare/comparison.h"

/* What happened to one case at one commit, worst first. */
typedef enum {
    EVENT_BROKE,
    EVENT_SLOWER,
    EVENT_MORE_CELLS,
    EVENT_UNBUILT,
    EVENT_UNDECIDED,
    EVENT_FASTER,
    EVENT_STILL_BROKEN,
    EVENT_NONE
} history_event;

typedef struct commit {
    const char *id, *date, *subject;
    bool is_built;
    const struct commit *base; /* the last one before it that builds, or NULL */
    comparison step; /* against the base; a case that failed there, against where it last worked */
    history_event event; /* the worst of the step's */
} commit;

typedef struct {
    const char *cache;
    commit *commits, *end;             /* oldest first */
    const commit *first_shown;         /* one before it is there only to be compared with */
    const commit *first, *last;        /* of those that build */
    comparison overall;                /* the last against the first */
    comparison names;                  /* every case of any step, in the order of their names */
    const commit *missing[SIDE_COUNT]; /* the next pair to compare; NULL when done */
    const char **undecided_files;      /* of the cache, each a pair with an undecided case */
    size_t undecided_count;
} history;

/* `list_path` has a line "ID DATE SUBJECT" for each commit, oldest first, of which the last
 * `shown` are judged. */
bool read_history(const char *list_path, size_t shown, const char *cache, history *result);

history_event event_of(const compared_case *step);

/* Whether a case of `overall` is slower by more than the steps that were named can explain. */
bool has_drifted(const history *past, const compared_case *overall);

/* A case's time at a commit, in units of its first time, as the product of the steps so far. NAN
 * where it was not timed; an undecided step is left out. */
double relative_time(const history *past, const commit *at, const char *case_name);
