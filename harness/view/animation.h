#pragma once

#include "view/panels.h"

/* Advances newly opened panels to their end, as a GIF that runs for a few seconds and repeats. A
 * failed write is left for the stream's owner to find. */
bool write_animation(FILE *stream, panel_figure *figure);
