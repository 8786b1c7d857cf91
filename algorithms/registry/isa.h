/* A file named *.isa.c is compiled once per instruction set. These macros keep the copies apart
 * and choose between them. */
#pragma once

#include <mazebench/mazebench.h>

#define MB_JOIN_EXPANDED(name, level) name##_##level
#define MB_JOIN(name, level) MB_JOIN_EXPANDED(name, level)

/* In a *.isa.c file: this copy's version of an external name. */
#define MB_PER_ISA(name) MB_JOIN(name, MB_ISA_LEVEL)

/* Anywhere: declares every copy of `name`, given its object or function type, and picks one. */
#define MB_DECLARE_PER_ISA(type, name) extern type name##_portable, name##_avx2, name##_avx512
#if defined(MB_ONLY_ISA)
#define MB_CHOOSE(name, isa) ((void)(isa), MB_JOIN(name, MB_ONLY_ISA))
#elif defined(__x86_64__)
#define MB_CHOOSE(name, isa)                                                                       \
    ((isa) == MB_ISA_AVX512 ? name##_avx512 : (isa) == MB_ISA_AVX2 ? name##_avx2 : name##_portable)
#else
#define MB_CHOOSE(name, isa) ((void)(isa), name##_portable)
#endif
