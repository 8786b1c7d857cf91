# What an index buys on each query.
#     gnuplot -c index-size.gp RUN/charts/index-size.dat [svg|pdf|png] > PICTURE

heading = "Query time against memory"
detail = "Lower left is better. Ringed: unbeaten on query time, preparation and memory together."
caption = "Time per query against the size of the index, or an online search's peak memory. A ring marks a search that no other beats on query time, preparation and memory at once."
x_label = "index, or an online search's memory"
x_unit = "bytes"
y_label = "time per query"
y_unit = "time"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
