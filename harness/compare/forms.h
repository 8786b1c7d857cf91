/* The forms that a comparison is shown in. Each expects it sorted worst first. */
#pragma once

#include "compare/comparison.h"

#include <stdio.h>

void print_comparison(FILE *stream, const comparison *result);
void print_comparison_markdown(FILE *stream, const comparison *result);
void print_comparison_junit(FILE *stream, const comparison *result);
void print_comparison_json(FILE *stream, const comparison *result);

/* Adds the cases of a file that the last wrote. False if it holds anything else. */
bool read_comparison_json(const char *path, comparison *result);

/* The new side's times, as github-action-benchmark's customSmallerIsBetter JSON. */
void print_benchmark_json(FILE *stream, const comparison *result);

/* SVG, PDF or PNG, by the extension. */
bool draw_comparison(const char *path, const comparison *result);

/* Shows a wrong path or a missing gnuplot before the long work. */
bool can_draw_comparison(const char *path);
