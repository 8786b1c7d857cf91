# in_units(value, unit) is a value as people read it. The units are time (in nanoseconds), bytes,
# count, ratio, share and linear.

digits(v) = v >= 99.5 && v < 1e6 ? sprintf("%.0f", v) : sprintf("%.3g", v)
power(v, step, most) = v < step ? 0 : v >= step**most ? most : floor(log(v) / log(step) + 1e-9)
scaled(v, step, names) = digits(v / step**power(v, step, words(names) - 1)) \
    .word(names, power(v, step, words(names) - 1) + 1)

in_units(v, unit) = \
    unit eq "time" ? scaled(v * 1000, 1000.0, "' ps' ' ns' ' µs' ' ms' ' s'") : \
    unit eq "bytes" ? scaled(v, 1024.0, "' B' ' KiB' ' MiB' ' GiB'") : \
    unit eq "share" ? sprintf("%.0f%%%%", 100 * v) : unit eq "linear" ? sprintf("%g", v) : \
    unit eq "count" ? scaled(v, 1000.0, "'' ' k' ' M' ' G'") : digits(v)."×"

# Unseen markers with a text to show on pointing, which harness/report/charts/charts.c completes.
with_tips = " with labels hypertext point pointtype 7 pointsize 1 linecolor rgb 0xFF000000"
tip_units(v, unit) = unit eq "share" ? sprintf("%.0f%%", 100 * v) : in_units(v, unit)
