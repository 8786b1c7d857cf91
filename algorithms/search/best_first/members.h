/* Sets of up to eight things, turned into lists without a branch. A loop over one set ends where no
 * processor can foresee; a loop over the joined lists of many sets ends only once. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { MOST_MEMBERS = 8 };

extern const uint32_t mb_members[256][MOST_MEMBERS];
extern const uint8_t mb_member_count[256];

/* Appends `tag + i` for each member i, and returns the new end. The list needs room for
 * MOST_MEMBERS more. */
static inline uint32_t *list_members(uint32_t *end, unsigned set, uint32_t tag) {
    uint32_t __attribute__((vector_size(sizeof *mb_members))) members;
    memcpy(&members, mb_members[set], sizeof members);
    members += tag;
    memcpy(end, &members, sizeof members);
    return end + mb_member_count[set];
}
