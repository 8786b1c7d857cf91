# Opens the canvas and sets the words around the panels, to be drawn with the first of them.

height = bottom + 34 + 14 * |footer|
load parts."../canvas.gp"
set label heading at screen across(edge), down(26) font "Helvetica Bold,18" textcolor rgb ink
set label detail at screen across(edge), down(48) textcolor rgb faint_ink
set label bottom_label at screen across((left + width - edge) / 2), down(bottom + 6) center \
    textcolor rgb faint_ink
do for [i = 1:|footer|] {
    set label footer[i] at screen across(edge), down(bottom + 14 + 14 * i) font ",10" \
        textcolor rgb faint_ink
}
set multiplot
