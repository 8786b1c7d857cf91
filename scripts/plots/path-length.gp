# Queries from short to long.
#     gnuplot -c path-length.gp RUN/charts/path-length.dat [svg|pdf|png] > PICTURE

heading = "Time by path length"
detail = "Queries of about the same length are pooled; lower is better."
caption = "Time per query by the cost of the best path."
x_label = "cost of the best path"
x_unit = "count"
y_label = "time per query"
y_unit = "time"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
