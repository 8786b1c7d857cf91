/* A movement rule: which moves a path may make, and what they cost. Every command takes, shows and
 * compares rules through these functions. */
#pragma once

#include <mazebench/plugin.h>

typedef struct {
    int moves; /* 4, 8 or MB_ANY_ANGLE; 0 in a rule that has not been chosen */

    /* Zeroed unless there are 8 moves. */
    mb_corners corners;
    mb_diagonal diagonal; /* in lowest terms */
} movement_rule;

#define FOUR_MOVES ((movement_rule){.moves = 4})
#define EIGHT_MOVES ((movement_rule){.moves = 8})
#define ANY_ANGLE ((movement_rule){.moves = MB_ANY_ANGLE})

enum { CORNER_RULES = MB_CORNERS_SQUEEZE + 1 };
extern const char *const corner_names[CORNER_RULES + 1]; /* by mb_corners; ends with NULL */

static inline bool is_chosen_rule(movement_rule rule) {
    return rule.moves != 0;
}

static inline bool is_same_diagonal(mb_diagonal one, mb_diagonal other) {
    return one.numerator == other.numerator && one.denominator == other.denominator;
}

static inline bool is_same_rule(movement_rule one, movement_rule other) {
    return one.moves == other.moves && one.corners == other.corners &&
           is_same_diagonal(one.diagonal, other.diagonal);
}

static inline bool has_diagonals(movement_rule rule) {
    return rule.moves == 8;
}

static inline bool is_any_angle(movement_rule rule) {
    return rule.moves == MB_ANY_ANGLE;
}

static inline double diagonal_length(mb_diagonal diagonal) {
    return diagonal.denominator ? (double)diagonal.numerator / diagonal.denominator : MB_SQRT2;
}

/* The nearest length that a rule can have. MB_SQRT2 and NAN give the square root of 2. */
mb_diagonal diagonal_of(double length);

/* The map as an algorithm is to see it. It shares the map's cells. */
static inline mb_grid under_rule(mb_grid map, movement_rule rule) {
    map.corners = rule.corners;
    map.diagonal = rule.diagonal;
    return map;
}

/* Whether the cells beside a move let it pass. They never stop a straight one. */
static inline bool passes_corner(const mb_grid *map, movement_rule rule, mb_cell from, mb_cell to) {
    const int walls = !mb_is_free(map, from.row, to.col) + !mb_is_free(map, to.row, from.col);
    return walls <= (int)rule.corners;
}

bool takes_rule(const mb_algorithm *algorithm, movement_rule rule);

/* The same, with a failure that gives a way out. */
bool require_rule(const mb_algorithm *algorithm, movement_rule rule);

/* The rule with these moves that the algorithm takes and that is most like the default one. It must
 * take the moves. */
movement_rule own_rule(const mb_algorithm *algorithm, int moves);
bool takes_moves(const mb_algorithm *algorithm, int moves);

const char *moves_text(movement_rule rule);   /* "4", "8" or "any" */
const char *rule_name(movement_rule rule);    /* "8 moves", "8 moves (corners cut)" */
const char *rule_options(movement_rule rule); /* "--moves 8 --corners cut" */
const char *rule_suffix(movement_rule rule);  /* after an algorithm's name: "/8", or "" */
