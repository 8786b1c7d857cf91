/* An index as bytes: a header, the map's own bits, the index's arrays, and a checksum of them all.
 * Each part is padded with zeros to a whole number of 64-bit words. */
#include "search/hubs/index.h"

#include "memory/block.h"

#include <gmp.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the arrays are saved as they are");

enum { FORMAT_VERSION = 1 };
static const char SIGNATURE[8] = {'m', 'b', '-', 'h', 'u', 'b', 's', '\n'};

typedef struct {
    char signature[8];
    uint32_t version, moves;
    int32_t rows, cols;
    index_shape shape;
    uint64_t checksum; /* of the members above */
} header;

enum { PARTS = 5 };
typedef struct {
    size_t sizes[PARTS];
} part_sizes;

static size_t padded(size_t bytes) {
    return (bytes + 7) / 8 * 8;
}

static part_sizes sizes_of(const index_shape *shape) {
    return (part_sizes){{shape->groups * sizeof(entry_group), shape->mask_bytes,
                         shape->tiles * sizeof(tile), shape->hubs * sizeof(short_cell),
                         shape->route_bytes}};
}

static size_t row_bytes(const mb_grid *grid) {
    return ((size_t)grid->cols + 63) / 64 * sizeof *grid->bits;
}

static size_t total_size(const mb_grid *grid, const index_shape *shape) {
    size_t total = sizeof(header) + (size_t)grid->rows * row_bytes(grid) + sizeof(uint64_t);
    const part_sizes parts = sizes_of(shape);
    for (int part = 0; part < PARTS; part++)
        total += padded(parts.sizes[part]);
    return total;
}

/* Each block of words is read as one number, and reduced modulo a prime. */
static uint64_t checksum_of(const uint8_t *bytes, size_t size) {
    enum { BLOCK_WORDS = 2048 };
    const mp_limb_t prime = UINT64_C(0x2545F4914F6CDD3B);
    mp_limb_t block[BLOCK_WORDS + 1], remainder = 1;
    for (size_t done = 0, words; done < size; done += words * sizeof *block) {
        words = (size - done) / sizeof *block;
        words = words < BLOCK_WORDS ? words : BLOCK_WORDS;
        memcpy(block, bytes + done, words * sizeof *block);
        block[words] = remainder;
        remainder = mpn_mod_1(block, (mp_size_t)words + 1, prime);
    }
    return remainder;
}

static uint64_t header_checksum(const header *head) {
    return checksum_of((const uint8_t *)head, offsetof(header, checksum));
}

size_t mb_hub_labels_saved_size(const void *state) {
    const hub_state *self = state;
    return total_size(self->grid, &self->index.shape);
}

static uint8_t *put(uint8_t *out, const void *part, size_t size) {
    memcpy(out, part, size);
    memset(out + size, 0, padded(size) - size);
    return out + padded(size);
}

void mb_hub_labels_save(const void *state, void *bytes) {
    const hub_state *self = state;
    const mb_grid *grid = self->grid;
    const hub_index *index = &self->index;
    header head = {"", FORMAT_VERSION, (uint32_t)self->moves, grid->rows, grid->cols, index->shape,
                   0};
    memcpy(head.signature, SIGNATURE, sizeof SIGNATURE);
    head.checksum = header_checksum(&head);

    uint8_t *out = put(bytes, &head, sizeof head);
    for (size_t row = 0; row < (size_t)grid->rows; row++)
        out = put(out, grid->bits + row * grid->stride, row_bytes(grid));
    const void *arrays[PARTS] = {index->groups, index->masks, index->tiles, index->hubs,
                                 index->routes};
    const part_sizes parts = sizes_of(&index->shape);
    for (int part = 0; part < PARTS; part++)
        out = put(out, arrays[part], parts.sizes[part]);
    const uint64_t checksum = checksum_of(bytes, (size_t)(out - (uint8_t *)bytes));
    put(out, &checksum, sizeof checksum);
}

/* NULL if there is none. */
static const char *find_fault(const mb_grid *grid, int moves, const uint8_t *bytes, size_t size) {
    static const char cut_short[] = "the index is cut short", damaged[] = "the index is damaged",
                      other_map[] = "the index is another map's";
    header head;
    if (size >= sizeof SIGNATURE && memcmp(bytes, SIGNATURE, sizeof SIGNATURE) != 0)
        return "the bytes are not a hub-labels index";
    if (size < sizeof head)
        return cut_short;
    memcpy(&head, bytes, sizeof head);
    if (head.version != FORMAT_VERSION)
        return "the index is in another version of the format";
    if (head.checksum != header_checksum(&head))
        return damaged;
    if (head.rows != grid->rows || head.cols != grid->cols)
        return other_map;
    if (head.moves != (uint32_t)moves)
        return "the index is for other moves";
    const size_t expected = total_size(grid, &head.shape);
    if (size != expected)
        return size < expected ? cut_short : "other bytes follow the index";
    uint64_t checksum;
    memcpy(&checksum, bytes + size - sizeof checksum, sizeof checksum);
    if (checksum != checksum_of(bytes, size - sizeof checksum))
        return damaged;
    for (size_t row = 0; row < (size_t)grid->rows; row++)
        if (memcmp(bytes + sizeof head + row * row_bytes(grid), grid->bits + row * grid->stride,
                   row_bytes(grid)) != 0)
            return other_map;
    return NULL;
}

mb_status mb_hub_labels_load(const mb_grid *grid, int moves, const void *bytes, size_t size,
                             void **state, const char **cause) {
    const char *fault = takes_rule(grid, moves) ? find_fault(grid, moves, bytes, size) : OTHER_RULE;
    if (fault)
        return fail_because(MB_INVALID, fault, cause);
    header head;
    memcpy(&head, bytes, sizeof head);
    const uint8_t *in = (const uint8_t *)bytes + sizeof head + (size_t)grid->rows * row_bytes(grid);
    const part_sizes parts = sizes_of(&head.shape);
    void *arrays[PARTS];
    bool copied = true;
    for (int part = 0; part < PARTS; in += padded(parts.sizes[part++])) {
        arrays[part] = mb_block_create(parts.sizes[part], 1);
        if (arrays[part])
            memcpy(arrays[part], in, parts.sizes[part]);
        copied &= arrays[part] != NULL;
    }
    hub_index index = {head.shape, arrays[0], arrays[1], arrays[2], arrays[3], arrays[4]};
    if (!copied)
        mb_hub_index_destroy(&index);
    if (copied && mb_hub_state_create(grid, moves, &index, state) == MB_OK)
        return MB_OK;
    return fail_because(MB_NO_MEMORY, mb_status_text(MB_NO_MEMORY), cause);
}
