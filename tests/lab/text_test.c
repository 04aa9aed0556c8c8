#include "tests/lab/unit.h"

#include "experiments/lab/base/escape.h"
#include "experiments/lab/base/terminal.h"
#include "experiments/lab/base/units.h"
#include "experiments/lab/report/phrases.h"
#include "experiments/lab/report/table.h"

static const char *as_csv(const char *text) {
    GString *out = g_string_new(NULL);
    escape_csv(out, text);
    return text_take(g_string_free(out, false));
}

TEST(csv_quotes_only_what_needs_it) {
    assert_string_equal(as_csv("mark-sweep"), "mark-sweep");
    assert_string_equal(as_csv(""), "");
    assert_string_equal(as_csv("a,\"b\""), "\"a,\"\"b\"\"\"");
    assert_string_equal(as_csv("two\nlines"), "\"two\nlines\"");
}

TEST(csv_disarms_formulas) {
    assert_string_equal(as_csv("=1+1"), "\"'=1+1\"");
    assert_string_equal(as_csv("+1"), "\"'+1\"");
    assert_string_equal(as_csv("-A1"), "\"'-A1\"");
    assert_string_equal(as_csv(" @SUM(A1)"), "\"' @SUM(A1)\"");
}

TEST(html_escapes_its_arguments_but_not_its_format) {
    g_autoptr(GString) out = g_string_new(NULL);
    escape_html(out, "<p title=\"%s\">%s</p>", "\"x", "<b>&");
    assert_string_equal(out->str, "<p title=\"&quot;x\">&lt;b&gt;&amp;</p>");
}

TEST(a_gnuplot_string_cannot_be_ended_early) {
    assert_string_equal(escape_gnuplot("\"1\n`date`"), "\"\\00421 \\0140date\\0140\"");
}

TEST(a_shell_command_quotes_only_what_needs_it) {
    g_autoptr(Words) command = words_new();
    words_add(command, "-XX:GC=copying");
    words_add(command, "a $b");
    words_add(command, "");
    assert_string_equal(escape_shell(command), "-XX:GC=copying 'a $b' ''");
}

TEST(bytes_from_a_program_become_printable) {
    assert_string_equal(text_printable("\033[31mbad\xff\n", 10), "[31mbad\xef\xbf\xbd");
}

TEST(wide_text_is_cut_between_characters) {
    assert_string_equal(terminal_shorten("日本語の名前", 6), "日本…");
    assert_string_equal(terminal_shorten("short", 5), "short");
}

TEST(a_size_has_many_spellings) {
    const char *const spellings[] = {"256m", "256M", "256 MB", "256MiB", "256\u00a0mb", "0.25g", "262144k"};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        uint64_t bytes = 0;
        assert_true(units_parse_size(spellings[i], &bytes));
        assert_string_equal(units_format_size(bytes), "256m");
    }
}

TEST(what_is_not_plainly_a_size_is_refused) {
    const char *const spellings[] = {"256", "", "m", "0m", "-1m", "1,5g", "1.2.3m", "1e3m", "256 mbit", "2x"};
    uint64_t bytes = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) assert_false(units_parse_size(spellings[i], &bytes));
}

TEST(durations_are_read_and_written) {
    double seconds = 0;
    assert_true(units_parse_duration("1.5 min", &seconds));
    assert_string_equal(units_format_duration(seconds), "1m30s");
    assert_true(units_parse_duration("7800", &seconds));
    assert_string_equal(units_format_duration(seconds), "2h10m");
}

TEST(a_margin_reaches_the_farther_bound) {

    assert_string_equal(phrase_margin((Estimate){100, 98, 103}), "±3.0%");
    assert_string_equal(phrase_margin((Estimate){100, NAN, NAN}), "");
}

TEST(a_wide_table_goes_on_below) {
    g_autoptr(Table) table = table_new("Title", "", 1);
    words_add(table->headings, "name");
    words_add(table->headings, "one");
    words_add(table->headings, "two");
    table_add_text(table, "é");
    table_add(table, (TableCell){.text = "1", .aside = "±2%"});
    table_add_text(table, "22");
    g_autoptr(GString) out = g_string_new(NULL);
    table_as_text(table, 18, out);
    assert_string_equal(out->str, "\nTitle\n\nname  one      two\né       1 ±2%   22\n");
    table_as_text(table, 17, g_string_truncate(out, 0));
    assert_string_equal(out->str, "\nTitle\n\nname  one\né       1 ±2%\n\nname  two\né      22\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(csv_quotes_only_what_needs_it),
        cmocka_unit_test(csv_disarms_formulas),
        cmocka_unit_test(html_escapes_its_arguments_but_not_its_format),
        cmocka_unit_test(a_gnuplot_string_cannot_be_ended_early),
        cmocka_unit_test(a_shell_command_quotes_only_what_needs_it),
        cmocka_unit_test(bytes_from_a_program_become_printable),
        cmocka_unit_test(wide_text_is_cut_between_characters),
        cmocka_unit_test(a_size_has_many_spellings),
        cmocka_unit_test(what_is_not_plainly_a_size_is_refused),
        cmocka_unit_test(durations_are_read_and_written),
        cmocka_unit_test(a_margin_reaches_the_farther_bound),
        cmocka_unit_test(a_wide_table_goes_on_below),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
