#include <mazebench/mazebench.h>

#include <stdlib.h>
#include <string.h>

const char *mb_isa_name(mb_isa isa) {
    static const char *const names[] = {"portable", "avx2", "avx512"};
    return names[isa];
}

/* The features match the compiler flags in CMakeLists.txt. Every CPU with BMI2 has LZCNT, which
 * clang cannot ask about. */
mb_isa mb_best_isa(void) {
#ifdef __x86_64__
#define HAS __builtin_cpu_supports
    if (!(HAS("avx2") && HAS("fma") && HAS("bmi") && HAS("bmi2") && HAS("popcnt")))
        return MB_ISA_PORTABLE;
    if (!(HAS("avx512f") && HAS("avx512vl") && HAS("avx512bw") && HAS("avx512dq") &&
          HAS("avx512cd") && HAS("avx512ifma") && HAS("avx512vbmi") && HAS("avx512vbmi2") &&
          HAS("avx512vpopcntdq") && HAS("avx512bitalg") && HAS("gfni")))
        return MB_ISA_AVX2;
    return MB_ISA_AVX512;
#else
    return MB_ISA_PORTABLE;
#endif
}

mb_isa mb_default_isa(void) {
    const char *forced = getenv("MAZEBENCH_ISA");
    const mb_isa best = mb_best_isa();
    for (mb_isa isa = MB_ISA_PORTABLE; forced && isa < best; isa++)
        if (strcmp(forced, mb_isa_name(isa)) == 0)
            return isa;
    return best;
}
