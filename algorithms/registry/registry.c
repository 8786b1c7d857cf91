#include "registry/entries.h"
#include "registry/isa.h"

#include <string.h>

typedef const mb_algorithm *const algorithm_list[];
MB_DECLARE_PER_ISA(algorithm_list, mb_algorithm_list);

#define DECLARE_FAMILY(name) extern const mb_family name;
MB_FAMILIES(DECLARE_FAMILY)

const mb_algorithm *const *mb_algorithms(mb_isa isa) {
    return MB_CHOOSE(mb_algorithm_list, isa);
}

const mb_family *const *mb_families(void) {
#define LIST_FAMILY(name) &(name),
    static const mb_family *const families[] = {MB_FAMILIES(LIST_FAMILY) NULL};
    return families;
}

const mb_algorithm *mb_find_algorithm(const char *name) {
    const mb_algorithm *const *entry = mb_algorithms(mb_default_isa());
    while (*entry && strcmp((*entry)->name, name) != 0)
        entry++;
    return *entry;
}

const mb_family *mb_find_family(const char *name) {
    const mb_family *const *entry = mb_families();
    while (*entry && strcmp((*entry)->name, name) != 0)
        entry++;
    return *entry;
}
