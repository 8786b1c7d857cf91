#pragma once

#include <stddef.h>

typedef struct {
    double middle, low, high;
} median;

/* Sorts the samples. The interval lies between two of them and holds the true median with 95%
 * confidence or more, whatever their distribution. Of two to five samples it is their range, and
 * of one it is NAN. */
median estimate_median(double *samples, size_t count);
