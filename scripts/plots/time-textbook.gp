# The textbook forms' time against size, where they would crowd time.gp.
#     gnuplot -c time-textbook.gp RUN/charts/time-textbook.dat [svg|pdf|png] > PICTURE

heading = "Time to find a path: the textbook forms"
detail = "Lower is better. BARS"
caption = "Time to the full path for the textbook forms, and for any solvers of your own."
x_label = "side of the maze, in cells"
x_unit = "side"
y_label = "time per query"
y_unit = "time"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
