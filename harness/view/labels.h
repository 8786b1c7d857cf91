/* Text for a picture, which gnuplot sets in type. A font library would slow every command's start.
 */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* The labels start as an empty JSON object. The text starts at `x` and is centred on `y`, in pixels
 * from the top left. */
void add_label(json_t *labels, int32_t y, int32_t x, bool is_heading, const char *text);

/* Black on white at a byte a pixel; NULL on failure. Uses up the labels. */
uint8_t *draw_labels(json_t *labels, int32_t width, int32_t height);
