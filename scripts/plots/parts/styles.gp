# Each algorithm has a style number: first the built-in ones that harness/report/data/series.c
# lists, then the rest by name. The colours are Okabe and Ito's and Paul Tol's, for colour-blind
# readers. No two styles share both marker and dashes, so grey print keeps them apart too. A
# textbook form has its tuned form's style, hollow and dashed. Users' solvers have colours of their
# own, and thick lines.

blue = 0x0072B2; orange = 0xE69F00; red = 0xD55E00; sky = 0x56B4E9; pink = 0xCC79A7
green = 0x009E73; grey = 0x777777; black = 0x000000; indigo = 0x332288; wine = 0x882255
olive = 0x999933
plus = 1; cross = 2; star = 3; square = 5; disc = 7; up = 9; nabla = 11; diamond = 13; pentagon = 15
magenta = 0xEE3399; brown = 0x8C510A; violet = 0x8833FF; teal = 0x005F60

built_in_styles = 17
array colours[29] = [blue, orange, red, sky, pink, grey, green, wine, indigo, \
                     green, olive, sky, wine, indigo, olive, green, sky, \
                     black, magenta, brown, violet, teal, black, magenta, brown, violet, teal, \
                     black, magenta]
array markers[29] = [disc, square, up, pentagon, nabla, cross, diamond, square, nabla, \
                     nabla, up, disc, square, diamond, pentagon, disc, up, \
                     star, plus, cross, star, plus, cross, star, plus, cross, star, plus, cross]
array dashes[29] = [1, 1, 1, 1, 1, 1, 1, 15, 16, \
                    13, 13, 13, 13, 13, 13, 14, 14, \
                    1, 1, 17, 17, 17, 18, 18, 18, 19, 19, 19, 1]
set dashtype 12 (6, 6)
set dashtype 13 (16, 5)
set dashtype 14 (10, 5, 1, 5)
set dashtype 15 (1, 5)
set dashtype 16 (12, 4)
set dashtype 17 (3, 3)   # dashes grow with the line, so thick ones get short patterns
set dashtype 18 (1, 3)
set dashtype 19 (5, 3, 1, 3)

# Print may be grey, and its markers are small, so there most searches have dashes too.
if (is_print) { dashes[2] = 16; dashes[4] = 15; dashes[5] = 15; dashes[6] = 12; dashes[7] = 16 }

is_users(s) = style[s] >= built_in_styles
entry(s) = 1 + (!is_users(s) ? style[s] : \
    built_in_styles + (style[s] - built_in_styles) % (|colours| - built_in_styles))
colour(s) = colours[entry(s)]
pale(rgb) = 0x90000000 + rgb
marker(s) = markers[entry(s)]
dash(s) = is_textbook[s] ? 12 : dashes[entry(s)]
thickness(s) = (is_textbook[s] ? 1.0 : is_users(s) ? 2.8 : 1.5) * (is_print ? 0.7 : 1)

# Markers of one size look unequal. A hollow one is a white one on top of a full one.
marker_size(s) = is_users(s) ? 1.05 : \
    marker(s) == square ? 0.52 : marker(s) == disc || marker(s) == pentagon ? 0.6 : 0.7
hole_size(s) = marker_size(s) * (marker(s) == up || marker(s) == nabla ? 0.45 : 0.55)
large = is_print ? 1.0 : 1.3   # in the legend, and beside a name
