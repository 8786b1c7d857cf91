# A few algorithms on a few families.
#     gnuplot -c overview.gp RUN/charts/overview.dat [svg|pdf|png] > PICTURE

heading = "Time per query"
detail = "Lower is better. BARS"
caption = "Mean time per query."
x_label = "side of the maze, in cells"
x_unit = "side"
y_label = "time per query"
y_unit = "time"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
