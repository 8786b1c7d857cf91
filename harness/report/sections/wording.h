/* The phrases that the report's sections share. */
#pragma once

#include "report/findings/speed_up.h"
#include "report/findings/spread.h"
#include "text/table.h"

/* "12.0 µs", or "120 ns (410 ns at first)" where a first asking is much slower. */
const char *time_phrase(const result_row *row);

/* "1.87× (1.60–2.19)" */
const char *speed_up_phrase(speed_up estimate, double risk);

/* What was measured, and so what an interval covers: "24 mazes", "one fixed maze". */
#define BASIS_COLUMN "l Measured on"
const char *basis_phrase(const measurement *one);

/* A suboptimality: "0%", "+3.1%", "12.0×". */
const char *excess_phrase(double ratio);
const char *worst_excess_phrase(path_quality quality);

/* "paths 3% longer, 13% at worst", or on terrain "costlier". */
const char *paths_phrase(path_quality quality, ground_kind ground);

/* Three cells, on the times of single queries. */
void add_spread_cells(text_table *table, const measurement *one);
#define SPREAD_COLUMNS "r Median", "r 99th percentile", "r Worst"

/* The shell command that asks a search one of its queries again. NULL where the sweep changed the
 * map, which no file or seed then gives. */
const char *repeat_command(const run_data *run, const measurement *one, const query_row *query);
