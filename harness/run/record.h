/* run.json, the record of how a run was made:
 *
 *   format     RUN_FORMAT
 *   command    the command line, as a shell would take it
 *   started    UTC, ISO 8601
 *   settings   what decides the rows: seed (text), moves, families, sizes, files ({name: digest}),
 *              algorithms, cells, passes, timeout
 *   build      {version, commit, compiler, flags, id, plugins, forced_isa}
 *   machines   [{host, cpu, isa, system}]; several after a merge
 *   shard      {index, count}; absent for a whole run
 *   workloads  how many the whole run has
 *   plan       {workload: [its shard, its number of rows]}, in the run's order
 *   pictures   {family or file: "mazes/N.png"} */
#pragma once

#include <jansson.h>
#include <stdbool.h>

enum { RUN_FORMAT = 1 };

/* NULL on failure, as for a record of a later format. The caller drops the reference. */
json_t *read_record(const char *folder);

bool write_record(const char *folder, const json_t *record);
