#include "count/halves.h"

#include <pthread.h>

typedef struct {
    mb_half_job *job;
    void *context;
} errand;

static void *run_second_half(void *argument) {
    const errand *given = argument;
    given->job(given->context, 1);
    return NULL;
}

void mb_run_halves(mb_half_job *job, void *context, bool two_threads) {
    errand second = {job, context};
    pthread_t thread;
    const bool started =
        two_threads && pthread_create(&thread, NULL, run_second_half, &second) == 0;
    job(context, 0);
    if (started)
        pthread_join(thread, NULL);
    else
        job(context, 1);
}
