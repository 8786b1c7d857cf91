#include "count/halves.h"

#include <pthread.h>
#include <sched.h>

typedef struct {
    mb_half_job *job;
    void *context;
} errand;

static void *run_second_half(void *argument) {
    const errand *given = argument;
    given->job(given->context, 1);
    return NULL;
}

/* Linux may queue a new thread behind its parent for milliseconds, which is longer than many of
 * these jobs, so the thread is given every allowed CPU but the parent's. With no other CPU it is
 * not started. */
static bool start_elsewhere(pthread_t *thread, errand *work) {
    cpu_set_t others;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    bool has_room = true;
    const int here = sched_getcpu();
    if (here >= 0 && sched_getaffinity(0, sizeof others, &others) == 0) {
        CPU_CLR((size_t)here, &others);
        has_room = CPU_COUNT(&others) > 0 &&
                   pthread_attr_setaffinity_np(&attributes, sizeof others, &others) == 0;
    }
    const bool started =
        has_room && pthread_create(thread, &attributes, run_second_half, work) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

void mb_run_halves(mb_half_job *job, void *context, bool two_threads) {
    errand second = {job, context};
    pthread_t thread;
    const bool started = two_threads && start_elsewhere(&thread, &second);
    job(context, 0);
    if (started)
        pthread_join(thread, NULL);
    else
        job(context, 1);
}
