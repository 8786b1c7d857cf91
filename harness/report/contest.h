/* Who is fastest on a workload, judged with the intervals. */
#pragma once

#include "report/survey.h"

/* Who takes part. An algorithm that gave a wrong answer anywhere in the run never does. */
typedef struct {
    const char *kind;
    bool inexact; /* the searches that may take longer paths, or the others */
} division;

typedef struct {
    size_t first, second; /* entrants by median time; NO_ENTRANT if too few finished */
    size_t rival; /* the fastest whose interval overlaps the first's; NO_ENTRANT for a clear win */
    size_t starters; /* with a row of any status */
} standing;

standing judge(const survey *run, const trial *workload, division field);

/* The lead is clear at two sizes, with only ties between, and is held by different entrants. */
typedef struct {
    size_t from, to;
    const trial *last_led, *first_led;
} handover;

/* Smallest size first. Returns how many; the caller frees the array. */
size_t find_handovers(const survey *run, const group *family, division field, handover **found);

/* A row's interval; its median where it has none. */
double fastest_time(const result_row *row);
double slowest_time(const result_row *row);
