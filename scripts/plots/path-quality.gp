# What a search gives up in length for its speed.
#     gnuplot -c path-quality.gp RUN/charts/path-quality.dat [svg|pdf|png] > PICTURE

heading = "Path length against time"
detail = "At each workload's largest size; lower left is better."
x_label = "time per query"
x_unit = "time"
y_label = "path length over the shortest"
y_unit = "ratio"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
