/* The options that choose a movement rule, shared by the commands that take one. */
#pragma once

#include "workload/rule_choice.h"

#include <popt.h>

extern struct poptOption rule_option_table[]; /* --moves, --corners, --diagonal */

/* For parse_rule or settle_rule. */
rule_texts given_rule(void);
