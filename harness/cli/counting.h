/* What the commands `count` and `catalan` share. */
#pragma once

#include <mazebench/count.h>

#include <popt.h>

extern struct poptOption modulus_option[]; /* --mod, to include with POPT_ARG_INCLUDE_TABLE */

/* Reads --mod, allows a second thread, and makes GMP end the program like
 * the rest of the harness when memory runs out. */
bool start_counting(mb_count_options *options);

/* Ends the program if memory ran out; any other status but MB_OK is a failure. */
bool counted(mb_status status);
