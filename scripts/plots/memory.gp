# The searches' memory against size.
#     gnuplot -c memory.gp RUN/charts/memory.dat [svg|pdf|png] > PICTURE

heading = "Peak memory of the searches"
detail = "Measured from outside the algorithm; lower is better."
caption = "Memory that a search takes beside the maze. Where none could be measured there is no point."
x_label = "side of the maze, in cells"
x_unit = "side"
y_label = "peak memory"
y_unit = "bytes"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
