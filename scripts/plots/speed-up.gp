# Each search against its textbook form, or each algorithm against the baseline.
#     gnuplot -c speed-up.gp RUN/charts/speed-up.dat [svg|pdf|png] > PICTURE

heading = "Speed-up over REFERENCE"
detail = "Higher is better. BARS"
caption = "Speed-up on the same mazes, over REFERENCE."
x_label = "side of the maze, in cells"
x_unit = "side"
y_label = "times as fast"
y_unit = "ratio"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
