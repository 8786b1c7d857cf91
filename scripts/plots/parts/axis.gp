# Sets up a logarithmic axis with as many ticks as fit. The caller sets `axis` ("x" or "y"), `unit`,
# the data's `low` and `high`, the axis's length in `pixels`, and the `room` that a label needs.

if (unit eq "ratio") { low = low < 1 ? low : 1.0; high = high > 1.8 ? high : 1.8 }
if (high < 2.5 * low && unit ne "ratio") { low = low / 1.6; high = high * 1.6 }
margin = 12.0
if (unit eq "side") { if (strlen(side_name[|side|]) > 5) { margin = 24.0 } }
padding = (real(high) / low)**(margin / pixels)
low = low / padding
high = high * padding
decade = pixels / log10(high / low)
eval sprintf("set logscale %s; set %srange [low:high]; unset m%stics", axis, axis, axis)

if (unit eq "side") { if (|side| > 12) { unit = "count" } }
places = ""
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
inset = axis eq "x" ? padding**0.9 : 1   # keeps clear of the next panel's labels
with_place(value) = value < low * inset || value > high / inset ? places : \
    sprintf("%s %.17g", places, value)
if (unit eq "bytes") {
    step = 0.3 * decade >= room ? 1 : 0.6 * decade >= room ? 2 : 1.5 * decade >= room ? 5 : 10
    do for [exponent = 0:50:step] { places = with_place(2.0**exponent) }
}
if (unit ne "side" && unit ne "bytes") {
    multiples = 0.1 * decade >= room ? "1 1.5 2 3 4 5 7" : 0.3 * decade >= room ? "1 2 5" : \
                0.47 * decade >= room ? "1 3" : "1"
    do for [exponent = -12:18:ceil(room / decade)] {
        do for [multiple in multiples] { places = with_place(multiple * 10.0**exponent) }
    }
}

# Lists for `set xtics (...)`, with and without labels.
ticks = ""
bare_ticks = ""
do for [i = 1:words(places)] {
    place = word(places, i)
    text = unit eq "side" ? word(names, i) : in_units(real(place), unit)
    ticks = sprintf("%s%s'%s' %s", ticks, i > 1 ? ", " : "", text, place)
    bare_ticks = sprintf("%s%s'' %s", bare_ticks, i > 1 ? ", " : "", place)
}
eval sprintf("set %stics (%s)", axis, ticks)
