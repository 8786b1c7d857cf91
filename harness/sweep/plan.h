/* A sweep's workloads, in order, and the shard that each belongs to. */
#pragma once

#include "formats/maze_file.h"
#include "formats/scenario.h"
#include "run/results.h"
#include "sweep/settings.h"

typedef struct {
    char *name;
    workload_source source;
    mb_recipe recipe;            /* of a file, only the rows and columns */
    const family_choice *family; /* NULL for a file */
    scenario file;               /* a maze file has one query */
    size_t maze_count;
    double weight; /* the work, in cells */
    uint64_t shard;
} workload;

typedef struct {
    const sweep_settings *settings;
    workload *workloads;
    size_t count;
} sweep_plan;

/* Reads every file, so that a bad one is refused before the long work. Free the plan on failure
 * too. */
bool make_plan(const sweep_settings *settings, const maze_hints *hints, uint64_t shard_count,
               sweep_plan *plan);
void free_plan(sweep_plan *plan);

bool is_open_square(const workload *work);

/* Whether the algorithm has a row for the workload. */
bool takes_part(const sweep_settings *settings, const mb_algorithm *algorithm,
                const workload *work);
size_t count_rows(const sweep_settings *settings, const workload *work);
