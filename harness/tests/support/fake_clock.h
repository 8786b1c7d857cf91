/* A clock that only the code under test moves. These replace the C library's functions, for plugins
 * too, in the one file of a test program that includes this. */
#pragma once

#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { TICK_NS = 1000, NEIGHBOURS_TURN_NS = 500 * TICK_NS };
static int64_t working_ns, asleep_ns, waiting_ns, cpu_tick_ns = 1;
static long sleeps;

/* NOLINTBEGIN(misc-definitions-in-headers) */

/* Each reading takes a tick of work. */
int clock_gettime(clockid_t clock, struct timespec *time) {
    working_ns += TICK_NS;
    const int64_t ns = clock == CLOCK_MONOTONIC ? working_ns + asleep_ns + waiting_ns
                                                : working_ns / cpu_tick_ns * cpu_tick_ns;
    *time = (struct timespec){ns / 1000000000, ns % 1000000000};
    return 0;
}

int nanosleep(const struct timespec *time, struct timespec *left) {
    (void)left;
    asleep_ns += time->tv_nsec;
    sleeps++;
    return 0;
}

/* Stands for a neighbour's turn on the CPU: time passes, but nobody slept. */
int sched_yield(void) {
    waiting_ns += NEIGHBOURS_TURN_NS;
    return 0;
}

int getrusage(__rusage_who_t who, struct rusage *usage) {
    (void)who;
    *usage = (struct rusage){.ru_nvcsw = sleeps};
    return 0;
}

/* The harness reads only /proc/PID/schedstat in this way. */
ssize_t pread(int file, void *text, size_t size, off_t offset) {
    (void)file, (void)offset;
    return snprintf(text, size, "0 %lld 0\n", (long long)waiting_ns);
}

/* NOLINTEND(misc-definitions-in-headers) */
