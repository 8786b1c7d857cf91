# The searches' work against size.
#     gnuplot -c expanded.gp RUN/charts/expanded.dat [svg|pdf|png] > PICTURE

heading = "Cells expanded"
detail = "The work of a query, the same on every machine."
caption = "Cells that a query works on. Searches differ in what they count; equal counts share a line."
x_label = "side of the maze, in cells"
x_unit = "side"
y_label = "cells expanded per query"
y_unit = "count"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
