/* A run in brief, for the terminal. */
#pragma once

#include "run/results.h"

/* A table of the times at each family's largest size, or at every size if there is one family. */
void print_times(FILE *stream, const results *rows);
