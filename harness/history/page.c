/* history.md. The summary stands between two comments, the second with its digest, and the next
 * call replaces only that. A summary that has been edited stays too, below the new one. */
#include "history/forms.h"

#include "system/digest.h"
#include "system/files.h"
#include "system/memory.h"
#include "text/stream.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#define OPENING "<!-- Each history replaces this summary. Write notes above or below it. -->\n"
#define CLOSING "<!-- End of the summary "

static const char *closing_line(const char *summary, size_t size) {
    return format_text(CLOSING "%016" PRIx64 " -->\n", digest_bytes(DIGEST_START, summary, size));
}

/* The size of the summary that starts here, with its comments; 0 unless it is as it was written. */
static size_t untouched_size(const char *start) {
    const char *end = strstr(start, CLOSING);
    if (!end)
        return 0;
    const size_t size = (size_t)(end - start);
    const char *closing = closing_line(start, size);
    return strncmp(end, closing, strlen(closing)) == 0 ? size + strlen(closing) : 0;
}

bool write_history_page(const char *path, const history *past) {
    size_t size = 0;
    OWNED char *old = access(path, F_OK) == 0 ? read_whole_file(path, &size) : allocate(1, 1);
    if (!old)
        return false;
    const char *opening = strstr(old, OPENING);
    const size_t above = opening ? (size_t)(opening - old) : 0;
    const size_t replaced = opening ? untouched_size(opening) : 0;

    text_buffer page;
    FILE *stream = open_text_stream(&page);
    fwrite(old, 1, above, stream);
    fprintf(stream, OPENING "### %s\n\n", history_conclusion(past));
    print_history_summary(stream, past, AS_MARKDOWN);
    fflush(stream);
    fputs(closing_line(page.bytes + above, page.size - above), stream);
    fwrite(old + above + replaced, 1, size - above - replaced, stream);
    fclose(stream);
    return write_whole_file(path, keep(page.bytes), page.size);
}
