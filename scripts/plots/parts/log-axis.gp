# The part of axis.gp for a logarithmic axis: sets its range, and the `places` of its ticks.

if (unit eq "ratio") { low = smaller(low, 1.0); high = larger(high, 1.25) }
least_span = axis eq "x" && unit ne "side" ? 10.0 : 2.5   # so that there are two ticks or more
if (high < least_span * low && unit ne "ratio") {
    stretch = sqrt(least_span * low / high)
    low = low / stretch
    high = high * stretch
}
if (unit eq "side") { if (strlen(side_name[|side|]) > 5) { margin = 24.0 } }
padding = (real(high) / low)**(margin / pixels)
low = low / padding
high = high * padding
decade = pixels / log10(high / low)
eval sprintf("set logscale %s; set %srange [low:high]", axis, axis)

if (unit eq "side") { if (|side| > 12) { unit = "count" } }
names = ""
if (unit eq "side") {
    free_from = -pixels
    do for [i = 1:|side|] {
        middle = decade * log10(side[i] / low)
        half = 2.8 * strlen(side_name[i]) + 1
        if (middle - half >= free_from) {
            places = sprintf("%s %.17g", places, side[i])
            names = names." ".side_name[i]
            free_from = middle + half
        }
    }
}
inset = axis eq "x" ? padding**(is_print ? 1.3 : 0.9) : 1   # keeps clear of the next panel's labels
with_place(value) = value < low * (unit eq "ratio" ? 1 : inset) || value > high / inset ? places : \
    sprintf("%s %.17g", places, value)
if (unit eq "bytes") {
    step = 0.3 * decade >= room ? 1 : 0.6 * decade >= room ? 2 : 1.5 * decade >= room ? 5 : 10
    step = step * ceil(room / (0.3 * step * decade))
    do for [exponent = 0:110:step] { places = with_place(2.0**exponent) }
}
if (unit ne "side" && unit ne "bytes") {
    multiples = 0.03 * decade >= room ? "1 1.1 1.2 1.3 1.4 1.6 1.8 2 2.5 3 4 5 6 7 8 9" : \
                0.07 * decade >= room ? "1 1.2 1.5 2 2.5 3 4 5 6 8" : \
                0.12 * decade >= room ? "1 1.5 2 3 4 5 7" : 0.3 * decade >= room ? "1 2 5" : \
                0.47 * decade >= room ? "1 3" : "1"
    step = ceil(room / decade)
    do for [exponent = step * floor(log10(low) / step):ceil(log10(high)):step] {
        do for [multiple in multiples] { places = with_place(multiple * 10.0**exponent) }
    }
}
