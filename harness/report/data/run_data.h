/* A run's folder, read and arranged for comparison: groups of workloads, each with a measurement
 * for every algorithm that ran on it. */
#pragma once

#include "report/data/series.h"
#include "report/report.h"
#include "run/stored.h"
#include "statistics/ratio.h"

/* Times compare only on one CPU and instruction set, and under one movement rule. */
typedef struct {
    const char *rule;    /* "4 moves" */
    const char *machine; /* "AMD EPYC (avx2)", and " · CPU 2" if the run has others */
    const char *suffix;  /* for titles: " · CPU 2 · 8 moves", as far as the run has others */
} setting;

/* An algorithm on a workload. */
typedef struct {
    const result_row *row;
    const series *algorithm;
    struct workload_data *workload;
    bool is_twin; /* it runs the code of another measurement there, so it is no rival of that */
} measurement;

typedef struct workload_data {
    const result_row *row; /* any of its rows, for what they share */
    const struct workload_group *group;
    const setting *setting;
    const char *title;
    const char *family; /* without the value of its parameter */
    double cells;
    double place;                   /* along its group: the side of a square with as many cells */
    const char *place_name;         /* "65", "33×65" */
    const measurement *first, *end; /* fastest first, and then those that were not timed */
    time_ratio *speed_ups;          /* of each of those over each; see findings/speed_up.h */
} workload_data;

/* A family at its sizes, smallest first, or one file; either way in one setting. groups.h makes
 * other groups of the same workloads. */
typedef struct workload_group {
    const char *title;
    const workload_data *first, *end;
    bool is_file;
    bool is_extra;         /* a family with random ends, in a run whose curves have fixed ones */
    const char *parameter; /* "share of walls", where the places are its values; else NULL */
} workload_group;

typedef struct {
    stored_run stored;
    series_list algorithms;
    const series *baseline; /* or NULL */
    setting *settings;
    size_t setting_count;
    size_t stored_workloads;

    /* The rest holds only what the options chose. Families come first, each followed by its extra
     * group, and then each setting's files. */
    measurement *measurements;
    size_t measurement_count;
    workload_data *workloads;
    size_t workload_count;
    workload_group *groups;
    size_t group_count;
    bool has_extras;
} run_data;

bool read_run_data(const char *folder, const report_options *options, run_data *run);

/* Its second half, for a `run` that has only its stored table. */
void arrange_run(run_data *run, const report_options *options);

static inline double unreachable_share(const run_data *run) {
    return json_number_value(
        json_object_get(json_object_get(run->stored.record, "settings"), "unreachable"));
}

/* "with 4 moves on AMD EPYC (avx2)" */
const char *tell_settings(const run_data *run);

/* The family's extra group, or NULL. */
const workload_group *extra_of(const run_data *run, const workload_group *family);

/* Whether it is validated and has a time. */
bool is_timed(const measurement *one);

/* Of any status; NULL if the algorithm, which may be NULL itself, did not run there. */
const measurement *find_measurement(const workload_data *workload, const series *algorithm);

/* The same, but NULL unless it is timed. */
const measurement *find_timed(const workload_data *workload, const series *algorithm);

/* Whether a search may take longer paths there. On terrain, one that ignores costs may. */
bool is_inexact(const measurement *one);

/* Whether it is a twin at the group's smallest size. */
bool is_twin_on(const workload_group *group, const series *algorithm);
