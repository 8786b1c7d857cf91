# The part of curves.gp that sets `layers`: what `plot` draws in panel p, from back to front.

# Crowded markers shrink.
shrink = layout eq "steps" ? 1 : smaller(1, larger(0.45, panel_width / 14.0 / most_points))
if (is_print && has_lines) { shrink = larger(0.7, 0.85 * shrink) }
if (!is_print && layout ne "steps" && shrink == 1 && (columns < 4 || !has_lines)) { shrink = 1.25 }

# A distribution has three markers on each line, and each series has them at its own heights.
last_due = 9
is_due(s, share) = (due = floor(3 * share - (s - 0.5) / series), is_new = due > last_due, \
                    last_due = due, is_new && due >= 0)
marked(s, y) = layout ne "steps" || is_due(s, y) ? y : NaN

each_series = ", for [s = series:1:-1] block(p) index s - 1"
layers = "(y_unit eq 'ratio' ? 1 : NaN) with lines linecolor rgb rule"
if (has_lines) {
    layers = layers.each_series." using 1:2 with ".(layout eq "steps" ? "steps" : "lines"). \
        " linecolor rgb colour(s) dashtype dash(s) linewidth thickness(s)"
}
if (layout ne "steps") {
    layers = layers.each_series." using 1:($4 > $3 ? $3 : NaN):(0):($4 - $3) with vectors". \
        " nohead linecolor rgb pale(colour(s)) linewidth 1.6"
}
layers = layers.each_series." using 1:(marked(s, $2)) with points pointtype marker(s)". \
    " pointsize shrink * marker_size(s) linecolor rgb colour(s)"
layers = layers.each_series." using 1:(is_textbook[s] ? marked(s, $2) : NaN) with points". \
    " pointtype marker(s) pointsize shrink * hole_size(s) linecolor rgb 'white'"
layers = layers.", block(p) using 1:($5 < 0 ? $2 : NaN) with points pointtype 6". \
    " pointsize 1.5 * shrink linewidth 0.8 linecolor rgb ink"
if (format ne "pdf" && format ne "png") {
    tip(s, x, y) = sprintf("%d: %s at %s", s - 1, tip_units(y, y_unit), x_unit eq "side" ? \
        side_name[larger(1, sum [i = 1:|side|] (side[i] < 1.0001 * x))] : tip_units(x, x_unit))
    layers = layers.each_series." using 1:(marked(s, $2)):($2 > 0 ? tip(s, $1, $2) : '')".with_tips
}
has_figures = !has_lines && y_unit eq "ratio" && most_points == 1
if (note_lines > 0) {
    layers = layers.", block(p) using 1:($5 > 0 ? ceiling : NaN):('!') with labels font bold". \
        " textcolor rgb alarm"
}
