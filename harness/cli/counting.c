#include "cli/counting.h"

#include "system/failure.h"
#include "system/memory.h"
#include "text/values.h"

#include <stdlib.h>

static const char *modulus;

struct poptOption modulus_option[] = {{"mod", 0, POPT_ARG_STRING, &modulus, 0,
                                       "print the remainder modulo M, for any M below 2^63", "M"},
                                      POPT_TABLEEND};

static void *reallocate_for_gmp(void *block, size_t old_bytes, size_t bytes) {
    (void)old_bytes;
    return must_have(realloc(block, bytes));
}

bool start_counting(mb_count_options *options) {
    mp_set_memory_functions(allocate_bytes, reallocate_for_gmp, NULL);
    *options = (mb_count_options){.two_threads = true};
    return parse_whole("--mod", modulus, 1, MB_MAX_MODULUS, &options->modulus);
}

bool counted(mb_status status) {
    if (status == MB_NO_MEMORY)
        out_of_memory();
    return status == MB_OK || failure("cannot count: %s", mb_status_text(status));
}
