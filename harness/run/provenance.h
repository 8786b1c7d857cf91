/* What made a run: parts of its record. The caller drops each JSON reference. */
#pragma once

#include <jansson.h>
#include <stdint.h>

typedef struct {
    const char *host, *cpu, *isa, *system;
} machine;

machine this_machine(void);

json_t *describe_command(void);
json_t *describe_now(void);
json_t *describe_machine(void);

/* Differs between any two programs. Takes over the digests of the user's solvers. NULL on failure.
 */
json_t *describe_build(json_t *plugins);

/* The list ends with NULL. NULL on failure. */
json_t *digest_files(const char *const *paths);

json_t *describe_digest(uint64_t digest);
