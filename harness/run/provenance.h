/* What made a run: parts of its record. The caller drops each reference. */
#pragma once

#include "plugins/catalog.h"

#include <jansson.h>

json_t *describe_command(void);
json_t *describe_now(void);
json_t *describe_machine(void);

/* Differs between any two programs or sets of plugins. NULL on failure. */
json_t *describe_build(const catalog *algorithms);

json_t *describe_digest(uint64_t digest);
