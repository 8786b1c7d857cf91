/* run.json, the record of how a run was made:
 *
 *   format    RUN_FORMAT
 *   command   the command line, as a shell would take it
 *   started   UTC, ISO 8601
 *   settings  what decides the rows: seed (text), moves, families, sizes, algorithms, files, ...
 *   shard     {index, count}; absent for a whole run
 *   build     {version, commit, compiler, flags, id}
 *   machines  [{host, cpu, isa, system}]; several after a merge */
#pragma once

#include <jansson.h>

enum { RUN_FORMAT = 1 };

/* NULL on failure, as for a record of a later format. The caller drops the reference. */
json_t *read_record(const char *folder);
