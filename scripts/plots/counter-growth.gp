# How the counts themselves grow.
#     gnuplot -c counter-growth.gp RUN/charts/counter-growth.dat [svg|pdf|png] > PICTURE

heading = "Growth of the counts"
detail = "The number of paths, averaged over the mazes of a size. One counter stands for each kind."
caption = "Decimal digits of the mean count. One counter stands for each kind; with few walls, the three kinds nearly share a line."
x_label = "side of the maze, in cells"
x_unit = "side"
y_label = "decimal digits of the count"
y_unit = "count"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
