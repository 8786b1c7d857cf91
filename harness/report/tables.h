/* The report's parts for looking things up. Each is left out if it would be empty. */
#pragma once

#include "report/page.h"
#include "report/survey.h"

void add_failures(page *sheet, const survey *run);
void add_exponents(page *sheet, const survey *run);
void add_mazes(page *sheet, const survey *run);
void add_all_results(page *sheet, const survey *run);
void add_provenance(page *sheet, const survey *run);
