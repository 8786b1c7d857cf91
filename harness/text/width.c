#include "text/width.h"

#include "system/memory.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* Steps over a character and returns how many columns it takes. */
static int step_over(const char **text) {
    wchar_t letter = L'?';
    const int length = mbtowc(&letter, *text, strnlen(*text, 4));
    *text += length > 0 ? length : 1;
    const int width = wcwidth(letter);
    return width < 0 ? 1 : width;
}

int text_width(const char *text) {
    int width = 0;
    while (*text)
        width += step_over(&text);
    return width;
}

const char *shortened(const char *text, int most_width) {
    const int width = text_width(text), tail_width = most_width / 2;
    if (width <= most_width)
        return format_text("%s", text);
    const char *head_end = text, *tail = text;
    for (int passed = 0; width - passed > tail_width;) {
        passed += step_over(&tail);
        head_end = passed + tail_width < most_width ? tail : head_end;
    }
    return format_text("%.*s…%s", (int)(head_end - text), text, tail);
}
