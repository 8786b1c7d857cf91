/* Brings a solver to the speed at which a program that calls it again and again would find it. */
#pragma once

#include "execute/worker.h"

/* `queries` is an unchecked batch of the problems to warm up on. They are asked in rounds, each
 * twice as long as the last, until the time a query stops falling and the memory growing. Returns
 * that time. */
double warm_up(worker *process, batch queries, solver_origin origin);

/* As many of those queries as refill the CPU's caches after other processes have had them; none if
 * one query takes longer than that. */
batch lead_in(batch queries, double query_ns);
