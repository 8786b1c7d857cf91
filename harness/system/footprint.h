/* How much memory a process has touched, and how much there is. What cannot be read is NAN. */
#pragma once

#include <sys/types.h>

typedef struct {
    double private_bytes;  /* resident now, to the page; code and shared mappings do not count */
    double returned_bytes; /* how far the process once stood above its present size */
} footprint;

footprint read_footprint(pid_t process);

/* The most that a process took between two readings, including what it gave back. */
double peak_growth(footprint before, footprint after);

/* All that is resident: quick to read, but some dozens of pages behind. */
double process_bytes(pid_t process);

/* The machine's memory, or the limit of this process's control group if that is less, as in a
 * container. `root` goes before /proc and /sys. */
double memory_limit(const char *root);
