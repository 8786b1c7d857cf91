/* Text measured in a terminal's columns: a Chinese or Japanese character takes two, and a
 * combining accent none. */
#pragma once

int text_width(const char *text);

/* Cuts from the middle, since names tend to differ at their ends. */
const char *shortened(const char *text, int most_width);
