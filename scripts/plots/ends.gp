# The same mazes with two choices of start and goal.
#     gnuplot -c ends.gp RUN/charts/ends.dat [svg|pdf|png] > PICTURE

heading = "Corner to corner, and between random ends"
detail = "Lower is better. BARS"
caption = "Time per query from corner to corner, and between random ends. Where lines cross, the choice of ends decides which search is faster."
x_label = "where the queries start and end"
x_unit = "side"
y_label = "time per query"
y_unit = "time"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
