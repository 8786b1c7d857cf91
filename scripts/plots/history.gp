# The chart of `mazebench-regress --history`: each case's time over the commits, and the commits
# at which something happened.
#
#     gnuplot -c history.gp DATA svg|pdf|png > PICTURE
#
# DATA sets conclusion, case_count, the arrays commits, events and names, and $times,
# with a block of lines "commit ratio" for each case. The cases that moved most come first.

load ARG1
format = ARG2
commit_count = |commits|
folder(p) = p eq "" || p[strlen(p):] eq "/" ? p : folder(p[1:strlen(p)-1])

larger(a, b) = a > b ? a : b
smaller(a, b) = a < b ? a : b
short(name) = strlen(name) > 34 ? name[1:33]."…" : name
array colours[6] = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#1f2328"]
array shapes[6] = [7, 5, 9, 13, 11, 6]
named = smaller(case_count, |colours|)

width = 960
height = 500
top = 146
right = width - 270
load folder(ARG0)."canvas.gp"
set lmargin at screen across(84)
set rmargin at screen across(right)
set tmargin at screen down(top)
set bmargin at screen down(height - 76)

least = 0.95
most = 1.05
if (case_count > 0) {
    stats $times using 2 nooutput
    least = smaller(least, STATS_min)
    most = larger(most, STATS_max)
}
if (most / least > 8) {
    set logscale y 2
    set yrange [least / 1.2:most * 1.2]
} else {
    set yrange [least - (most - least) / 20:most + (most - least) / 20]
}
set format y "%g×"
set ylabel "time, against the first commit" textcolor rgb faint_ink font ",11"
set xrange [0.5:commit_count + 0.5]
set grid noxtics
set xtics () rotate by 90 right

# Where commits are too many to name, only those with a finding are.
is_bad(event) = event eq "answers broke" || event eq "slower" || event eq "more cells"
colour(event) = is_bad(event) ? alarm : event eq "faster" ? "#0072b2" : \
                event eq "undecided" ? "#9a6700" : faint_ink
do for [i = 1:commit_count] {
    is_marked = events[i] ne "" && (events[i] ne "still broken" || commit_count <= 45)
    if (commit_count <= 45 || is_marked || i == 1 || i == commit_count) {
        set xtics add (commits[i] i)
    }
    if (is_marked) {
        set object rectangle from i - 0.4, graph 0 to i + 0.4, graph 1 behind \
            fillcolor rgb colour(events[i]) fillstyle transparent solid 0.12 noborder
        set label events[i] at i, graph 1.02 left rotate by 90 font ",11" \
            textcolor rgb colour(events[i])
    }
}

set label conclusion at screen across(12), down(20) textcolor rgb ink \
    font (strlen(conclusion) > 130 ? ",11" : ",14")
set label "Each point is the product of the paired steps up to its commit, so noise adds up. ". \
    "A line breaks at an undecided step, which is left out." \
    at screen across(12), down(42) font ",11" textcolor rgb faint_ink
set key at screen across(right + 8), down(top) left top Left reverse samplen 2 spacing 1.3 \
    font ",11" textcolor rgb ink

if (case_count == 0) {
    plot 1 linecolor rgb rule notitle
} else {
    plot for [i = named + 1:case_count] $times index i - 1 with lines linecolor rgb rule notitle, \
         for [i = 1:named] $times index i - 1 with linespoints linewidth 1.6 pointsize 0.5 \
             pointtype shapes[i] linecolor rgb colours[i] title short(names[i]), \
         for [i = 1:case_count > named] keyentry with lines linecolor rgb rule \
             title sprintf("%d that moved less", case_count - named)
}
