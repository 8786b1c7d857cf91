# Opens the canvas and sets the words around the panels, to be drawn with the first of them.

height = bottom + (is_print ? 1 : 20 + 14 * |footer|) + (bottom_label eq "" ? 0 : 14)
load parts."../canvas.gp"
if (is_print) { faint_ink = ink; rule = "#8c959f"; faint_rule = "#dde1e5" }
if (is_print) { set tics textcolor rgb faint_ink font small }
set label bottom_label at screen across((left + width - edge) / 2), down(bottom + 6) center \
    font plain textcolor rgb faint_ink

# The data has the words for REFERENCE and BARS.
filled(text, blank, words) = strstrt(text, blank) == 0 ? text : \
    text[1:strstrt(text, blank) - 1].words.text[strstrt(text, blank) + strlen(blank):]
if (!is_print) {
    set label filled(heading, "REFERENCE", reference) at screen across(edge), down(26) \
        font "Helvetica Bold,18" textcolor rgb ink
    set label filled(detail, "BARS", bars) at screen across(edge), down(48) textcolor rgb faint_ink
    set for [i = 1:|footer|] label footer[i] font small textcolor rgb faint_ink \
        at screen across(edge), down(height - 20 - 14 * (|footer| - i))
}
set clip two   # a long bar may run off its panel at both ends
set multiplot
