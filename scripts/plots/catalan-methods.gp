# Ways to the same Catalan number.
#     gnuplot -c catalan-methods.gp RUN/charts/catalan-methods.dat [svg|pdf|png] > PICTURE

heading = "Ways to the nth Catalan number"
detail = "Lower is better. BARS"
caption = "Time to a Catalan number: by counting on an open square, by the recurrence and by the closed form."
x_label = "side of the open grid, n + 1"
x_unit = "side"
y_label = "time per number"
y_unit = "time"

folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
call folder(ARG0)."parts/draw.gp" ARG1 ARG2
