# A panel for each family, with a line or a cloud of points for each algorithm. The legend and the
# notes on failures have their own room above the panels, so they never cover data.

has_lines = layout ne "points"
has_own_axes = layout eq "parameter"
tick_room = is_print ? 38 : 56
left = edge + tick_room + (y_label eq "" ? 0 : is_print ? 12 : 8)
right = is_print ? 6 : edge
gap = has_own_axes ? tick_room + 20 : is_print ? 10 : 14
panel_width = (width - left - right - gap * (columns - 1)) / columns
panel_height = rows == 1 ? 340 : rows == 2 ? 300 : 220
if (layout eq "points" || layout eq "steps") { panel_height = 0.7 * panel_height }
if (is_print) { panel_height = smaller(panel_width * 1.2, rows == 1 ? 170 : rows == 2 ? 112 : 84) }

sample = !has_lines ? 10 : is_print ? 26 : 28   # the width of a line in the legend
array key_x[series]
array key_y[series]
next_x = edge
next_y = top + (is_print ? 7 : 14)
do for [s = 1:series] {
    key_width = sample + 6 + (is_print ? 1 : 0.9) * letter * name_width[s]
    if (next_x + key_width > width - edge) { next_x = edge; next_y = next_y + (is_print ? 12 : 20) }
    key_x[s] = next_x
    key_y[s] = next_y
    next_x = next_x + key_width + (is_print ? 9 : 18)
}

title_room = is_print ? 15 : 30
header = title_room + 13 * note_lines
row_height = header + panel_height + (is_print ? 18 : 28) + (has_own_axes ? 16 : 0)
first_row = key_y[series] + (is_print ? 8 : 16)
panel_left(p) = left + column_of(p) * (panel_width + gap)
panel_top(p) = first_row + row(p) * row_height + header
bottom = first_row + rows * row_height + (is_print ? 0 : 8)
bottom_label = x_label
load parts."frame.gp"

middle = (panel_top(1) + panel_top(panels) + panel_height) / 2
set label y_label at screen across(edge + (is_print ? 4 : 2)), down(middle) center rotate by 90 \
    font plain textcolor rgb faint_ink
do for [s = 1:series] {
    if (has_lines) {
        set arrow from screen across(key_x[s]), down(key_y[s]) rto screen across(sample), 0 nohead \
            back linecolor rgb colour(s) dashtype dash(s) linewidth thickness(s)
    }
    set label name[s] at screen across(key_x[s] + sample + (is_print ? 3 : 6)), down(key_y[s]) \
        font plain textcolor rgb ink
    set label "" at screen across(key_x[s] + sample / 2), down(key_y[s]) front \
        point pointtype marker(s) pointsize large * marker_size(s) linecolor rgb colour(s)
    if (is_textbook[s]) {
        set label "" at screen across(key_x[s] + sample / 2), down(key_y[s]) front \
            point pointtype marker(s) pointsize large * hole_size(s) linecolor rgb "white"
    }
}

load parts."layers.gp"
y_units = y_unit
do for [p = 1:panels] {
    if (has_own_axes) {
        x_low = number(word(own_range[p], 1)); x_high = number(word(own_range[p], 2))
        y_low = number(word(own_range[p], 3)); y_high = number(word(own_range[p], 4))
        y_unit = word(y_units, int(word(own_range[p], 5)))
        set label x_name[p] center font plain textcolor rgb faint_ink at screen \
            across(panel_left(p) + panel_width / 2), \
            down(panel_top(p) + panel_height + (is_print ? 24 : 32))
    }
    if (has_own_axes || p == 1) {
        axis = "x"; unit = x_unit; low = x_low; high = x_high; pixels = panel_width
        if (has_figures) { high = high * larger(10, high / low)**(34.0 / pixels) }
        room = !is_print ? 42 : unit eq "time" || unit eq "bytes" ? 36 : 26
        load parts."axis.gp"
        if (has_figures) { x_decade = decade }
        axis = "y"; unit = y_unit; low = y_low; high = y_high; pixels = panel_height
        room = is_print ? 16 : 24
        if ((note_lines > 0 || !has_lines) && unit ne "share") {   # room for marks above the points
            high = high * (high / low)**(12.0 / pixels)
        }
        load parts."axis.gp"
        ceiling = unit eq "share" ? 1 : high / padding**0.4   # where failures are marked
        set xtics font small offset 0, (is_print ? 0.35 : 0.25)
        set ytics offset (is_print ? 0.5 : 0), 0
        set grid noxtics ytics
        if (layout eq "points" || layout eq "steps") { set grid xtics }
    }
    set margins at screen across(panel_left(p)), at screen across(panel_left(p) + panel_width), \
        at screen down(panel_top(p) + panel_height), at screen down(panel_top(p))
    eval sprintf("set ytics (%s)", has_own_axes || column_of(p) == 0 ? ticks : bare_ticks)
    title_y = panel_top(p) - header + (is_print ? 8 : 17)
    set label title[p] at screen across(panel_left(p)), down(title_y) font bold textcolor rgb ink
    do for [i = 1:note_lines] {
        set label note[(p - 1) * note_lines + i] font small textcolor rgb alarm \
            at screen across(panel_left(p)), down(title_y + 13 * i + (is_print ? 0 : 2))
    }
    if (has_figures) { load parts."figures.gp" }
    eval "plot ".layers
    unset label
    unset arrow
}
unset multiplot
