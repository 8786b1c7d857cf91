#include "execute/replies.h"

#include "formats/map.h"

#include <ctype.h>
#include <gmp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static bool has_more(char **text) {
    return *(*text += strspn(*text, " "));
}

bool read_cell(char **text, char between, mb_cell *cell) {
    char *next = *text;
    const unsigned long row = isdigit((unsigned char)*next) ? strtoul(next, &next, 10) : ULONG_MAX;
    if (row > INT32_MAX || *next != between || !isdigit((unsigned char)next[1]))
        return false;
    const unsigned long col = strtoul(next + 1, &next, 10);
    if (col > INT32_MAX)
        return false;
    *cell = (mb_cell){(int32_t)row, (int32_t)col};
    *text = next;
    return true;
}

bool read_waypoints(char **text, byte_queue *room, mb_answer *answer) {
    void *array = queue_room(room, (strlen(*text) / 3 + 1) * sizeof(mb_cell));
    mb_cell *waypoints = array;
    answer->waypoints = waypoints;
    while (has_more(text))
        if (!read_cell(text, ',', &waypoints[answer->waypoint_count++]))
            return false;
    return true;
}

bool read_cells(char **text, mb_cell start, size_t most, byte_queue *room, mb_answer *answer) {
    static const uint8_t moves[3][3] = {
        {MB_NW, MB_N, MB_NE}, {MB_W, 0, MB_E}, {MB_SW, MB_S, MB_SE}};
    mb_cell at = start, next;
    for (bool is_first = true; has_more(text); is_first = false, at = next) {
        char *rest = *text;
        if (!read_cell(&rest, ',', &next))
            return false;
        const int32_t down = next.row - at.row, across = next.col - at.col,
                      run = MAX(abs(down), abs(across));
        if ((run == 0) != is_first || (down != 0 && across != 0 && abs(down) != abs(across)) ||
            answer->length + (size_t)run > most)
            return false;
        memset(queue_room(room, (size_t)run + 1),
               moves[1 + down / MAX(run, 1)][1 + across / MAX(run, 1)], (size_t)run);
        room->end = answer->length += (size_t)run;
        answer->moves = (const uint8_t *)room->bytes;
        *text = rest;
    }
    return true;
}

bool read_moves(char **text, movement_rule rule, byte_queue *room, mb_answer *answer) {
    static const char letters[] = "NSWE";
    uint8_t *path = (uint8_t *)queue_room(room, strlen(*text) + 1);
    answer->moves = path;
    for (; has_more(text); ++*text) {
        const char *letter = strchr(letters, **text);
        if (!letter)
            return false;
        unsigned move = (unsigned)(letter - letters);
        if (has_diagonals(rule) && move <= MB_S && ((*text)[1] == 'W' || (*text)[1] == 'E'))
            move = MB_NW + 2 * move + (*++*text == 'E');
        path[answer->length++] = (uint8_t)move;
    }
    return true;
}

bool read_count(char **text, byte_queue *room, mb_answer *answer) {
    const size_t digits = has_more(text) ? strspn(*text, "0123456789") : 0;
    if (digits == 0 || (*text)[digits + strspn(*text + digits, " ")])
        return false;
    mpz_t count;
    mpz_init_set_str(count, *text, 10);
    answer->limbs = mpz_export(queue_room(room, digits + sizeof(uint64_t)), &answer->limb_count, -1,
                               sizeof(uint64_t), 0, 0, count);
    mpz_clear(count);
    return true;
}

bool read_costs(char **text, size_t count, byte_queue *room, mb_answer *answer) {
    void *array = queue_room(room, count * sizeof(double));
    double *costs = array;
    answer->field = costs;
    for (size_t i = 0; i < count; i++) {
        const char *start = *text;
        costs[i] = strtod(start, text);
        if (*text == start)
            return false;
    }
    return !has_more(text);
}
