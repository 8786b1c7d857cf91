/* Where a workload comes from, and how large it may be. */
#pragma once

typedef enum { SOURCE_FAMILY, SOURCE_MAZE, SOURCE_SCENARIO } workload_source;

/* Where its queries start and end. */
typedef enum { ENDS_CORNERS, ENDS_RANDOM, ENDS_GIVEN, ENDS_SCENARIO } query_ends;

enum { MOST_WORKLOAD_QUERIES = 2000000 };
