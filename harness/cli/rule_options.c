#include "cli/rule_options.h"

static rule_texts given;

struct poptOption rule_option_table[] = {
    {"moves", 0, POPT_ARG_STRING, &given.moves, 0, "8 allows diagonals, and any allows every angle",
     "4|8|any"},
    {"corners", 0, POPT_ARG_STRING, &given.corners, 0,
     "whether a diagonal may pass one wall, or between two (default: never)", "never|cut|squeeze"},
    {"diagonal", 0, POPT_ARG_STRING, &given.diagonal, 0, "its length, from 1 to 2 (default: sqrt2)",
     "LENGTH"},
    POPT_TABLEEND};

rule_texts given_rule(void) {
    return given;
}
