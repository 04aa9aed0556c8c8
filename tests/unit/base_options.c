// What the option table makes of a command line, and how it refuses a bad one.
#include <string.h>
#include <unistd.h>

#include "core/base/options.h"
#include "tests/unit/unit.h"

static void parse(const char *option) {
    if (!options_parse(option)) options_note_unknown(option);
    if (!options_finish()) _exit(1);
}

static void parse_environment(const char *value) {
    setenv("JAVA_TOOL_OPTIONS", value, 1);
    options_parse_environment("JAVA_TOOL_OPTIONS");
    assert_true(options_finish());
}

static void choose_drink(const char *name) {
    static const char *const drinks[] = {"espresso", "flat-white", "mocha"};
    assert_string_equal(drinks[options_choose("drink", name, drinks, COUNT_OF(drinks))], name);
}

TEST(sizes_take_a_unit_in_either_case) {
    static const struct {
        const char *option;
        size_t bytes;
    } cases[] = {
        {"-Xmx4096", 4096}, {"-Xmx3k", 3 * KB}, {"-Xmx5M", 5 * MB}, {"-Xmx2g", 2 * GB}, {"-Xmx1T", KB * GB}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        parse(cases[i].option);
        assert_int_equal(options.max_heap, cases[i].bytes);
    }
}

TEST(a_malformed_or_overflowing_size_is_refused) {
    static const char *const bad[] = {"-Xmx",    "-Xmxm",   "-Xmx-1",        "-Xmx1.5g",
                                      "-Xmx1mb", "-Xmx 1m", "-Xmx16777216t", "-Xmx18446744073709551616"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) assert_refused(parse, bad[i], "invalid size");
    assert_refused(parse, "-Xmx0", "above 0");
}

TEST(a_later_option_overrides_an_earlier_one) {
    parse("-XX:GC=first");
    parse("-XX:GC=second");
    parse("-XX:+VerifyHeap");
    parse("-XX:-VerifyHeap");
    parse("-Dkey=1");
    parse("-Dkey=2=3");
    assert_string_equal(options.gc, "second");
    assert_false(options.verify_heap);
    assert_string_equal(options_property("key"), "2=3");
}

TEST(a_property_is_found_only_by_its_whole_key) {
    parse("-Dlong.key=value");
    parse("-Dbare");
    assert_null(options_property("long"));
    assert_null(options_property("long.key.more"));
    assert_string_equal(options_property("bare"), "");
}

TEST(an_option_outlives_the_text_it_came_from) {
    char text[] = "-XX:StatsFile=run.json";
    parse(text);
    memset(text, 0, sizeof text);
    assert_string_equal(options.stats_file, "run.json");
}

TEST(repeated_module_options_become_numbered_properties) {
    parse("--add-opens=a/b=c");
    parse("--add-exports=d/e=f");
    parse("--add-opens=g/h=i");
    assert_string_equal(options_property("jdk.module.addopens.0"), "a/b=c");
    assert_string_equal(options_property("jdk.module.addopens.1"), "g/h=i");
    assert_string_equal(options_property("jdk.module.addexports.0"), "d/e=f");
}

TEST(assertion_rules_tell_packages_from_classes) {
    parse("-ea:com.example...");
    parse("-da:com.example.Main");
    assert_false(options.user_assertions);
    assert_int_equal(options.assertion_rules.count, 2);
    const AssertionRule *rules = options.assertion_rules.items;
    assert_string_equal(rules[0].name, "com/example");
    assert_true(rules[0].is_package && rules[0].enabled);
    assert_string_equal(rules[1].name, "com/example/Main");
    assert_false(rules[1].is_package || rules[1].enabled);
    assert_refused(parse, "-easy", "Unrecognized option: -easy");
}

TEST(the_environment_splits_at_spaces_outside_quotes) {
    parse_environment(" -Da='one two'\t-Db=\"it's\"  -Xss2m ");
    assert_string_equal(options_property("a"), "one two");
    assert_string_equal(options_property("b"), "it's");
    assert_int_equal(options.stack, 2 * MB);
    assert_refused(parse_environment, "-Da='open", "quote that is not closed");
}

TEST(an_unknown_option_is_refused_with_the_nearest_known) {
    assert_refused(parse, "-XX:Dispach=switch", "did you mean '-XX:Dispatch='?");
    assert_refused(parse, "-XX:+VerifyHeaps", "did you mean '-XX:+VerifyHeap'?");
    assert_refused(parse, "-XX:GC=", "needs a value");
    assert_refused(parse, "-XX:+UseG1GC", "-XX:GC=");
}

TEST(an_unknown_choice_is_refused_with_all_the_valid_ones) {
    choose_drink("mocha");
    assert_refused(choose_drink, "flatwhite", "did you mean 'flat-white'?");
    assert_refused(choose_drink, "tea", "unknown drink 'tea'; (valid: espresso, flat-white, mocha)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_take_a_unit_in_either_case),
        cmocka_unit_test(a_malformed_or_overflowing_size_is_refused),
        cmocka_unit_test(a_later_option_overrides_an_earlier_one),
        cmocka_unit_test(a_property_is_found_only_by_its_whole_key),
        cmocka_unit_test(an_option_outlives_the_text_it_came_from),
        cmocka_unit_test(repeated_module_options_become_numbered_properties),
        cmocka_unit_test(assertion_rules_tell_packages_from_classes),
        cmocka_unit_test(the_environment_splits_at_spaces_outside_quotes),
        cmocka_unit_test(an_unknown_option_is_refused_with_the_nearest_known),
        cmocka_unit_test(an_unknown_choice_is_refused_with_all_the_valid_ones),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
