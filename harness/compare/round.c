#include "compare/round.h"

#include "system/clock.h"
#include "system/failure.h"
#include "system/memory.h"

#include <malloc.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    const round_plan *plan;
    const bout *bouts;
    size_t count;
    side *running;
} assignment;

/* A freed state stays mapped, so that the next block does not time the kernel's page faults. */
static void keep_freed_memory(void) {
#ifdef M_TRIM_THRESHOLD
    mallopt(M_TRIM_THRESHOLD, 1 << 30);
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
#endif
}

/* Children of one parent would all load the builds at the same addresses. */
static void load_at_random(const arena *place, const round_plan *plan) {
    const side first = (side)gsl_rng_uniform_int(place->random, 2);
    for (side turn = 0; turn < SIDE_COUNT; turn++) {
        const size_t pages = 1 + gsl_rng_uniform_int(place->random, 1024);
        (void)mmap(NULL, pages * (size_t)getpagesize(), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1,
                   0);
        const build *next = &plan->builds[ *place->running = turn ^ first];
        load_algorithm(next, plan->number, next->entries->name);
    }
}

/* The new build is checked first, so that it is blamed when both are wrong. */
static bool hold_bout(const arena *place, const round_plan *plan, bout *held) {
    static const side order[] = {NEW, OLD};
    const mb_algorithm *algorithms[SIDE_COUNT] = {NULL};
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        const side next = *place->running = order[i];
        const char *name = held->of->entry->name;
        if (plan->only_checks && !can_play(&plan->builds[next], held->of))
            continue;
        algorithms[next] = load_algorithm(&plan->builds[next], plan->number, name);
        if (!algorithms[next])
            return blame(&held->wrong, "cannot be loaded: %.150s", failure_message());
        if (plan->only_checks && !qualify(place, held->of, algorithms[next], &held->wrong))
            return false;
    }
    return plan->only_checks || duel(place, held->of, algorithms, held->query_ns, &held->wrong);
}

static void hold_bouts(child *self, void *context) {
    const assignment *given = context;
    const arena place = {self, must_have(gsl_rng_alloc(gsl_rng_taus2)), given->running};
    gsl_rng_set(place.random, given->plan->only_checks ? 1 : (unsigned long)now_ns());
    keep_freed_memory();
    load_at_random(&place, given->plan);
    for (size_t i = 0; i < given->count; i++) {
        bout held = {.of = given->bouts[i].of};
        held.has_failed = !hold_bout(&place, given->plan, &held);
        held.culprit = *place.running;
        child_send(self, &held, sizeof held);
    }
    gsl_rng_free(place.random);
}

bool run_round(const round_plan *plan, bout *bouts, size_t *count) {
    side *running = shared_allocate(sizeof *running);
    child process = {0};
    size_t done = 0;
    bool has_started = true;
    for (; done < *count && (plan->only_checks || now_ns() < plan->deadline_ns); done++) {
        assignment rest = {plan, bouts + done, *count - done, running};
        has_started = process.pid || child_start(&process, hold_bouts, &rest);
        if (!has_started)
            break;
        bout held = {0};
        if (child_receive(&process, &held, sizeof held, plan->timeout) != CHILD_OK) {
            held = (bout){.of = bouts[done].of, .has_failed = true, .culprit = *running};
            snprintf(held.wrong.text, sizeof held.wrong.text, "%s", process.fate);
        }
        if (held.has_failed) /* it may have damaged the process */
            child_stop(&process);
        bouts[done] = held;
    }
    child_stop(&process);
    shared_free(running, sizeof *running);
    *count = done;
    return has_started;
}
