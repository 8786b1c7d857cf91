# How the time varies from query to query.
#     gnuplot -c time-distribution.gp RUN/charts/time-distribution.dat [svg|pdf|png] > PICTURE

heading = "Distribution of the time of a query"
detail = "At each family's largest size; further left is better."
caption = "The share of the queries that take no more than a given time."
x_label = "time of a query"
x_unit = "time"
y_label = "share of the queries"
y_unit = "share"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
