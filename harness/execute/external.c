#include "execute/external.h"

#include "execute/replies.h"
#include "system/failure.h"
#include "system/memory.h"
#include "text/values.h"
#include "workload/rule_choice.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/wait.h>

enum {
    SHORT_LINE = 4096,
    LINE_BYTES_A_CELL = 32, /* room for a path through every cell, or for its cost */
    QUOTED_BYTES = 80
};

typedef struct {
    external_solver *process;
    uint64_t number;
    size_t longest_line;
    uint64_t index_bytes;
    movement_rule rule;
    const mb_grid *grid;
} sent_map;

static mb_status refuse(external_solver *self, run_status status, const char *deed,
                        const char *text, size_t length, const char *advice) {
    const char *start = format_text("%.*s", (int)MIN(length, QUOTED_BYTES), text);
    self->status = status;
    (void)blame(&self->wrong, "%s \"%s%s\"%s", deed, printable_text(start),
                length > QUOTED_BYTES ? "..." : "", advice);
    return MB_INVALID;
}

__attribute__((format(printf, 2, 3))) static void send_line(external_solver *self,
                                                            const char *format, ...) {
    byte_queue *out = &self->program.outgoing;
    va_list arguments;
    va_start(arguments, format);
    out->end += (size_t)vsnprintf(queue_room(out, SHORT_LINE), SHORT_LINE, format, arguments);
    va_end(arguments);
}

static void note_ending(external_solver *self) {
    const byte_queue *in = &self->program.incoming;
    char ending[96];
    int status = 0;
    waitpid(self->program.pid, &status, 0);
    describe_ending(status, ending, sizeof ending);
    const char *deed = format_text("%s after the half line", ending);
    refuse(self, RAN_CRASHED, deed, in->bytes + in->start, in->end - in->start, "");
    if (in->start == in->end)
        (void)blame(&self->wrong, "%s", ending);
}

/* The next line, without its end; it lasts until the next call. NULL on failure. */
static char *read_line(external_solver *self, size_t longest) {
    byte_queue *in = &self->program.incoming;
    for (size_t searched = 0;;) {
        char *const line = queue_room(in, 1) - (in->end - in->start);
        const size_t length = in->end - in->start;
        char *const end = memchr(line + searched, '\n', length - searched);
        if (self->state)
            *(char *)mempcpy(self->state->unfinished, line, end ? 0 : MIN(length, QUOTED_BYTES)) =
                '\0';
        if (end) {
            in->start += (size_t)(end + 1 - line);
            end[end > line && end[-1] == '\r' ? -1 : 0] = '\0';
            return line;
        }
        searched = length;
        if (length > longest) {
            refuse(self, RAN_WRONG, "prints an endless line,", line, length, "");
            return NULL;
        }
        if (!exchange_bytes(&self->program)) {
            note_ending(self);
            return NULL;
        }
    }
}

static mb_status refuse_line(external_solver *self, const char *line, const char *expected) {
    const char *advice = format_text(
        " where %s is due; print anything but the protocol's lines to standard error", expected);
    return refuse(self, RAN_WRONG, "prints", line, strlen(line), advice);
}

/* What follows the word, or NULL if the line starts otherwise. */
static char *after_word(char *line, const char *word) {
    const size_t length = strlen(word);
    return strncmp(line, word, length) == 0 && (!line[length] || line[length] == ' ')
               ? line + length + strspn(line + length, " ")
               : NULL;
}

/* The next line but for one of `took`. NULL on failure. */
static char *read_reply(external_solver *self, size_t longest) {
    char *const line = read_line(self, longest);
    const char *reading = line ? after_word(line, "took") : NULL;
    self->took_ns = NAN;
    if (!reading)
        return line;
    if (parse_real("", reading, 0, 1e18, &self->took_ns))
        return read_line(self, longest);
    refuse_line(self, line, "'took NANOSECONDS'");
    return NULL;
}

/* Takes the word and the number of cells expanded off the front. NULL if the line starts otherwise.
 */
static char *after_answer_word(char *line, const char *word, mb_answer *answer) {
    char *rest = after_word(line, word);
    if (!rest || !isdigit((unsigned char)*rest))
        return NULL;
    answer->expanded = strtoull(rest, &rest, 10);
    return *rest && *rest != ' ' ? NULL : rest + strspn(rest, " ");
}

static byte_queue *answer_room(external_solver *self) {
    self->answer.start = self->answer.end = 0;
    return &self->answer;
}

