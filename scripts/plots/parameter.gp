# Time and cells against a family's parameter. The data names each x axis.
#     gnuplot -c parameter.gp RUN/charts/parameter.dat [svg|pdf|png] > PICTURE

heading = "Time and cells by the family's parameter"
detail = "Per query; lower is better. BARS"
caption = "Time and cells expanded per query, against the family's parameter."
x_label = ""
x_unit = "linear"
y_label = ""
y_unit = "time count"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
