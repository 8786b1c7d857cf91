#include "search/best_first/bands.h"

#include "memory/block.h"

#include <string.h>

bool mb_bands_grow(bands *open, size_t needed) {
    bands grown = {.capacity = 2 * needed + 1};
    grown.slots = mb_block_create(grown.capacity, BANDS * sizeof *grown.slots);
    if (!grown.slots)
        return false;
    bands_empty(&grown);
    for (size_t band = 0; open->slots && band < BANDS; band++) {
        const size_t height = band_height(open, band);
        memcpy(grown.tops[band], band_bottom(open, band), height * sizeof *grown.slots);
        grown.tops[band] += height;
    }
    mb_block_destroy(open->slots);
    *open = grown;
    return true;
}
