# For workloads of one size: a panel for each, with a named row for each algorithm.

longest = 0
do for [s = 1:series] { longest = name_width[s] > longest ? name_width[s] : longest }
left = edge + 12 + letter * longest
gap = 18
figure_room = 52   # for the value beside the rightmost dot
panel_width = (width - left - edge - gap * (columns - 1)) / columns
panel_height = 19 * series + 6
row_height = 30 + panel_height + 28
panel_left(p) = left + column_of(p) * (panel_width + gap)
panel_top(p) = 62 + row(p) * row_height + 30
bottom = 70 + rows * row_height
bottom_label = y_label
load parts."frame.gp"

axis = "x"; unit = y_unit; low = y_low; high = y_high; pixels = panel_width - figure_room; room = 46
load parts."axis.gp"
set xrange [low:high * 10**(figure_room / decade)]
set xtics font ",10" offset 0, 0.25
set yrange [series + 0.65:0.35]
unset ytics
set grid xtics noytics

do for [p = 1:panels] {
    set margins at screen across(panel_left(p)), at screen across(panel_left(p) + panel_width), \
        at screen down(panel_top(p) + panel_height), at screen down(panel_top(p))
    set label title[p] at screen across(panel_left(p)), down(panel_top(p) - 13) \
        font "Helvetica Bold,13" textcolor rgb ink
    if (column_of(p) == 0) {
        set for [s = 1:series] label name[s] at screen across(left - 10), first s right \
            textcolor rgb ink
    }
    if (y_unit eq "ratio") { set arrow from 1, graph 0 to 1, graph 1 nohead linecolor rgb rule }
    plot for [s = 1:series] block(p) index s - 1 using (low):(s):($2 - low):(0) \
            with vectors nohead linecolor rgb pale(colour(s)) linewidth 1, \
        for [s = 1:series] block(p) index s - 1 using 3:(s):($4 - $3):(0) \
            with vectors nohead linecolor rgb colour(s) linewidth 2.5, \
        for [s = 1:series] block(p) index s - 1 using 2:(s) with points \
            pointtype marker(s) pointsize 1.3 * marker_size(s) linecolor rgb colour(s), \
        for [s = 1:series] block(p) index s - 1 using 2:(is_textbook[s] ? s : NaN) with points \
            pointtype marker(s) pointsize 1.3 * hole_size(s) linecolor rgb "white", \
        for [s = 1:series] block(p) index s - 1 using 4:(s):($2 > 0 ? in_units($2, unit) : "") \
            with labels left offset 1, 0 font ",10" textcolor rgb ink, \
        for [s = 1:series] block(p) index s - 1 using (low):(s):($5 > 0 ? status_name[int($5)] : "") \
            with labels left offset 0.4, 0 font "Helvetica Bold,11" textcolor rgb alarm
    unset label
    unset arrow
}
unset multiplot
