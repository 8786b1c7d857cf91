/* Progress on standard error: a bar with the time left on a terminal, plain lines in a log. */
#pragma once

#include <stddef.h>

void progress_start(size_t steps, double total_weight);

/* `name` lasts until the next step. */
void progress_begin_step(const char *name, double weight);
void progress_within_step(double share);
void progress_end_step(void);

/* Prints a line clear of the bar. */
__attribute__((format(printf, 1, 2))) void progress_say(const char *format, ...);

void progress_clear(void);
