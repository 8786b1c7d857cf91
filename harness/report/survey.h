/* A run's folder, read and arranged for comparison: groups of workloads, each with a row for every
 * algorithm that ran on it. */
#pragma once

#include "report/entrant.h"
#include "run/results.h"

#include <jansson.h>

/* Times compare only on one CPU and instruction set. */
typedef struct {
    const char *cpu, *isa;
    char *suffix;      /* for titles: " · CPU 2", or empty if the run has no other */
    char *files_title; /* for all its files together */
} machine;

typedef struct {
    char *title;
    char *size_name; /* "65", "33×65" */
    double cells;
    double side; /* of a square with as many cells */
    const result_row *first_row;
    const result_row **rows; /* by entrant; NULL where one does not apply */
    const length_row **lengths;
    size_t length_count;
} trial;

/* A family at its sizes, smallest first, or one file; either way on one machine. */
typedef struct {
    const char *name;
    char *title;
    bool is_file;
    size_t machine;
    trial *trials;
    size_t trial_count;
} group;

typedef struct {
    const char *folder;
    json_t *record; /* NULL if the folder has none */
    results table;
    lengths by_length;
    roster entrants;
    machine *machines;
    size_t machine_count;
    group *groups;
    size_t group_count, trial_count;
} survey;

/* The caller frees the survey, after a failure too. */
bool read_survey(const char *folder, survey *run);
void free_survey(survey *run);

/* The entrant's row if it is validated and timed, else NULL. */
const result_row *timed_row(const trial *workload, size_t entrant_index);

/* The row of the entrant's textbook form, whatever its status, or NULL. */
const result_row *textbook_row(const survey *run, const trial *workload, size_t entrant_index);
