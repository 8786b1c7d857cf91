/* Turns a finished heat into rows. */
#pragma once

#include "run/tables.h"
#include "sweep/heat.h"

#include <jansson.h>

/* `machine` is as describe_machine gives it. The caller frees the tables. */
run_tables tabulate(const heat *done, const json_t *machine);
