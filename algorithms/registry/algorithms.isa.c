#include "registry/entries.h"
#include "registry/isa.h"

#define DECLARE_PLAIN(name) extern const mb_algorithm name;
#define DECLARE_TUNED(name) DECLARE_PLAIN(MB_PER_ISA(name))
MB_ALGORITHMS(DECLARE_TUNED, DECLARE_PLAIN)

#define LIST_PLAIN(name) &(name),
#define LIST_TUNED(name) &MB_PER_ISA(name),
const mb_algorithm *const MB_PER_ISA(mb_algorithm_list)[] = {MB_ALGORITHMS(LIST_TUNED, LIST_PLAIN)
                                                                 NULL};
