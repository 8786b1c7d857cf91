#include "execute/external.h"

#include "system/failure.h"
#include "system/memory.h"
#include "text/values.h"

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
    LINE_BYTES_A_CELL = 16, /* room for a path through every cell, written as cells */
    QUOTED_BYTES = 80
};

typedef struct {
    external_solver *process;
    uint64_t number;
    size_t longest_line, index_bytes;
    movement_rule rule;
} sent_map;

static mb_status refuse(external_solver *self, run_status status, const char *deed,
                        const char *text, size_t length, const char *advice) {
    const char *start = format_text("%.*s", (int)MIN(length, QUOTED_BYTES), text);
    self->status = status;
    (void)blame(&self->wrong, "%s \"%s%s\"%s", deed, printable_text(start), length > QUOTED_BYTES ? "..." : "",
                advice);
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

/* Each gives false, with `*next` at the fault, for anything but its own kind of step. */

static bool read_moves(char **next, movement_rule rule, uint8_t *path, size_t *length) {
    for (char *text = *next; *(*next = text += strspn(text, " ")); text++) {
        static const char letters[] = "NSWE";
        const char *letter = strchr(letters, *text);
        if (!letter)
            return false;
        unsigned move = (unsigned)(letter - letters);
        if (has_diagonals(rule) && move <= MB_S && (text[1] == 'W' || text[1] == 'E'))
            move = MB_NW + 2 * move + (*++text == 'E');
        path[(*length)++] = (uint8_t)move;
    }
    return true;
}

static bool read_cells(char **next, mb_cell at, uint8_t *path, size_t *length) {
    enum { STAYS = MB_SE + 1 };
    static const uint8_t moves[3][3] = {
        {MB_NW, MB_N, MB_NE}, {MB_W, STAYS, MB_E}, {MB_SW, MB_S, MB_SE}};
    bool is_first = true;
    for (char *text = *next; *(*next = text += strspn(text, " ")); is_first = false) {
        const unsigned long down = strtoul(text, &text, 10) - (unsigned long)at.row + 1;
        if (*text != ',' || !isdigit((unsigned char)text[1]))
            return false;
        const unsigned long across = strtoul(text + 1, &text, 10) - (unsigned long)at.col + 1;
        if (down > 2 || across > 2 || (moves[down][across] == STAYS) != is_first)
            return false;
        if (!is_first)
            at = mb_step(at, path[(*length)++] = moves[down][across]);
    }
    return true;
}

static mb_status read_path(const sent_map *map, char *steps, mb_cell start, mb_answer *answer) {
    external_solver *self = map->process;
    uint8_t *path = (uint8_t *)queue_room(&self->path, strlen(steps) + 1);
    answer->moves = path;
    steps += strspn(steps, " ");
    const bool has_cells = isdigit((unsigned char)*steps);
    if (has_cells ? read_cells(&steps, start, path, &answer->length)
                  : read_moves(&steps, map->rule, path, &answer->length))
        return MB_OK;
    return refuse(self, RAN_WRONG, "gives a path that goes wrong at", steps, strlen(steps),
                  has_cells ? "; list the cells as ROW,COL from the start, each beside the last"
                            : "; the moves are N, S, W, E, NW, NE, SW and SE");
}

static mb_status ask(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    const sent_map *map = state;
    external_solver *self = map->process;
    send_line(self, "query %" PRIu64 " %d %d %d %d\n", map->number, start.row, start.col, goal.row,
              goal.col);
    char *const line = read_reply(self, map->longest_line);
    if (!line)
        return MB_INVALID;
    char *const found = after_word(line, "path");
    char *rest = found ? found : after_word(line, "none");
    if (rest && isdigit((unsigned char)*rest))
        answer->expanded = strtoull(rest, &rest, 10);
    else
        rest = NULL;
    if (!rest || (*rest && (*rest != ' ' || !found)))
        return refuse_line(self, line, "'path EXPANDED STEPS' or 'none EXPANDED'");
    return found ? read_path(map, rest, start, answer) : MB_NO_PATH;
}

static void send_row(external_solver *self, const mb_grid *map, int32_t row) {
    byte_queue *out = &self->program.outgoing;
    char *const first = queue_room(out, 6 * (size_t)map->cols + 2), *next = first;
    for (int32_t col = 0; col < map->cols; col++)
        if (map->costs)
            next += sprintf(next, col ? " %u" : "%u", mb_cell_cost(map, row, col));
        else
            *next++ = mb_is_free(map, row, col) ? '.' : '#';
    *next++ = '\n';
    out->end += (size_t)(next - first);
}

mb_status prepare_external(external_solver *self, const mb_grid *map, movement_rule rule, void **state) {
    send_line(self, "%s %" PRIu64 " %d %d %d\n", map->costs ? "terrain" : "maze", ++self->maps_sent,
              map->rows, map->cols, rule.moves);
    for (int32_t row = 0; row < map->rows; row++)
        send_row(self, map, row);
    char *const line = read_reply(self, SHORT_LINE);
    if (!line)
        return MB_INVALID;
    const char *size = after_word(line, "ready");
    uint64_t index_bytes = 0;
    if (!size || (*size && !parse_whole("", size, 0, UINT64_MAX, &index_bytes)))
        return refuse_line(self, line, "'ready'");
    sent_map *sent = *state = allocate(1, sizeof *sent);
    *sent = (sent_map){self, self->maps_sent, SHORT_LINE + LINE_BYTES_A_CELL * cell_count(map),
                       index_bytes, rule};
    return MB_OK;
}

static void drop(void *state) {
    const sent_map *map = state;
    send_line(map->process, "drop %" PRIu64 "\n", map->number);
    free(state);
}

static size_t stated_index_bytes(const void *state) {
    return ((const sent_map *)state)->index_bytes;
}

static void read_introduction(external_solver *self, char *line) {
    const unsigned allowed = MB_MOVES_4 | MB_MOVES_8 | MB_OPTIMAL | MB_COSTS | MB_PREPROCESSES;
    char *rest = after_word(line, "solver");
    if (!rest || !*rest) {
        refuse_line(self, line, "'solver NAME TRAIT...'");
        return;
    }
    self->algorithm.name = printable_text(strtok_r(rest, " ", &rest));
    for (const char *word; (word = strtok_r(NULL, " ", &rest));) {
        unsigned bit = 0;
        while (trait_names[bit] && strcmp(trait_names[bit], word) != 0)
            bit++;
        self->algorithm.traits |= 1U << bit;
        if (!(allowed >> bit & 1))
            refuse(self, RAN_WRONG, "names the unknown trait", word, strlen(word),
                   "; the traits are moves-4, moves-8, optimal, costs and preprocesses");
    }
    if (self->status == RAN_OK && !(self->algorithm.traits & (MB_MOVES_4 | MB_MOVES_8))) {
        self->status = RAN_WRONG;
        (void)blame(&self->wrong, "takes no moves; put moves-4 or moves-8 after its name");
    }
}

external_solver *start_external(const char *command, worker_state *state) {
    external_solver *self = allocate(1, sizeof *self);
    self->state = state;
    self->algorithm = (mb_algorithm){
        .summary = command, .query = ask, .release = drop, .index_bytes = stated_index_bytes};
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
