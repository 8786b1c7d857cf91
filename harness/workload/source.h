/* Where a workload comes from, and how large it may be. */
#pragma once

typedef enum { SOURCE_FAMILY, SOURCE_MAZE, SOURCE_SCENARIO } workload_source;

enum { MOST_WORKLOAD_QUERIES = 2000000 };
