# What a search gives up in the cost of its paths for its speed.
#     gnuplot -c path-quality.gp RUN/charts/path-quality.dat [svg|pdf|png] > PICTURE

heading = "Path cost against time"
detail = "At each family's largest size; lower left is better. Bars reach the worst query."
caption = "Path cost over the best, against time, for the searches that took longer paths and the fastest optimal one. A bar reaches from the mean to the worst query."
x_label = "time per query"
x_unit = "time"
y_label = "path cost over the best"
y_unit = "ratio"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
