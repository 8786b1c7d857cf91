# The searches' time against size.
#     gnuplot -c time.gp RUN/charts/time.dat [svg|pdf|png] > PICTURE

heading = "Time to find a path"
detail = "Lower is better. BARS"
caption = "Time from start and goal to the full path, without preparing the maze."
x_label = "side of the maze, in cells"
x_unit = "side"
y_label = "time per query"
y_unit = "time"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
