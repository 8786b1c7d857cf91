/* JUnit XML. A regression is a failure, and a case without a verdict an error, so that neither
 * shows as a pass. */
#include "compare/forms.h"

#include "system/memory.h"
#include "text/escape.h"

/* Jenkins shows a failure's message, and GitLab its text. */
static void print_test_case(FILE *stream, const compared_case *shown) {
    static const char *const elements[CASE_VERDICT_COUNT] = {
        [CASE_BROKEN] = "failure",  [CASE_SLOWER] = "failure", [CASE_INCOMPARABLE] = "error",
        [CASE_UNDECIDED] = "error", [CASE_NEW] = "skipped",    [CASE_SKIPPED] = "skipped"};
    const char *element = elements[shown->verdict];
    fprintf(stream, "    <testcase classname=\"mazebench\" name=\"%s\">", markup_text(shown->name));
    if (element) {
        const char *plain = verdict_names[shown->verdict];
        if (*interval_text(shown->ratio))
            append_text(&plain, ", %s (%s)", change_text(shown->ratio),
                        interval_text(shown->ratio));
        if (shown->note)
            append_text(&plain, ": %s", shown->note);
        const char *message = markup_text(plain);
        fprintf(stream, "<%s message=\"%s\">%s</%s>", element, message, message, element);
    }
    fputs("</testcase>\n", stream);
}

void print_comparison_junit(FILE *stream, const comparison *result) {
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"mazebench compare\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" "
            "skipped=\"%zu\">\n",
            result->count,
            count_verdicts(result, CASE_BROKEN) + count_verdicts(result, CASE_SLOWER),
            count_verdicts(result, CASE_INCOMPARABLE) + count_verdicts(result, CASE_UNDECIDED),
            count_verdicts(result, CASE_NEW) + count_verdicts(result, CASE_SKIPPED));
    for (size_t i = 0; i < result->count; i++)
        print_test_case(stream, &result->cases[i]);
    fprintf(stream, "    <system-out>%s</system-out>\n  </testsuite>\n</testsuites>\n",
            markup_text(result->method));
}
