# A panel for each family, with a line or a cloud of points for each algorithm. The legend and the
# notes on failures have their own room above the panels, so they never cover data.

left = 84
gap = 14
panel_width = (width - left - edge - gap * (columns - 1)) / columns
is_scatter = x_unit eq "time"
panel_height = (rows == 1 ? 340 : rows == 2 ? 300 : 220) * (is_scatter ? 0.7 : 1)

array key_x[series]
array key_y[series]
next_x = edge
next_y = 76
do for [s = 1:series] {
    key_width = 52 + 0.9 * letter * name_width[s]
    if (next_x + key_width - 16 > width - edge) { next_x = edge; next_y = next_y + 20 }
    key_x[s] = next_x
    key_y[s] = next_y
    next_x = next_x + key_width
}

header = 30 + 13 * note_lines
row_height = header + panel_height + 28
panel_left(p) = left + column_of(p) * (panel_width + gap)
panel_top(p) = key_y[series] + 16 + row(p) * row_height + header
bottom = key_y[series] + 24 + rows * row_height
bottom_label = x_label
load parts."frame.gp"

set label y_label at screen across(edge + 2), down((panel_top(1) + bottom - 36) / 2) center \
    rotate by 90 textcolor rgb faint_ink
do for [s = 1:series] {
    if (layout eq "lines") {
        set arrow from screen across(key_x[s]), down(key_y[s]) rto screen across(28), 0 nohead \
            back linecolor rgb colour(s) dashtype dash(s) linewidth thickness(s)
    }
    set label name[s] at screen across(key_x[s] + 34), down(key_y[s]) textcolor rgb ink
    set label "" at screen across(key_x[s] + 14), down(key_y[s]) front \
        point pointtype marker(s) pointsize 1.3 * marker_size(s) linecolor rgb colour(s)
    if (is_textbook[s]) {
        set label "" at screen across(key_x[s] + 14), down(key_y[s]) front \
            point pointtype marker(s) pointsize 1.3 * hole_size(s) linecolor rgb "white"
    }
}

axis = "x"; unit = x_unit; low = x_low; high = x_high; pixels = panel_width; room = 42
load parts."axis.gp"
axis = "y"; unit = y_unit; low = y_low; high = y_high; pixels = panel_height; room = 24
if (note_lines > 0 || is_scatter) { high = high * (high / low)**(12.0 / pixels) }   # for marks above
load parts."axis.gp"
set xtics font ",10" offset 0, 0.25
set grid noxtics ytics
if (layout eq "points") { set grid xtics }
ceiling = high

is_labelled(s) = is_scatter && most_points == 1 && !is_textbook[s]

# Crowded markers shrink.
crowding = panel_width / 14.0 / most_points
shrink = crowding > 1 ? (columns < 4 || is_scatter ? 1.25 : 1) : crowding < 0.45 ? 0.45 : crowding

do for [p = 1:panels] {
    set margins at screen across(panel_left(p)), at screen across(panel_left(p) + panel_width), \
        at screen down(panel_top(p) + panel_height), at screen down(panel_top(p))
    eval sprintf("set ytics (%s)", column_of(p) == 0 ? ticks : bare_ticks)
    set label title[p] at screen across(panel_left(p)), down(panel_top(p) - header + 17) \
        font "Helvetica Bold,13" textcolor rgb ink
    do for [i = 1:note_lines] {
        set label note[(p - 1) * note_lines + i] font ",10" textcolor rgb alarm \
            at screen across(panel_left(p)), down(panel_top(p) - header + 19 + 13 * i)
    }
    plot (y_unit eq "ratio" ? 1 : NaN) with lines linecolor rgb rule, \
        for [s = series:1:-1] block(p) index s - 1 using 1:(layout eq "lines" ? $2 : NaN) \
            with lines linecolor rgb colour(s) dashtype dash(s) linewidth thickness(s), \
        for [s = series:1:-1] block(p) index s - 1 using 1:3:(0):($4 - $3) \
            with vectors nohead linecolor rgb pale(colour(s)) linewidth 1.6, \
        for [s = series:1:-1] block(p) index s - 1 using 1:2 with points \
            pointtype marker(s) pointsize shrink * marker_size(s) linecolor rgb colour(s), \
        for [s = series:1:-1] block(p) index s - 1 using 1:(is_textbook[s] ? $2 : NaN) with points \
            pointtype marker(s) pointsize shrink * hole_size(s) linecolor rgb "white", \
        for [s = 1:series] block(p) index s - 1 \
            using 1:(is_labelled(s) && $2 > 1.005 ? $2 : NaN):(digits($2)."×") \
            with labels offset 0, 0.6 font ",9" textcolor rgb faint_ink, \
        block(p) using 1:($5 > 0 ? ceiling / padding**0.4 : NaN):("!") \
            with labels font "Helvetica Bold,13" textcolor rgb alarm
    unset label
    unset arrow
}
unset multiplot
