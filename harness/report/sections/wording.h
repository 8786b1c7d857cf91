/* The phrases that the report's sections share. */
#pragma once

#include "report/findings/speed_up.h"
#include "report/findings/spread.h"
#include "report/page.h"

/* "12.0 µs", or "120 ns (410 ns at first)" where a first asking is much slower. */
const char *time_phrase(const result_row *row);

/* "12.0 µs" or "timeout"; empty for NULL. */
const char *time_or_status(const measurement *one);

/* "1.87× (1.60–2.19)" */
const char *speed_up_phrase(time_ratio estimate, double risk);

#define SHARED_RISK LATEX_ONLY "The intervals hold together with 95% confidence."

/* What was measured, and so what an interval covers: "24 mazes", "one fixed maze". */
#define BASIS_COLUMN "l Measured on"
const char *basis_phrase(const measurement *one);

/* A suboptimality: "0%", "+3.1%", "12.0×"; empty for none. */
const char *excess_phrase(double ratio);

/* Takes back the last row if all its cells but the first are empty. */
void drop_empty_row(text_table *table);
