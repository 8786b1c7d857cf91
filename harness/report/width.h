/* Text measured in columns, of which a Chinese or Japanese character takes two. */
#pragma once

int text_width(const char *text);

/* Cuts from the middle, since names tend to differ at their ends. The caller frees the copy. */
char *shortened(const char *text, int most_width);
