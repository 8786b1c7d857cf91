# Each algorithm against the baseline, from short paths to long.
#     gnuplot -c speed-up-by-length.gp RUN/charts/speed-up-by-length.dat [svg|pdf|png] > PICTURE

heading = "Speed-up over REFERENCE, by path length"
detail = "Queries of about the same length are pooled; higher is better."
caption = "Speed-up by the cost of the best path, over REFERENCE."
x_label = "cost of the best path"
x_unit = "count"
y_label = "times as fast"
y_unit = "ratio"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
