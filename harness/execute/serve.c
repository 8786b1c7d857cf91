#include "execute/serve.h"

#include "execute/batch.h"
#include "execute/plugin.h"
#include "system/clock.h"
#include "system/digest.h"
#include "system/failure.h"
#include "system/memory.h"
#include "workload/rng.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

static void load_solver(const worker_context *self, const solver *entry, loaded_solver *loaded) {
    const char *name = entry->algorithm->name;
    mpz_init(loaded->total);
    if (entry->origin == ORIGIN_BUILT_IN) {
        loaded->algorithm = entry->algorithm;
    } else if (entry->origin == ORIGIN_EXTERNAL) {
        const int64_t began = now_ns();
        loaded->external = start_external(entry->source, &self->output->state);
        if (loaded->external->status != RAN_OK)
            give_up(self, loaded->external->status, "%s", loaded->external->wrong.text);
        self->output->facts.start_ns = (double)(now_ns() - began);
        self->process->pulse->delegate = loaded->external->program.pid;
        loaded->algorithm = &loaded->external->algorithm;
    } else {
        const mb_plugin *plugin = load_plugin(entry->source);
        for (size_t i = 0; plugin && plugin->algorithms[i]; i++)
            if (strcmp(plugin->algorithms[i]->name, name) == 0)
                loaded->algorithm = plugin->algorithms[i];
        if (!loaded->algorithm)
            give_up(self, RAN_CRASHED, "cannot be loaded: %s",
                    plugin ? "the plugin has no algorithm of this name" : failure_message());
    }
    loaded->watch = new_stopwatch(loaded->external ? loaded->external->program.pid : getpid());
}

/* Children of one parent would otherwise all load a plugin at the same address. */
static void load_solvers(const worker_context *self, const worker_setup *setup,
                         loaded_solver *loaded) {
    rng random = new_rng(self->options->placement_seed, 0);
    const size_t first = self->options->placement_seed ? rng_next(&random) % setup->count : 0;
    for (size_t i = 0; i < setup->count; i++) {
        const size_t place = self->output->state.solver = (first + i) % setup->count;
        const size_t gap = (size_t)(1 + rng_below(&random, 1024)) * (size_t)getpagesize();
        if (self->options->placement_seed)
            (void)mmap(NULL, gap, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        load_solver(self, &setup->solvers[place], &loaded[place]);
    }
}

static void set_up_process(const worker_setup *setup) {
    if (setup->scratch)
        setenv("TMPDIR", setup->scratch, 1);
    if (setup->options.uses_small_pages)
        prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    if (!setup->options.returns_memory) { /* so that a new state costs no new page faults */
        mallopt(M_TRIM_THRESHOLD, 1 << 30);
        mallopt(M_MMAP_THRESHOLD, 32 << 20);
    }
}

static void replace_set(worker_context *self, loaded_solver *loaded, size_t count, query_set next) {
    for (loaded_solver *one = loaded; one < loaded + count; one++) {
        self->output->state.solver = (size_t)(one - loaded);
        for (size_t map = 0; map < self->set.map_count; map++)
            release_map(self, one, map);
        free(one->maps);
        one->maps = allocate(next.map_count, sizeof *one->maps);
    }
    clear_query_set(&self->set);
    free(self->digests);
    self->set = next;
    self->digests = allocate(next.map_count, sizeof *self->digests);
    for (size_t map = 0; map < next.map_count; map++)
        self->digests[map] = digest_map(DIGEST_START, &next.maps[map]);
    self->output->state.step = 0;
}

/* The process is killed when its parent is done with it, so the last states are not released. */
void serve(child *process, void *context) {
    const worker_setup *setup = context;
    worker_context self = {.process = process, .options = &setup->options, .output = setup->output};
    loaded_solver *loaded = allocate(setup->count, sizeof *loaded);
    FILE *requests = must_have(fdopen(process->socket, "r"));
    set_up_process(setup);
    process->pulse->timeout = START_SECONDS;
    load_solvers(&self, setup, loaded);
    process->pulse->timeout = self.options->timeout;
    send_message(process, MESSAGE_DONE, 0);
    for (;;) {
        message request;
        receive(requests, &request, sizeof request);
        if (request.type == MESSAGE_QUERIES) {
            replace_set(&self, loaded, setup->count, receive_query_set(requests));
            continue;
        }
        batch batches[MOST_BATCHES];
        receive(requests, batches, request.count * sizeof *batches);
        for (size_t i = 0; i < request.count; i++) {
            self.output->state.solver = batches[i].solver;
            self.output->batches[i] = answer_batch(&self, &loaded[batches[i].solver], batches[i]);
        }
        fflush(stdout);
        send_message(process, MESSAGE_DONE, 0);
    }
}
