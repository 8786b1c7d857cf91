/* Following a distance field: the `field` of an answer from an algorithm of the kind MB_FIELD.
 *
 * Pass the grid and the `moves` that the field was made with. These functions only read, so any
 * number of threads may follow one field. */
#ifndef MAZEBENCH_FIELD_H
#define MAZEBENCH_FIELD_H

#include <mazebench/mazebench.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Finds the first move of a cheapest path from a cell of the grid to the nearest goal. Returns
 * false at a goal, where the field is 0, and where there is no path and the field is infinite. */
bool mb_field_move(const mb_grid *grid, int moves, const double *field, mb_cell from,
                   mb_move *move);

/* Returns the number of moves in that path, and writes as many of them as `capacity` allows, one
 * mb_move a byte. `path` may be NULL if `capacity` is 0. */
size_t mb_field_path(const mb_grid *grid, int moves, const double *field, mb_cell from,
                     uint8_t *path, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
