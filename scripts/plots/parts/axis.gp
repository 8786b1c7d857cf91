# Sets up an axis with as many ticks as fit. The caller sets `axis` ("x" or "y"), `unit`, the data's
# `low` and `high`, the axis's length in `pixels`, and the `room` that a label needs.

places = ""
margin = is_print ? 7.0 : 12.0
if (unit eq "linear" || unit eq "share") {
    low = 0.0
    high = unit eq "share" || high == 0 ? 1.0 : high
    least_step = high * room / pixels
    step = 10.0**floor(log10(least_step))
    shortfall = least_step / step
    step = step * (shortfall <= 1 ? 1 : shortfall <= 2 ? 2 : shortfall <= 5 ? 5 : 10)
    do for [i = 0:floor(high / step + 1e-6)] { places = sprintf("%s %.17g", places, i * step) }
    slack = high * margin / pixels
    eval sprintf("unset logscale %s; set %srange [-slack / 2:high + slack]", axis, axis)
} else {
    load parts."log-axis.gp"
}

# Lists for `set xtics (...)`, with and without labels.
ticks = ""
bare_ticks = ""
do for [i = 1:words(places)] {
    place = word(places, i)
    text = unit eq "side" ? word(names, i) : in_units(number(place), unit)
    ticks = sprintf("%s%s'%s' %s", ticks, i > 1 ? ", " : "", text, place)
    bare_ticks = sprintf("%s%s'' %s", bare_ticks, i > 1 ? ", " : "", place)
}
if (ticks eq "") { ticks = sprintf("'' %.17e", low); bare_ticks = ticks }
eval sprintf("set %stics (%s); unset m%stics", axis, ticks, axis)
