/* Paths and traces as text. Either can run to a billion items, so neither goes through printf. */
#pragma once

#include <mazebench/mazebench.h>

#include <stdio.h>

/* "SSEE", or "S SE E" if spaced; no line end. */
void print_moves(FILE *stream, const uint8_t *moves, size_t length, bool is_spaced);

/* "ROW,COL" and a line end. */
void print_cell(FILE *stream, mb_cell cell);
