/* Runs the scripts in scripts/plots/, as a user would:
 *
 *     gnuplot -c SCRIPT DATA svg|pdf|png > PICTURE
 *
 * DATA is gnuplot code that only sets variables and data blocks. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool have_gnuplot(void);

/* `script` is a name such as "time.gp", and `data` the code itself, with users' text passed through
 * gnuplot_string. The picture's extension chooses its format; it appears whole or not at all. */
bool run_gnuplot(const char *script, const char *data, const char *picture_path);

typedef struct {
    const char *script, *data;
    const char *format;  /* "svg", "pdf" or "png" */
    const char *picture; /* the result; NULL until it is drawn */
    size_t size;
} gnuplot_job;

/* Draws several pictures at a time, in memory. After a failure it starts no more. */
bool run_gnuplot_jobs(gnuplot_job *jobs, size_t count);