static mb_status read_path(const sent_map *map, char *line, mb_cell start, mb_answer *answer) {
    external_solver *self = map->process;
    char *steps = after_answer_word(line, "none", answer);
    if (steps && !*steps)
        return MB_NO_PATH;
    if (!(steps = after_answer_word(line, "path", answer)))
        return refuse_line(self, line, "'path EXPANDED STEPS' or 'none EXPANDED'");
    const char *advice = "; the moves are N, S, W, E, NW, NE, SW and SE";
    bool is_read;
    if (is_any_angle(map->rule)) {
        advice = "; list the waypoints as ROW,COL";
        is_read = read_waypoints(&steps, answer_room(self), answer);
    } else if (isdigit((unsigned char)*steps)) {
        advice = "; list the cells as ROW,COL from the start, each on a straight or diagonal line "
                 "with the last";
        is_read = read_cells(&steps, start, map->longest_line, answer_room(self), answer);
    } else {
        is_read = read_moves(&steps, map->rule, answer_room(self), answer);
    }
    return is_read ? MB_OK
                   : refuse(self, RAN_WRONG, "gives a path that goes wrong at", steps,
                            strlen(steps), advice);
}

/* False for a line that is no step of a search. */
static bool pass_on_step(const sent_map *map, char *line, const mb_observer *observer) {
    char *expanded = after_word(line, "expand"),
         *rest = expanded ? expanded : after_word(line, "enter");
    mb_cell cell;
    mb_answer entry = {0};
    if (!rest || !read_cell(&rest, ' ', &cell) ||
        !read_moves(&rest, map->rule, answer_room(map->process), &entry) ||
        entry.length != (expanded ? 0 : 1))
        return false;
    if (expanded)
        observer->expanded(observer->context, cell);
    else
        observer->entered(observer->context, cell, (mb_move)*entry.moves);
    return true;
}

/* The observer may be NULL. */
static mb_status watch(void *state, mb_cell start, mb_cell goal, const mb_observer *observer,
                       mb_answer *answer) {
    const sent_map *map = state;
    external_solver *self = map->process;
    send_line(self, "%s %" PRIu64 " %d %d %d %d\n", observer ? "trace" : "query", map->number,
              start.row, start.col, goal.row, goal.col);
    char *line;
    do
        line = read_reply(self, map->longest_line);
    while (line && observer && pass_on_step(map, line, observer));
    if (!line)
        return MB_INVALID;
    if (is_search(&self->algorithm))
        return read_path(map, line, start, answer);
    char *digits = after_answer_word(line, "count", answer);
    return digits && read_count(&digits, answer_room(self), answer)
               ? MB_OK
               : refuse_line(self, line, "'count EXPANDED DIGITS'");
}

static mb_status ask(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    return watch(state, start, goal, NULL, answer);
}

static mb_status fill(void *state, const mb_cell *goals, size_t goal_count, mb_answer *answer) {
    const sent_map *map = state;
    external_solver *self = map->process;
    send_line(self, "field %" PRIu64, map->number);
    for (size_t i = 0; i < goal_count; i++)
        send_line(self, " %d %d%s", goals[i].row, goals[i].col, i + 1 < goal_count ? "" : "\n");
    char *const line = read_reply(self, map->longest_line);
    if (!line)
        return MB_INVALID;
    char *costs = after_answer_word(line, "costs", answer);
    if (!costs)
        return refuse_line(self, line, "'costs EXPANDED COST...'");
    return read_costs(&costs, cell_count(map->grid), answer_room(self), answer)
               ? MB_OK
               : refuse(self, RAN_WRONG, "gives costs that go wrong at", costs, strlen(costs),
                        "; give one for each cell, row by row, and inf for no path");
}

/* Sends a rectangle's rows, and reads the 'ready' that answers them. */
static mb_status send_cells(sent_map *map, mb_cell first, mb_cell last) {
    external_solver *self = map->process;
    byte_queue *out = &self->program.outgoing;
    for (int32_t row = first.row; row <= last.row; row++) {
        char *const start = queue_room(out, 6 * (size_t)(last.col - first.col) + 8), *next = start;
        for (int32_t col = first.col; col <= last.col; col++)
            if (map->grid->costs)
                next += sprintf(next, col > first.col ? " %u" : "%u",
                                mb_cell_cost(map->grid, row, col));
            else
                *next++ = mb_is_free(map->grid, row, col) ? '.' : '#';
        *next++ = '\n';
        out->end += (size_t)(next - start);
    }
    char *const line = read_reply(self, SHORT_LINE);
    if (!line)
        return MB_INVALID;
    const char *size = after_word(line, "ready");
    return size && (!*size || parse_whole("", size, 0, UINT64_MAX, &map->index_bytes))
               ? MB_OK
               : refuse_line(self, line, "'ready'");
}

static mb_status update(void *state, mb_cell first, mb_cell last) {
    sent_map *map = state;
    send_line(map->process, "edit %" PRIu64 " %d %d %d %d\n", map->number, first.row, first.col,
              last.row - first.row + 1, last.col - first.col + 1);
    return send_cells(map, first, last);
}

