# For workloads of one size: a panel for each, with a named row for each algorithm.

longest = 0
do for [s = 1:series] { longest = name_width[s] > longest ? name_width[s] : longest }
left = edge + (is_print ? 6 : 12) + letter * longest
gap = is_print ? 8 : 18
figure_room = 52   # for the value beside the rightmost dot
panel_width = (width - left - edge - gap * (columns - 1)) / columns
panel_height = (is_print ? 13 : 19) * series + 6
header = is_print ? 14 : 30
row_height = header + panel_height + (is_print ? 18 : 28)
panel_left(p) = left + column_of(p) * (panel_width + gap)
panel_top(p) = top + row(p) * row_height + header
bottom = top + rows * row_height + (is_print ? 0 : 8)
bottom_label = y_label
load parts."frame.gp"

axis = "x"; unit = y_unit; low = y_low; high = y_high; pixels = panel_width - figure_room; room = 46
load parts."axis.gp"
set xrange [low:high * 10**(figure_room / decade)]
set xtics font small offset 0, 0.25
set yrange [series + 0.65:0.35]
unset ytics
set grid xtics noytics
origin = unit eq "ratio" ? 1 : low   # of the line that leads to each dot

do for [p = 1:panels] {
    set margins at screen across(panel_left(p)), at screen across(panel_left(p) + panel_width), \
        at screen down(panel_top(p) + panel_height), at screen down(panel_top(p))
    set label title[p] at screen across(panel_left(p)), down(panel_top(p) - header / 2 + 1) \
        font bold textcolor rgb ink
    if (column_of(p) == 0) {
        set for [s = 1:series] label name[s] at screen across(left - (is_print ? 5 : 10)), first s \
            right font plain textcolor rgb ink
    }
    if (y_unit eq "ratio") { set arrow from 1, graph 0 to 1, graph 1 nohead linecolor rgb rule }
    plot for [s = 1:series] block(p) index s - 1 using (origin):(s):($2 - origin):(0) \
            with vectors nohead linecolor rgb pale(colour(s)) linewidth 1, \
        for [s = 1:series] block(p) index s - 1 using 3:(s):($4 - $3):(0) \
            with vectors nohead linecolor rgb colour(s) linewidth 2.5, \
        for [s = 1:series] block(p) index s - 1 using 2:(s) with points \
            pointtype marker(s) pointsize large * marker_size(s) linecolor rgb colour(s), \
        for [s = 1:series] block(p) index s - 1 using 2:(is_textbook[s] ? s : NaN) with points \
            pointtype marker(s) pointsize large * hole_size(s) linecolor rgb "white", \
        for [s = 1:series] block(p) index s - 1 \
            using (smaller($4, high)):(s):($2 > 0 ? in_units($2, unit) : "") \
            with labels left offset 1, 0 font small textcolor rgb ink, \
        for [s = 1:series] block(p) index s - 1 \
            using (low):(s):($5 > 0 ? status_name[int($5)] : "") \
            with labels left offset 0.4, 0 font "Helvetica Bold,11" textcolor rgb alarm
    unset label
    unset arrow
}
unset multiplot
