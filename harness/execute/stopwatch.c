#include "execute/stopwatch.h"

#include "system/clock.h"
#include "system/memory.h"

#include <fcntl.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

/* clock_getres need not tell the truth, so the clock is watched for a few short moments. */
static bool is_cpu_clock_fine(void) {
    enum { MOMENTS = 8, MOMENT_NS = 5000 };
    int64_t last = read_clock_ns(CLOCK_PROCESS_CPUTIME_ID);
    for (int i = 0; i < MOMENTS; i++) {
        for (const int64_t until = now_ns() + MOMENT_NS; now_ns() < until;)
            continue;
        const int64_t next = read_clock_ns(CLOCK_PROCESS_CPUTIME_ID);
        if (next == last)
            return false;
        last = next;
    }
    return true;
}

static process_usage read_usage(const stopwatch *watch) {
    char text[96] = "", *waiting = text;
    if (pread(watch->schedstat, text, sizeof text - 1, 0) > 0)
        (void)strtoll(text, &waiting, 10); /* the second number is the one */
    struct rusage own;
    getrusage(RUSAGE_SELF, &own);
    return (process_usage){.waiting_ns = strtoll(waiting, NULL, 10),
                           .sleeps = own.ru_nvcsw,
                           .cpu_ns = read_clock_ns(watch->cpu_clock),
                           .wall_ns = now_ns()};
}

/* A process that never slept lost all the time in which it did not run. One that slept, as a
 * program does between queries, lost only as much of that as it spent waiting for a CPU.
 *
 * Asking the system often ends the process's turn, and that loss comes after the work. So no more
 * is taken off than leaves the CPU time that the work must have had. */
static int64_t time_lost_ns(stopwatch *watch, int64_t wall_ns) {
    const process_usage then = watch->last, now = watch->last = read_usage(watch);
    const int64_t idle_ns = (now.wall_ns - then.wall_ns) - (now.cpu_ns - then.cpu_ns);
    const int64_t waiting_ns = now.waiting_ns - then.waiting_ns;
    const bool slept = !watch->is_own_process || now.sleeps > then.sleeps;
    const int64_t least_ns = (now.cpu_ns - then.cpu_ns) - (watch->began_ns - then.wall_ns);
    return MAX(MIN(slept ? MIN(waiting_ns, idle_ns) : idle_ns, wall_ns - least_ns), 0);
}

void start_stopwatch(stopwatch *watch) {
    if (now_ns() - watch->last.wall_ns > USAGE_INTERVAL_NS && watch->can_discount)
        watch->last = read_usage(watch);
    watch->began_ns = now_ns();
}

elapsed_time stop_stopwatch(stopwatch *watch) {
    const int64_t wall_ns = now_ns() - watch->began_ns;
    const int64_t lost_ns =
        wall_ns > USAGE_INTERVAL_NS && watch->can_discount ? time_lost_ns(watch, wall_ns) : 0;
    return (elapsed_time){(double)wall_ns,
                          fmax((double)(wall_ns - lost_ns) - watch->overhead_ns, 1)};
}

stopwatch new_stopwatch(pid_t process) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/schedstat", (int)process);
    stopwatch watch = {.is_own_process = process == getpid(),
                       .cpu_clock = CLOCK_PROCESS_CPUTIME_ID,
                       .schedstat = open(path, O_RDONLY | O_CLOEXEC)};
    watch.can_discount =
        (watch.is_own_process || clock_getcpuclockid(process, &watch.cpu_clock) == 0) &&
        is_cpu_clock_fine();
    double empty_ns[31];
    for (size_t i = 0; i < COUNT_OF(empty_ns); i++) {
        start_stopwatch(&watch);
        empty_ns[i] = stop_stopwatch(&watch).wall_ns;
    }
    watch.overhead_ns = gsl_stats_median(empty_ns, 1, COUNT_OF(empty_ns));
    return watch;
}
