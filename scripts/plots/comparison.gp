# The chart of `mazebench compare --chart`: each case's change in time with its interval, worst
# first.
#
#     gnuplot -c comparison.gp DATA svg|pdf|png > PICTURE
#
# DATA sets conclusion, threshold (percent), case_count, the arrays names and verdicts,
# and $ratios, with a line "row ratio low high" for each case that was timed.

load ARG1
format = ARG2
row_count = |names|
folder(p) = p eq "" || p[strlen(p):] eq "/" ? p : folder(p[1:strlen(p)-1])

larger(a, b) = a > b ? a : b
smaller(a, b) = a < b ? a : b
short(name) = strlen(name) > 48 ? name[1:47]."…" : name
longest = 0
do for [row = 1:row_count] { longest = larger(longest, strlen(short(names[row]))) }

top = 62
left = 24 + 6.4 * longest
width = int(left + 600)
height = top + 16 * row_count + 56
load folder(ARG0)."canvas.gp"
set lmargin at screen across(left)
set rmargin at screen across(width - 84)
set tmargin at screen down(top)
set bmargin at screen down(height - 56)

percent(ratio) = 100 * (ratio - 1)
is_bad(row) = verdicts[row] eq "broken" || verdicts[row] eq "slower"
colour(row) = is_bad(row) ? 0xb3261e : verdicts[row] eq "undecided" ? 0x9a6700 : \
              verdicts[row] eq "faster" ? 0x0072b2 : 0x59636e

# The axis holds every estimate, and the intervals as far as that does not squeeze the estimates.
field(line, n) = percent(number(word($ratios[line], n)))
least = -2 * larger(threshold, 1)
most = -least
lowest = 0
highest = 0
do for [line = 1:|$ratios|] {
    least = smaller(least, field(line, 2))
    most = larger(most, field(line, 2))
    lowest = smaller(lowest, field(line, 3))
    highest = larger(highest, field(line, 4))
}
span = most - least
least = larger(smaller(least, larger(lowest, least - span / 2)) - span / 20, -100)
most = larger(most, smaller(highest, most + span / 2)) + span / 20
shown(ratio) = smaller(larger(percent(ratio), least), most)

set xrange [least:most]
set yrange [row_count + 0.5:0.5]
set format x "%+g%%"
set xlabel "change in time, new against old" textcolor rgb faint_ink font ",11"
set ytics ()
do for [row = 1:row_count] {
    set ytics add ("" row) # a tic's text is a format, so the name is a label
    set label short(names[row]) at graph 0, first row right offset -1, 0 font ",11" \
        textcolor rgb faint_ink
    set label verdicts[row] at graph 1, first row offset 1, 0 font ",11" \
        textcolor rgb colour(row)
}

set label conclusion at screen across(12), down(20) font ",14" textcolor rgb ink
set label sprintf("Bars are intervals; the dashed line is the threshold, %+g%%.", threshold). \
    (case_count > row_count ? sprintf(" The worst %d of %d cases.", row_count, case_count) : "") \
    at screen across(12), down(42) font ",11" textcolor rgb faint_ink
set arrow from 0, graph 0 to 0, graph 1 nohead linecolor rgb rule
set arrow from threshold, graph 0 to threshold, graph 1 nohead dashtype 2 linecolor rgb alarm

if (|$ratios| == 0) {
    plot row_count + 0.5 linecolor rgb rule
} else {
    plot $ratios using (shown($3)):1:(shown($4) - shown($3)):(0):(colour(int($1))) \
             with vectors nohead linewidth 2 linecolor rgb variable, \
         $ratios using (percent($2)):1:(colour(int($1))) \
             with points pointtype 7 pointsize 0.7 linecolor rgb variable
}
