/* Paths, traces and the numbers of tables as text. They can run to a billion items, and printf
 * would take most of the time. */
#pragma once

#include <mazebench/mazebench.h>

#include <stdio.h>

/* "SSEE", or "S SE E" if spaced; no line end. */
void print_moves(FILE *stream, const uint8_t *moves, size_t length, bool is_spaced);

/* With leading zeros up to `least_digits`, which is at most 20. */
void print_digits(FILE *stream, uint64_t value, int least_digits);

/* "ROW,COL" and a line end. */
void print_cell(FILE *stream, mb_cell cell);
