/* Mazes drawn as PNG pictures. */
#pragma once

#include "view/scene.h"

/* Walls, explored cells shaded by order, the path, which must be a legal one, and the ends. */
bool write_scene_picture(FILE *stream, const scene *shown);

/* The walls alone, at most 520 pixels a side. Past that many cells a pixel is a grey blend, so a
 * maze of up to 129 a side shows its family best. */
bool write_grid_picture(const char *path, const mb_grid *grid);
