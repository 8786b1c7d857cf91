#pragma once

#include <stddef.h>

typedef struct {
    double middle, low, high;
} median;

/* Sorts the samples. The interval lies between two of them and misses the true median with no more
 * than the given risk, whatever their distribution. Too few samples for that give their range, and
 * one gives NAN. */
median estimate_median(double *samples, size_t count, double risk);
