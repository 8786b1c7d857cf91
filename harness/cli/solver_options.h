/* The options that add a user's own solvers, shared by the commands that run one. */
#pragma once

#include "execute/catalog.h"

#include <popt.h>

extern struct poptOption solver_options[]; /* --plugin, --solver */

/* The built-in solvers, and those of the options.  */
bool open_given_solvers(catalog *all);

/* The name of the first of the user's own solvers that is of a kind, or NULL. */
const char *own_solver(const catalog *all, bool (*is_of_kind)(const mb_algorithm *algorithm));
