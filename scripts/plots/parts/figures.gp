# The part of curves.gp that writes each point's ratio beside it, in panel p. From the highest point
# down, a figure goes above its point, or else below it, and is left out if both places are taken.

array point_x[series]
array point_y[series]
array taken_x[series]
array taken_y[series]
do for [s = 1:series] {
    eval sprintf("row_text = %s[%d]", block(p), 3 * s - 2)   # a row and two blank lines a series
    point_x[s] = number(word(row_text, 1))
    point_y[s] = number(word(row_text, 2))
    if (!(point_y[s] > 1.005) || is_textbook[s]) { point_y[s] = 0 }
}

taken = 0
is_free(x, y) = (sum [k = 1:taken] (abs(x - taken_x[k]) < 32 && abs(y - taken_y[k]) < 11)) == 0
do for [n = 1:series] {
    best = 1
    do for [s = 1:series] { best = point_y[s] > point_y[best] ? s : best }
    if (point_y[best] == 0) { break }
    at_x = x_decade * log10(point_x[best])
    at_y = decade * log10(point_y[best])
    lift = is_free(at_x, at_y + 6) ? 6 : is_free(at_x, at_y - 8) ? -8 : 0
    if (lift != 0) {
        set label digits(point_y[best])."×" at first point_x[best], point_y[best] front \
            offset screen across(5), screen real(lift) / height font small textcolor rgb colour(best)
        taken = taken + 1
        taken_x[taken] = at_x
        taken_y[taken] = at_y + lift
    }
    point_y[best] = 0
}
