# Reads `objdump --section-headers` of an archive and writes `count` linker scripts, 01.ld and on.
# Each puts the functions in another order. Over every four, each function starts once in each
# quarter of a cache line, which evens out alignment sooner than chance would.

/file format/ { object = substr($1, 1, length($1) - 1) }
$2 ~ /^\.text/ { sections[n++] = "*.a:" object "(" $2 ")" }

function below(limit) { return int(rand() * limit) % limit }

END {
    srand(seed)
    for (placement = 0; placement < count; placement++) {
        for (i = 0; i < n; i++) {
            if (placement % 4 == 0)
                quarter[i] = below(4)
            j = below(i + 1)
            order[i] = order[j]
            order[j] = i
        }
        script = sprintf("%02d.ld", placement + 1)
        print "SECTIONS { .text.placed : ALIGN(4096) { . += " 64 * below(64) ";" > script
        for (i = 0; i < n; i++)
            print ". = ALIGN(64) + " 16 * ((quarter[order[i]] + placement) % 4) "; " \
                  sections[order[i]] > script
        print "} } INSERT AFTER .text;" > script
        close(script)
    }
}
