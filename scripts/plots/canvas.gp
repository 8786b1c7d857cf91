# The output and the look that all charts share. Set `format` ("svg", "pdf" or "png") and the
# `width` and `height` in pixels, then load this file. The picture goes to standard output.

ink = "#1f2328"
faint_ink = "#59636e"
rule = "#afb8c1"
faint_rule = "#e8ebee"
alarm = "#b3261e"

# Each terminal has its own idea of a point and a line; these settings make the three look alike.
set encoding utf8
if (format eq "pdf") {
    set terminal pdfcairo size width / 96.0, height / 96.0 font "Helvetica,12" fontscale 0.5625 \
        linewidth 1.4 pointscale 1 dashlength 1.2 noenhanced rounded background "white"
} else { if (format eq "png") {
    zoom = exists("is_print") ? (is_print ? 4 : 2) : 2
    set terminal pngcairo size zoom * width, zoom * height font "Helvetica,12" \
        fontscale 0.75 * zoom linewidth zoom pointscale 1.4 * zoom dashlength zoom noenhanced \
        rounded background "white"
} else {
    set terminal svg size width, height font "Helvetica,12" noenhanced rounded \
        background "white"
} }

# Places on the canvas, in pixels from the top left.
across(x) = real(x) / width
down(y) = 1 - real(y) / height

set border 1 linecolor rgb rule
set tics nomirror scale 0 textcolor rgb faint_ink font ",11"
set grid linetype 1 linecolor rgb faint_rule
unset key

# Reads a number from text. gnuplot 5.4 refuses an exponent without a point, as in 1e-08.
number(text) = (e = strstrt(text, "e"), \
                real(e == 0 || strstrt(text, ".") ? text : text[1:e - 1].".0".text[e:]))
