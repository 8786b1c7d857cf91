# The searches' time divided by the maze's cells.
#     gnuplot -c time-per-cell.gp RUN/charts/time-per-cell.dat [svg|pdf|png] > PICTURE

heading = "Time per cell of the maze"
detail = "Lower is better. BARS"
caption = "Time per query over the maze's cells, walls included. A rise often marks a full cache."
x_label = "side of the maze, in cells"
x_unit = "side"
y_label = "time per query and cell"
y_unit = "time"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
