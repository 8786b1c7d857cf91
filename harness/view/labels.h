/* Text for a picture. gnuplot sets it in type, since linking a font library would slow the start of
 * every command. */
#pragma once

#include "view/canvas.h"

#include <jansson.h>

/* The labels start as an empty JSON object. The text starts at `x` and is centred on `y`, in pixels
 * from the top left. */
void add_label(json_t *labels, int32_t x, int32_t y, bool is_heading, const char *text);

/* Onto a whole picture. Takes over the labels. */
bool paint_labels(pixel_area picture, json_t *labels);
