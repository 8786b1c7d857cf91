/* Values as users type them. `what` names the value in the failure: "--seed", "size". A NULL text
 * is an option that was not given, and leaves the default in place. */
#pragma once

#include <mazebench/mazebench.h>

bool parse_whole(const char *what, const char *text, uint64_t least, uint64_t most,
                 uint64_t *value);
bool parse_real(const char *what, const char *text, double least, double most, double *value);

/* The text's place among the names, which end with NULL. */
bool parse_choice(const char *what, const char *text, const char *const *names, unsigned *place);

/* ROW,COL. */
bool parse_cell(const char *what, const char *text, mb_cell *cell);

/* SIDE or ROWSxCOLS, within the limits. */
bool parse_size(const char *text, mb_recipe *recipe);

/* NAME or NAME:PARAMETER; sets all of the recipe but its size and seed. */
bool parse_family(const char *text, const mb_family **family, mb_recipe *recipe);

/* A copy with "?" for control characters and bytes that are not UTF-8. */
const char *printable_text(const char *text);

/* The word as a shell needs it. */
const char *shell_word(const char *word);

/* The length of the UTF-8 byte order mark that the text starts with: 3, or 0 for none. */
size_t byte_order_mark(const char *text);