mb_status prepare_external(external_solver *self, const mb_grid *grid, movement_rule rule,
                           void **state) {
    sent_map map = {
        self, ++self->maps_sent, SHORT_LINE + LINE_BYTES_A_CELL * cell_count(grid), 0, rule, grid};
    send_line(self, "%s %" PRIu64 " %d %d %s", grid->costs ? "terrain" : "maze", map.number,
              grid->rows, grid->cols, moves_text(rule));
    if (self->names_rules)
        send_line(self, " %s %.*g", corner_names[rule.corners], rule.diagonal.denominator ? 7 : 17,
                  diagonal_length(rule.diagonal));
    send_line(self, "\n");
    const mb_status status = send_cells(&map, (mb_cell){0, 0}, last_cell(grid));
    if (status == MB_OK)
        *state = memcpy(allocate(1, sizeof map), &map, sizeof map);
    return status;
}

static void drop(void *state) {
    const sent_map *map = state;
    send_line(map->process, "drop %" PRIu64 "\n", map->number);
    free(state);
}

static size_t stated_index_bytes(const void *state) {
    return ((const sent_map *)state)->index_bytes;
}

/* The place of a word in a list that ends with NULL, after a prefix; or -1. */
static int place_of(const char *word, const char *prefix, const char *const *list) {
    for (int i = 0; strncmp(word, prefix, strlen(prefix)) == 0 && list[i]; i++)
        if (strcmp(word + strlen(prefix), list[i]) == 0)
            return i;
    return -1;
}

static bool read_trait(external_solver *self, const char *word) {
    mb_algorithm *algorithm = &self->algorithm;
    const int trait = place_of(word, "", trait_names),
              corners = place_of(word, "corners-", corner_names),
              counter = place_of(word, "counts-", kind_names);
    const char *length = strchr(word, '=');
    movement_rule rule = {0};
    if (trait >= 0 && 1U << trait != MB_SAME_PATH)
        algorithm->traits |= 1U << trait;
    else if (corners >= 0)
        algorithm->corner_rules |= 1U << corners;
    else if (length && strstr(word, "diagonal=") == word &&
             parse_rule((rule_texts){.diagonal = length + 1}, &rule))
        algorithm->diagonal = rule.diagonal;
    else if (counter >= 0 && kind_of((problem){(mb_kind)counter, FOUR_MOVES})->gives_count)
        algorithm->kind = (mb_kind)counter;
    else if (strcmp(word, "field") == 0)
        algorithm->kind = MB_FIELD;
    else if (strcmp(word, "edits") == 0)
        algorithm->update = update;
    else if (strcmp(word, "traces") == 0)
        algorithm->watch = watch;
    else
        return false;
    self->names_rules |= corners >= 0 || strstr(word, "diagonal") == word;
    return true;
}

static void read_introduction(external_solver *self, char *line) {
    char *rest = after_word(line, "solver");
    if (!rest || !*rest) {
        refuse_line(self, line, "'solver NAME TRAIT...'");
        return;
    }
    self->algorithm.name = printable_text(strtok_r(rest, " ", &rest));
    for (const char *word; (word = strtok_r(NULL, " ", &rest));)
        if (!read_trait(self, word)) {
            refuse(self, RAN_WRONG, "names the unknown trait", word, strlen(word),
                   "; the traits are moves-4, moves-8, optimal, costs and the others in the "
                   "manual's solvers.md");
            return;
        }
    if (kind_for(&self->algorithm, FOUR_MOVES)->gives_count)
        self->algorithm.traits |= MB_MOVES_4;
    const unsigned unfit = self->algorithm.traits & ~kind_for(&self->algorithm, FOUR_MOVES)->traits;
    if (!(self->algorithm.traits & (MB_MOVES_4 | MB_MOVES_8 | MB_MOVES_ANY)))
        (void)blame(&self->wrong, "takes no moves; put moves-4 or moves-8 after its name");
    else if (unfit)
        (void)blame(&self->wrong, "has traits that its kind cannot have; leave out %s",
                    traits_text(unfit));
    self->status = *self->wrong.text ? RAN_WRONG : RAN_OK;
}

external_solver *start_external(const char *command, worker_state *state) {
    external_solver *self = allocate(1, sizeof *self);
    self->state = state;
    self->algorithm = (mb_algorithm){.summary = command,
                                     .query = ask,
                                     .fill = fill,
                                     .release = drop,
                                     .index_bytes = stated_index_bytes};
    if (!start_program(&self->program, command)) {
        self->status = RAN_CRASHED;
        (void)blame(&self->wrong, "%.300s", failure_message());
        return self;
    }
    char *line = read_line(self, SHORT_LINE);
    if (line)
        read_introduction(self, line);
    return self;
}
