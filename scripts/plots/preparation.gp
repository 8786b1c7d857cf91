# What preparing a map buys on each query.
#     gnuplot -c preparation.gp RUN/charts/preparation.dat [svg|pdf|png] > PICTURE

heading = "Query time against preparation"
detail = "Lower left is better. Ringed: unbeaten on query time, preparation and memory together."
caption = "Time per query against the time to prepare a map. A ring marks a search that no other beats on query time, preparation and memory at once."
x_label = "time to prepare a map"
x_unit = "time"
y_label = "time per query"
y_unit = "time"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
