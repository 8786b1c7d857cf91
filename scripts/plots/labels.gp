# The text of solve's panels, alone on white; the program lays it over the mazes.
# The data sets `width` and `height`, and for each label its `label_text`, `label_x`,
# `label_y` and `is_heading`. Lengths are in pixels.
load ARG1

set encoding utf8
set terminal pngcairo size width, height noenhanced background "white"
unset border
unset tics
unset key
do for [i = 1:|label_text|] {
    set label i label_text[i] at screen real(label_x[i]) / width, screen 1 - real(label_y[i]) / height \
        font (is_heading[i] ? "Helvetica:Bold,13" : "Helvetica,11")
}
plot [0:1][0:1] -1
