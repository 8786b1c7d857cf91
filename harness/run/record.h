/* run.json, the record of how a run was made:
 *
 *   format     RUN_FORMAT
 *   command    the command line, as a shell would take it
 *   merged_by  the merge command, if there was one
 *   started    UTC, ISO 8601
 *   settings   what decides the rows: seed (text), moves, families, sizes, files ({name: digest}),
 *              algorithms, queries, mazes, fewest_mazes, cells, start, goal, passes, seconds,
 *              timeout, prepare_timeout; and where chosen, corners, diagonal, unreachable, edits
 *              and goals
 *   summaries  {algorithm or family: what it is, in a line}
 *   inputs     {file's workload: {map, options}}, to give `solve`
 *   solvers    {user's algorithm: the option that loads it}
 *   parameter_names  {family: what its parameter is}
 *   unseeded   the families that ignore the seed
 *   build      {version, commit, compiler, flags, id, plugins, forced_isa}
 *   machines   [{host, cpu, isa, system}]; several after a merge
 *   shard      {index, count}; absent for a whole run
 *   workloads  how many the whole run has
 *   plan       {workload: {place, shard, rows}}
 *   pictures   {family or file: "mazes/N.png"} */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum { RUN_FORMAT = 3, MOST_SHARDS = 100000 };

/* NULL on failure, as for a record of a later format. The caller drops the reference. */
json_t *read_record(const char *folder);

bool write_record(const char *folder, const json_t *record);

static inline int record_format(const json_t *record) {
    return (int)json_integer_value(json_object_get(record, "format"));
}

/* NULL if there is none. */
const json_t *setting_of(const json_t *record, const char *key);
bool differ_in_setting(const json_t *record, const json_t *other, const char *key);

/* Names what keeps two records from being of one run, such as "number of shards"; NULL for nothing.
 * They may be different shards of it. */
const char *find_difference(const json_t *record, const json_t *other);

/* The record as it reads back from its file, where fractions have fewer digits. */
json_t *as_stored(const json_t *record);

/* Whether a row's seed and moves are the record's. */
bool is_of_run(const json_t *record, uint64_t seed, uint64_t moves);

/* 0 for a whole run. */
json_int_t shard_count(const json_t *record);
json_int_t shard_index(const json_t *record);

/* 0 for a workload that belongs to another shard, or to no shard of the run. */
json_int_t planned_rows(const json_t *record, const char *workload);
size_t planned_place(const json_t *record, const char *workload);

/* Adds those of the other record's machines that are not listed yet. */
void add_machines(json_t *record, const json_t *other);
