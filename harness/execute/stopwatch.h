/* Times one call of a solver by the wall clock, less any time that the system says it gave to
 * something else. Sleeps, page faults and a collector's pauses all count. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>
#include <time.h>

/* Asking the system takes microseconds, which is longer than many queries. So it is asked only
 * this often, and a shorter turn of another program goes unnoticed. */
enum { USAGE_INTERVAL_NS = 100000 };

/* What the system has counted for a process so far. */
typedef struct {
    int64_t wall_ns, cpu_ns;
    int64_t waiting_ns; /* ready to run, while something else had the CPU */
    long sleeps;
} process_usage;

typedef struct {
    bool is_own_process;
    bool can_discount; /* false where the CPU clock ticks too seldom, as under gVisor */
    clockid_t cpu_clock;
    int schedstat;      /* the open file that gives the time spent waiting, or -1 */
    double overhead_ns; /* what timing nothing reads */
    process_usage last;
    int64_t began_ns;
} stopwatch;

typedef struct {
    double wall_ns; /* as the clock showed it */
    double own_ns;  /* without the clock's overhead and other programs' turns; at least 1 */
} elapsed_time;

/* For work that `process` does: this one, or one that this one waits for. */
stopwatch new_stopwatch(pid_t process);

void start_stopwatch(stopwatch *watch);
elapsed_time stop_stopwatch(stopwatch *watch);
