#include "support/program.h"
#include "system/memory.h"
#include "text/table.h"
#include "text/units.h"
#include "text/width.h"

#include <locale.h>
#include <math.h>

static void assert_escaped(const char *(*escape)(const char *), const char *text,
                           const char *expected) {
    const char *escaped = escape(text);
    assert_string_equal(escaped, expected);
}

static void markup_stays_text(void **state) {
    (void)state;
    assert_escaped(markup_text, "<a b='\"'>&迷路", "&lt;a b=&#39;&quot;&#39;&gt;&amp;迷路");
}

static void markdown_stays_text(void **state) {
    (void)state;
    assert_escaped(markdown_text, "random:0.3-33x65", "random:0.3-33x65");
    assert_escaped(markdown_text, "a|`b`*[c](d)<e>", "a\\|\\`b\\`\\*\\[c\\](d)&lt;e&gt;");
    assert_escaped(markdown_text, "- a", "\\- a");
    assert_escaped(markdown_text, "12. a", "12\\. a");
    assert_escaped(markdown_text, "1.5 ms", "1.5 ms");
}

static void gnuplot_sees_no_quotes_backticks_or_macros(void **state) {
    (void)state;
    assert_escaped(gnuplot_string, "a-1 `@\\\"77é7", "\"a-1 \\140\\100\\134\\042\\067\\067é7\"");
}

static void what_is_not_text_is_replaced(void **state) {
    (void)state;
    assert_escaped(markup_text, "a\nb\x1b\xff\xef\xbf\xbf\xe8\xbf",
                   "a b\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD");
}

static void width_counts_columns(void **state) {
    (void)state;
    assert_int_equal(text_width("µs迷路e\u0301"), 7);
    assert_string_equal(shortened("迷路迷路迷路", 9), "迷路…迷路");
}

static void one_table_prints_in_every_language(void **state) {
    (void)state;
    static const char *const expected[] = {
        [AS_PLAIN_TEXT] = "name     time  note\n迷路     1 µs\n[a_b|--     2  <&\n",
        [AS_MARKDOWN] = "| name | time | note |\n|---|--:|---|\n| 迷路 | 1 µs |  |\n"
                        "| \\[a\\_b\\|-- | 2 | &lt;&amp; |\n",
        [AS_HTML] = "<td class=\"r\">2</td><td class=\"l\">&lt;&amp;</td></tr>\n</table>\n",
        [AS_LATEX] = "name & time & note \\\\\n\\midrule\n迷路 & 1 µs &  \\\\\n"
                     "{}[a\\_b\\textbar{}-{}- & 2 & \\textless{}\\& \\\\\n\\bottomrule\n"};
    text_table table = NEW_TABLE("l name", "r time", "l note");
    ADD_CELLS(&table, "迷路", "1 µs", "", "[a_b|--", "2", "<&");
    for (text_language language = AS_PLAIN_TEXT; language <= AS_LATEX; language++) {
        char printed[1024] = "";
        FILE *stream = fmemopen(printed, sizeof printed, "w");
        print_text_table(stream, &table, language);
        fclose(stream);
        assert_contains(printed, expected[language]);
    }
}

static void figures_keep_three_digits(void **state) {
    (void)state;
    assert_string_equal(human_time(8.254), "8.25 ns");
    assert_string_equal(human_time(999.7), "1.00 µs");
    assert_string_equal(human_time(9.996e6), "10.0 ms");
    assert_string_equal(human_time(4e12), "4000 s");
    assert_string_equal(human_time(NAN), "–");
    assert_string_equal(human_bytes(12), "12 B");
    assert_string_equal(human_bytes(1.5 * 1024 * 1024), "1.50 MiB");
    assert_string_equal(human_count(7), "7");
    assert_string_equal(human_count(12345), "12.3 k");
    assert_string_equal(human_ratio(1.066), "1.07×");
    assert_string_equal(human_ratio(0.00123), "0.0012×");
}

int main(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(markup_stays_text),
        cmocka_unit_test(markdown_stays_text),
        cmocka_unit_test(gnuplot_sees_no_quotes_backticks_or_macros),
        cmocka_unit_test(what_is_not_text_is_replaced),
        cmocka_unit_test(width_counts_columns),
        cmocka_unit_test(one_table_prints_in_every_language),
        cmocka_unit_test(figures_keep_three_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
