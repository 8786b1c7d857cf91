/* Preloaded by scripts/test-faults: fails allocation number $FAILING_ALLOCATION of the process, and
 * creates the file $FAULT_MARK when it does. */
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);

static atomic_long allocations_left;
static pid_t owner;

/* The programs that this one starts, such as gnuplot, are left alone. */
__attribute__((constructor)) static void start_counting(void) {
    const char *number = getenv("FAILING_ALLOCATION");
    allocations_left = number ? strtol(number, NULL, 10) : 0;
    owner = getpid();
    unsetenv("LD_PRELOAD");
}

static bool must_fail(void) {
    if (getpid() != owner || --allocations_left != 0)
        return false;
    const char *mark = getenv("FAULT_MARK");
    if (mark)
        close(creat(mark, 0666));
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size) {
    return must_fail() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    return must_fail() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size) {
    return must_fail() ? NULL : __libc_realloc(block, size);
}
