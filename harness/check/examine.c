#include "check/examine.h"

#include "system/child.h"
#include "system/memory.h"
#include "validate/oracle.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_FORMS = MB_ISA_AVX512 + 1 };

typedef struct {
    const subject *tested;
    const syllabus *plan; /* or else: */
    const trial *only;
    exam *log; /* shared, so that it shows where a crash or a hang happened */
    child *process;
    const mb_algorithm *oracle;
    const mb_algorithm *forms[MOST_FORMS]; /* the subject, and its copies for other levels */
    mb_isa levels[MOST_FORMS];
    size_t form_count;
} examiner;

/* One trial in progress. */
typedef struct {
    const trial *put;
    mb_grid lent; /* the subject's copy of the maze */
    void *oracle_state, *states[MOST_FORMS];
    finding first;
} sitting;

bool is_fair(const mb_algorithm *algorithm, const trial *put) {
    if (!(algorithm->traits & MB_OPEN_SQUARE))
        return true;
    const int32_t side = put->grid.rows;
    bool fair = put->grid.cols == side;
    for (size_t i = 0; fair && i < put->count; i++)
        fair = is_same_query(put->queries[i], (trial_query){{0, 0}, {side - 1, side - 1}});
    for (int32_t cell = 0; fair && cell < side * side; cell++)
        fair = mb_is_free(&put->grid, cell / side, cell % side);
    return fair;
}

static void gather_forms(examiner *judge) {
    const mb_algorithm *algorithm = judge->tested->algorithm;
    const mb_algorithm *const *built_in = mb_algorithms(mb_default_isa());
    size_t place = 0;
    while (built_in[place] && built_in[place] != algorithm)
        place++;
    judge->forms[judge->form_count++] = algorithm;
    for (mb_isa level = MB_ISA_PORTABLE; built_in[place] && level <= mb_best_isa(); level++)
        if (mb_algorithms(level)[place] != algorithm) {
            judge->levels[judge->form_count] = level;
            judge->forms[judge->form_count++] = mb_algorithms(level)[place];
        }
}

static void keep_path(exam *log, const mb_answer *answer) {
    if (!answer->moves || answer->length > INT32_MAX)
        return;
    memcpy(log->path, answer->moves, MIN(answer->length, MOST_KEPT_MOVES));
    log->path_length = MIN(answer->length, MOST_KEPT_MOVES);
}

/* Judges the answer against `truth`, unless that is NULL. */
static bool ask(const examiner *judge, const mb_algorithm *algorithm, void *state,
                const question *asked, const finding *truth, finding *found) {
    mb_answer answer = {0};
    child_beat(judge->process);
    const mb_status status = algorithm->query(state, asked->start, asked->goal, &answer);
    if (inspect_answer(asked, algorithm->kind, status, &answer, found, &judge->log->wrong) &&
        (!truth || agrees_with_oracle(algorithm, found, truth, &judge->log->wrong)))
        return true;
    if (status == MB_OK && algorithm->kind == MB_SEARCH)
        keep_path(judge->log, &answer);
    judge->log->shows_in_answer = algorithm == judge->tested->algorithm;
    return false;
}

static bool levels_agree(const examiner *judge, const sitting *now, const question *asked,
                         const finding *found) {
    fault *wrong = &judge->log->wrong;
    for (size_t i = 1; i < judge->form_count; i++) {
        const char *level = mb_isa_name(judge->levels[i]), *usual = mb_isa_name(mb_default_isa());
        finding other;
        if (!ask(judge, judge->forms[i], now->states[i], asked, NULL, &other) ||
            other.found != found->found || other.fingerprint != found->fingerprint)
            return blame(wrong, "gives another answer at the %s level than at %s", level, usual);
        if (other.expanded != found->expanded)
            return blame(wrong, "expands %" PRIu64 " cells at the %s level and %" PRIu64 " at %s",
                         other.expanded, level, found->expanded, usual);
    }
    return true;
}

