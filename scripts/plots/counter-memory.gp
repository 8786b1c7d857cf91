# The path counters' memory against size.
#     gnuplot -c counter-memory.gp RUN/charts/counter-memory.dat [svg|pdf|png] > PICTURE

heading = "Peak memory of the counters"
detail = "Measured from outside the algorithm; lower is better."
caption = "Memory that a counter takes beside the maze."
x_label = "side of the maze, in cells"
x_unit = "side"
y_label = "peak memory"
y_unit = "bytes"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
