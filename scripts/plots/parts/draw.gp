# Draws a chart: ARG1 is its data and ARG2 its format. docs/reports.md describes the data.

if (ARG1 eq "") { exit error "give the chart's data, such as RUN/charts/time.dat" }
format = ARG2
parts = folder(ARG0)
print_width = 0; reference = "the textbook form"; bars = ""   # which a format 1 run's data lacks
array side[1] = [1]; array side_name[1] = ["?"]   # which the data has only where x is a side
load ARG1

# A figure for print has a given width, smaller type, and no heading or footer. Sizes are in pixels,
# at 96 to the inch; the smallest type, 10, is 7.5 points.
is_print = print_width > 0
edge = is_print ? 2 : 20
small = ",10"
plain = is_print ? ",10.5" : ",12"
bold = is_print ? "Helvetica Bold,10.5" : "Helvetica Bold,13"
letter = is_print ? 5.6 : 6.6   # about the width of a plain letter
top = is_print ? 0 : 62

load parts."styles.gp"
load parts."units.gp"

panels = |title|
series = |name|
smaller(a, b) = a < b ? a : b
larger(a, b) = a > b ? a : b
most_columns = layout eq "dots" ? 4 : layout eq "parameter" ? 2 : 5
if (is_print) {
    room = layout eq "dots" ? 219 : layout eq "parameter" ? 220 : 132
    most_columns = smaller(most_columns, larger(1, print_width / room))
}
rows = (panels + most_columns - 1) / most_columns
columns = (panels + rows - 1) / rows
row(p) = (p - 1) / columns
column_of(p) = (p - 1) % columns
width = is_print ? print_width : columns == 1 ? 720 : columns == 2 ? 880 : 1100

# Series s of a panel's block has the columns x, y, low, high and status (0 for ok, -1 for ringed).
block(p) = sprintf("$panel%d", p)

load parts.(layout eq "dots" ? "dots.gp" : "curves.gp")
