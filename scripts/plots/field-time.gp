# The distance fields' time against size.
#     gnuplot -c field-time.gp RUN/charts/field-time.dat [svg|pdf|png] > PICTURE

heading = "Time to fill a distance field"
detail = "Lower is better. BARS"
caption = "Time to find every cell's cost to the nearest goal."
x_label = "side of the maze, in cells"
x_unit = "side"
y_label = "time per field"
y_unit = "time"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
