/* Work that comes in two independent halves, and the second thread that may take one. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef void mb_half_job(void *context, int half);

typedef struct {
    pthread_t thread;
    atomic_int state;
    mb_half_job *job;
    void *context;
} mb_partner;

/* Returns `storage`, or NULL if no thread is wanted, no second CPU is allowed or the start fails.
 * The functions below take that NULL, and work alone. */
mb_partner *mb_partner_start(mb_partner *storage, bool wanted);

void mb_partner_stop(mb_partner *partner);

/* Runs job(context, 0) and job(context, 1), which must not use the partner themselves. */
void mb_run_halves(mb_partner *partner, mb_half_job *job, void *context);
