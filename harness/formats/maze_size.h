/* The limit on a maze's size, as the readers apply it. `name` is the file's. */
#pragma once

#include "formats/map.h"

/* Records a failure if the size is past the limit. */
bool check_maze_size(const char *name, uint64_t rows, uint64_t cols);

/* Terrain with a copy of the costs, of a size that was checked. Readers gather the costs first,
 * since terrain fills its memory at once, however little of it a file turns out to hold. */
mb_grid terrain_of(int32_t rows, int32_t cols, const uint16_t *costs);
