#include "system/footprint.h"

#include "system/files.h"
#include "system/memory.h"

#include <math.h>
#include <stdlib.h>

static double read_bytes(const char *path, const char *key) {
    OWNED char *kibibytes = read_proc_field(path, key);
    return kibibytes ? 1024 * strtod(kibibytes, NULL) : NAN;
}

/* smaps walks the page tables; the running totals in /proc/self/status lag by dozens of pages. */
double resident_bytes(void) {
    return read_bytes("/proc/self/smaps_rollup", "Anonymous");
}

double returned_bytes(void) {
    const double peak = read_bytes("/proc/self/status", "VmHWM");
    return fmax(0, peak - read_bytes("/proc/self/status", "VmRSS"));
}
