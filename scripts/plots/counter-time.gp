# The path counters' time against size.
#     gnuplot -c counter-time.gp RUN/charts/counter-time.dat [svg|pdf|png] > PICTURE

heading = "Time to count the paths"
detail = "Lower is better. BARS"
caption = "The counters' time per query, where they have paths to count."
x_label = "side of the maze, in cells"
x_unit = "side"
y_label = "time per count"
y_unit = "time"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