static bool passes_query(const examiner *judge, sitting *now, size_t number) {
    const trial_query ends = now->put->queries[number];
    const question asked = {&now->put->grid, judge->tested->moves, ends.start, ends.goal};
    fault *wrong = &judge->log->wrong;
    finding truth, found;
    judge->log->query_number = number;
    judge->log->queries++;
    if (!ask(judge, judge->oracle, now->oracle_state, &asked, NULL, &truth))
        return blame(wrong, "could not be judged, because its oracle failed");
    if (!ask(judge, judge->forms[0], now->states[0], &asked, &truth, &found))
        return false;
    if (number == 0)
        now->first = found;
    if (is_same_query(ends, now->put->queries[0]) && found.expanded != now->first.expanded)
        return blame(wrong, "expands %" PRIu64 " cells, but %" PRIu64 " when first asked the same",
                     found.expanded, now->first.expanded);
    if (memcmp(now->lent.bits, now->put->grid.bits, grid_bytes(&now->lent)) != 0)
        return blame(wrong, "alters the maze");
    return levels_agree(judge, now, &asked, &found);
}

/* A failure releases nothing: the child ends, and a broken state could crash it. */
static bool passes_once(const examiner *judge, const trial *put) {
    sitting now = {.put = put, .lent = copy_grid(&put->grid)};
    const int moves = judge->tested->moves;
    judge->log->query_number = 0;
    if (judge->oracle->prepare(&put->grid, moves, &now.oracle_state) != MB_OK)
        out_of_memory();
    for (size_t i = 0; i < judge->form_count; i++) {
        child_beat(judge->process);
        const mb_status status = judge->forms[i]->prepare(&now.lent, moves, &now.states[i]);
        if (status != MB_OK)
            return blame(&judge->log->wrong, "fails to prepare, with '%s'", mb_status_text(status));
    }
    for (size_t i = 0; i < put->count; i++)
        if (!passes_query(judge, &now, i))
            return false;
    for (size_t i = 0; i < judge->form_count; i++)
        judge->forms[i]->release(now.states[i]);
    judge->oracle->release(now.oracle_state);
    mb_grid_destroy(&now.lent);
    return true;
}

static bool passes_trial(const examiner *judge, const trial *put) {
    if (!is_fair(judge->tested->algorithm, put))
        return true;
    judge->log->mazes++;
    return passes_once(judge, put) && (!put->twice || passes_once(judge, put));
}

static bool passes_syllabus(const examiner *judge) {
    bool passed = true;
    for (size_t i = 0; passed && i < trial_count(judge->plan); i++) {
        judge->log->trial_number = i;
        child_beat(judge->process);
        trial put = make_trial(judge->plan, judge->tested->algorithm->kind, i);
        passed = passes_trial(judge, &put);
        if (passed)
            free_trial(&put);
    }
    return passed;
}

static void sit_exam(child *self, void *context) {
    examiner *judge = context;
    judge->process = self;
    judge->oracle = oracle_for(judge->tested->algorithm, judge->tested->moves);
    gather_forms(judge);
    const bool passed = judge->plan ? passes_syllabus(judge) : passes_trial(judge, judge->only);
    child_send(self, &passed, sizeof passed);
}

static bool hold_exam(examiner judge, exam *result) {
    child process;
    judge.log = shared_allocate(sizeof *judge.log);
    const bool started = child_start(&process, sit_exam, &judge);
    if (started) {
        bool passed = false;
        const child_outcome end =
            child_receive(&process, &passed, sizeof passed, judge.tested->timeout);
        *result = *judge.log;
        result->outcome = end == CHILD_TIMED_OUT ? EXAM_HUNG
                          : end == CHILD_CRASHED ? EXAM_CRASHED
                          : passed               ? EXAM_PASSED
                                                 : EXAM_WRONG;
        if (end != CHILD_OK)
            (void)blame(&result->wrong, "%s", process.fate);
        child_stop(&process);
    }
    shared_free(judge.log, sizeof *judge.log);
    return started;
}

bool examine_syllabus(const subject *tested, const syllabus *plan, exam *result) {
    return hold_exam((examiner){.tested = tested, .plan = plan}, result);
}

bool examine_trial(const subject *tested, const trial *put, exam *result) {
    return hold_exam((examiner){.tested = tested, .only = put}, result);
}
