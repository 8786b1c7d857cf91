/* The answers of a --solver program, read from the rest of their lines. Each function leaves the
 * answer's array in `room`. It gives false with `*text` at the fault. */
#pragma once

#include "execute/pipes.h"
#include "workload/rule.h"

/* ROW,COL ..., as the waypoints of an any-angle path. */
bool read_waypoints(char **text, byte_queue *room, mb_answer *answer);

/* ROW,COL ... from the start, joined by straight or diagonal runs of at most `most` moves in all.
 */
bool read_cells(char **text, mb_cell start, size_t most, byte_queue *room, mb_answer *answer);

/* N, SE and so on. With 4 moves, SE is two of them. */
bool read_moves(char **text, movement_rule rule, byte_queue *room, mb_answer *answer);

bool read_count(char **text, byte_queue *room, mb_answer *answer);
bool read_costs(char **text, size_t count, byte_queue *room, mb_answer *answer);

/* ROW and COL with this character between them, after any blanks. */
bool read_cell(char **text, char between, mb_cell *cell);
