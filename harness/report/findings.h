/* The report's opening: whether the answers hold, who wins where, and by how much. */
#pragma once

#include "report/page.h"
#include "report/survey.h"

void add_findings(page *sheet, const survey *run);
