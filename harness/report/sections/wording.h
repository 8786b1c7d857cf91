/* The phrases that the report's sections share. */
#pragma once

#include "report/findings/speed_up.h"
#include "report/findings/spread.h"
#include "text/table.h"

/* "12.0 µs", or "120 ns (410 ns cold)" where a first asking is much slower. */
const char *time_phrase(const result_row *row);
#define COLD_NOTE "A cold time is that of a query's first asking."

/* "1.87× (1.60–2.19)" */
const char *speed_up_phrase(speed_up estimate, double risk);

/* What an interval rests on: "24 mazes", "500 queries", "the clock alone". */
const char *basis_phrase(const measurement *one);

/* A suboptimality: "0%", "+3.1%", "12.0×". */
const char *excess_phrase(double ratio);
const char *worst_excess_phrase(path_quality quality);

/* "paths 3% longer, 13% at worst", or on terrain "costlier". */
const char *paths_phrase(path_quality quality, ground_kind ground);

/* Two cells: the factors of a speed-up from fewer cells and from less time a cell. */
void add_split_cells(text_table *table, speed_up estimate);
#define SPLIT_COLUMNS "r Fewer cells", "r Faster cells"

/* Four cells. */
void add_spread_cells(text_table *table, time_spread spread);
#define SPREAD_COLUMNS "r Median", "r Middle half", "r 99th percentile", "r Worst"

/* The shell command that asks a search one of its queries again. */
const char *repeat_command(const run_data *run, const measurement *one, const query_row *query);
