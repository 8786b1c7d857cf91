# Draws a chart: ARG1 is its data and ARG2 its format. docs/reports.md describes the data.

if (ARG1 eq "") { exit error "give the chart's data, such as RUN/charts/time.dat" }
format = ARG2
parts = folder(ARG0)
load ARG1
load parts."styles.gp"
load parts."units.gp"

panels = |title|
series = |name|
most_columns = layout eq "dots" ? 4 : 5
rows = (panels + most_columns - 1) / most_columns
columns = (panels + rows - 1) / rows
row(p) = (p - 1) / columns
column_of(p) = (p - 1) % columns
width = columns == 1 ? 720 : columns == 2 ? 880 : 1100
edge = 20
letter = 6.6   # about the width of a letter, in pixels

# Series s of a panel's block has the columns x, y, low, high and status (0 for ok).
block(p) = sprintf("$panel%d", p)

load parts.(layout eq "dots" ? "dots.gp" : "curves.gp")
