/* The data for a script in scripts/plots/: gnuplot code that only sets variables, arrays and data
 * blocks. It is collected in a JSON object, so that users' text is escaped in one place. */
#pragma once

#include <jansson.h>

/* Each value is a JSON number, or text from plot_text, and is taken over. */
json_t *plot_text(const char *text);
void set_variable(json_t *data, const char *name, json_t *value);
void add_item(json_t *data, const char *array, json_t *value);

/* To the data block `$block`, which an empty `lines` makes without adding to it. */
void add_lines(json_t *data, const char *block, const char *lines);

/* Takes over the object. */
const char *plot_code(json_t *data);
