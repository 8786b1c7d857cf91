# How the quality of the paths varies from query to query.
#     gnuplot -c suboptimality.gp RUN/charts/suboptimality.dat [svg|pdf|png] > PICTURE

heading = "Distribution of suboptimality"
detail = "At each family's largest size; further left is better."
caption = "The share of the queries whose path costs no more than a given multiple of the best."
x_label = "path cost over the best"
x_unit = "ratio"
y_label = "share of the queries"
y_unit = "share"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
