#include "solve/solving.h"

#include "judge/judge.h"
#include "text/listing.h"
#include "timing/timer.h"

static const pass_budget LATER_PASSES = {.most = 15, .seconds = 0.05};

/* One solver's work on the maze. */
typedef struct {
    const solved_maze *solved;
    const solve_request *request;
    solution *found;
    worker_options options;
    judge referee;
} attempt;

/* A built-in algorithm fails only for want of memory, or past its limits. */
static exit_status status_of(const attempt *self, const solver *entry, const worker *process) {
    const worker_state *result = &process->output->state;
    if (result->status == RAN_SKIPPED ||
        (entry->origin == ORIGIN_BUILT_IN && result->status == RAN_CRASHED))
        return trouble("%s %s; try a smaller maze or another algorithm", entry->algorithm->name,
                       result->cause.text);
    if (is_sound(process))
        return EXIT_DONE;
    fprintf(stderr, "mazebench: %s %s%s\n", entry->algorithm->name, result->cause.text,
            self->solved->given.has_rooms ? " (on the grid, where room R,C is cell 2R+1,2C+1)"
                                          : "");
    return EXIT_NO;
}

static exit_status judge_worker(attempt *self, worker *process) {
    const solver *entry = self->found->by;
    if ((self->request->verifies || entry->origin != ORIGIN_BUILT_IN) && is_sound(process))
        judge_or_abandon(&self->referee, entry->algorithm, process);
    return status_of(self, entry, process);
}

/* Without an observer, the answer is judged and kept. */
static exit_status ask_once(attempt *self, const solver *entry, const mb_observer *observer) {
    worker_options options = self->options;
    options.observer = observer;
    options.keeps_answer = !observer;
    worker process;
    answer_once(&process, entry, &self->solved->asked, options);
    const exit_status status =
        observer ? status_of(self, entry, &process) : judge_worker(self, &process);
    if (status == EXIT_DONE && !observer)
        keep_answer(self->found, &self->solved->given, &process.answer,
                    &process.output->answers->summary);
    stop_worker(&process);
    return status;
}

static exit_status time_solver(attempt *self) {
    solution *found = self->found;
    timer clock = {.timed = *found->by, .options = self->options};
    clock.options.echoes = false;
    give_set(&clock, &self->solved->asked, true);
    exit_status status;
    do {
        run_pass(&clock);
        status = judge_worker(self, &clock.process);
    } while (status == EXIT_DONE && wants_pass(&clock, LATER_PASSES));
    if (status == EXIT_DONE) {
        found->time_ns = query_time_ns(&clock, 0);
        found->prepare_ns = preparation_ns(&clock, 1);
        found->has_pipe =
            found->by->origin == ORIGIN_EXTERNAL && !clock.process.output->facts.times_itself;
    }
    close_timer(&clock);
    return status;
}

static void note_expansion(void *context, mb_cell cell) {
    const attempt *self = context;
    const maze *given = &self->solved->given;
    if (self->request->trace && (!given->has_rooms || (cell.row % 2 && cell.col % 2)))
        print_cell(self->request->trace, to_user_cell(given, cell));
    if (self->found->drawn.explored.stages.bytes)
        record_expansion(&self->found->drawn.explored, cell);
}

static void note_entry(void *context, mb_cell cell, mb_move move) {
    const block_map *arrows = &((attempt *)context)->found->arrows;
    if (arrows->bytes && !*byte_at(arrows, cell))
        *byte_at(arrows, cell) = (uint8_t)(move + 1);
}

/* A trace or arrows may be another solver's, but a drawing shows a solver's own steps or none. */
static exit_status watch_search(attempt *self) {
    const solve_request *request = self->request;
    const mb_grid *grid = &self->solved->given.grid;
    solution *found = self->found;
    if (request->block && found->by->can_watch)
        found->drawn.explored = new_exploration(grid, request->block, found->summary.expanded);
    else if (!request->traced)
        return EXIT_DONE;
    if (request->traced && !request->trace)
        found->arrows = new_block_map(grid, 1);
    return ask_once(self, request->traced ? request->traced : found->by,
                    &(mb_observer){note_expansion, note_entry, self});
}

static exit_status run_solver(const solved_maze *solved, const solve_request *request,
                              solution *found) {
    const double timeout = found->by->origin == ORIGIN_BUILT_IN ? 0 : request->timeout;
    attempt self = {.solved = solved,
                    .request = request,
                    .found = found,
                    .options = {.most_queries = 1,
                                .timeout = timeout,
                                .prepare_timeout = timeout,
                                .echoes = true},
                    .referee = {.most_queries = 1}};
    begin_judging(&self.referee, &solved->asked);
    exit_status status = ask_once(&self, found->by, NULL);
    if (status == EXIT_DONE && solved->count > 1)
        status = time_solver(&self);
    close_judge(&self.referee);
    return status == EXIT_DONE ? watch_search(&self) : status;
}

exit_status solve_maze(solved_maze *solved, const solve_request *request) {
    for (solution *found = solved->solutions; found < solved->solutions + solved->count; found++) {
        const exit_status status = run_solver(solved, request, found);
        if (status == EXIT_TROUBLE || solved->count == 1)
            return status;
        if (status == EXIT_NO)
            *found = empty_solution(solved, found->by);
    }
    return EXIT_DONE;
}
