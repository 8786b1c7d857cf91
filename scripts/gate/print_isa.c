#include <mazebench/mazebench.h>

#include <stdio.h>

int main(void) {
    return puts(mb_isa_name(mb_default_isa())) < 0;
}
