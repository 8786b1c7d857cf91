/* Brings a solver to the speed at which a program that calls it again and again would find it. */
#pragma once

#include "execute/worker.h"

/* The least time to warm up for. A program may be compiling itself while its times stand still. */
enum { NATIVE_WARM_UP_NS = 500000, PROGRAM_WARM_UP_NS = 100000000 };

/* `queries` is an unchecked batch of the problems to warm up on. They are asked in rounds, each
 * twice as long as the last, until the time a query stops falling and the memory growing. Returns
 * that time. */
double warm_up(worker *process, batch queries, solver_origin origin);

/* The same for that many of the worker's solvers, from the batch's on. All get the same queries, so
 * that none is warmer than another. Returns their mean time. */
double warm_up_in_turns(worker *process, batch queries, size_t solver_count, double least_ns);

/* As many of those queries as refill the CPU's caches after other processes have had them; none if
 * one query takes longer than that. */
batch lead_in(batch queries, double query_ns);
