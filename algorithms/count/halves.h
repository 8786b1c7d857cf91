/* Work that comes in two independent halves. */
#pragma once

#include <stdbool.h>

typedef void mb_half_job(void *context, int half);

/* Runs job(context, 0) and job(context, 1): at once if `two_threads` is set and a thread can be
 * started, or else in turn. */
void mb_run_halves(mb_half_job *job, void *context, bool two_threads);
