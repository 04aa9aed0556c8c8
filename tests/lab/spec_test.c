#include "tests/lab/unit.h"

#include "experiments/lab/spec/design.h"

#include <string.h>
#include <unistd.h>

static const char modules_json[] =
    "{\"gc\": {\"default\": \"generational\", \"values\": [\"mark-sweep\", \"copying\", \"generational\"]},"
    " \"dispatch\": {\"default\": \"direct-threaded\", \"values\": [\"switch\", \"direct-threaded\"]},"
    " \"safepoint\": {\"default\": \"thread-flag\", \"values\": [\"thread-flag\", \"guard-page\"]},"
    " \"translation\": {\"default\": \"fold\", \"values\": [\"plain\", \"fold\"]}}";

static const char suite_manifest[] =
    "h2: {classpath: [], jvm_options: [-Dh2=1]}\n"
    "lucene: {classpath: [/no/such/lucene.jar], packages: [liblucene8-java]}\n";

// The spec is written beside the suite's manifest, in a folder that is gone again on return.
static Spec *read_text(const char *text, GError **error) {
    const char *folder = text_take(g_dir_make_tmp("cupper-lab-test-XXXXXX", NULL));
    const char *manifest = text_format("%s/workloads.yaml", folder);
    const char *path = text_format("%s/spec.yaml", folder);
    assert_true(g_file_set_contents(manifest, suite_manifest, -1, NULL));
    assert_true(g_file_set_contents(path, text, -1, NULL));
    g_autoptr(Modules) modules = modules_parse(modules_json, NULL);
    Spec *spec = spec_read(path, modules, folder, error);
    unlink(manifest);
    unlink(path);
    rmdir(folder);
    return spec;
}

static Spec *accepted(const char *text) {
    g_autoptr(GError) error = NULL;
    Spec *spec = read_text(text, &error);
    assert_string_equal(error ? error->message : "", "");
    return spec;
}

static void assert_refused(const char *text, int line, const char *complaint) {
    g_autoptr(GError) error = NULL;
    assert_null(read_text(text, &error));
    const char *message = error ? error->message : "";
    if (!strstr(message, text_format("/spec.yaml:%d: ", line)) || !strstr(message, complaint)) {
        fail_msg("expected \"%s\" at line %d, not \"%s\"", complaint, line, message);
    }
}

// The reference is marked with a star.
static const char *labels_of(const char *text) {
    g_autoptr(Spec) spec = accepted(text);
    g_autoptr(GPtrArray) configurations = design_configurations(spec);
    g_autoptr(Words) labels = words_new();
    for (size_t i = 0; i < configurations->len; i++) {
        const Configuration *configuration = configurations->pdata[i];
        words_add(labels, text_format("%s%s", configuration->is_reference ? "*" : "", configuration->label));
    }
    return words_join(labels, ", ");
}

TEST(a_misspelling_is_refused_with_the_nearest_word) {
    assert_refused("workloads: h2\ninvocatons: 3\n", 2,
                   "unknown key 'invocatons'; did you mean 'invocations'?");
    assert_refused("workloads: h2\naxes:\n  gc:\n    - copying\n    - marksweep\n", 5,
                   "did you mean 'mark-sweep'?");
    assert_refused("workloads: h2\naxes:\n  dispach: switch\n", 3, "did you mean 'dispatch'?");
    assert_refused("workloads:\n  - h2\n  - H2\n", 3, "unknown workload 'H2'; did you mean 'h2'?");
    assert_refused("workloads:\n  - {name: x, clashpath: ., main: M}\n", 2, "did you mean 'classpath'?");
    assert_refused("workloads: h2\nsize: smal\n", 2, "did you mean 'small'?");
    assert_refused("workloads: h2\nexclude:\n  - {workload: h3}\n", 3, "did you mean 'h2'?");
}

TEST(a_repetition_is_refused) {
    assert_refused("workloads: h2\nheap: 64m\nheap: 128m\n", 3, "duplicate key 'heap'");
    assert_refused("workloads: h2\naxes:\n  gc: copying\n  gc: copying\n", 4, "duplicate key 'gc'");
    assert_refused("workloads: h2\nheap: [1g, 1024 MB]\n", 2, "'1g' is listed twice");
    assert_refused("workloads: [h2, h2]\n", 1, "the name 'h2' is taken");
    assert_refused("workloads: h2\nbaselines: {name: cupper}\n", 2, "the name 'cupper' is taken");
}

TEST(a_bad_value_is_refused) {
    assert_refused("workloads: h2\nheap: 0.5x\n", 2, "below the minimum heap");
    assert_refused("workloads: h2\nheap: 256\n", 2, "neither a size");
    assert_refused("workloads: h2\ninvocations: 0\n", 2, "a whole number from 1");
    assert_refused("workloads: h2\ninvocations: [1, 2]\n", 2, "a single value");
    assert_refused("workloads: h2\ntimeout: soon\n", 2, "not a time");
    assert_refused("workloads: h2\naxes: {gc: []}\n", 2, "has no values");
    assert_refused("workloads: h2\noptions: -ea -Xss1m\n", 2, "one argument or several");
    assert_refused("workloads: h2\nexclude: {vm: cupper}\n", 2, "nothing to run");
}

TEST(a_file_that_is_no_spec_is_refused) {
    assert_refused("# Nothing.\n", 1, "empty");
    assert_refused("- h2\n", 1, "'key: value' pairs");
    assert_refused("name: x\n", 1, "'workloads' is missing");
    assert_refused("name: x\nworkloads:\n\t- h2\n", 3, "not valid YAML");
    assert_refused("workloads: h2\nname: caf\xe9 au lait\n", 2, "UTF-8");
    assert_refused("name:\u00a0x\nworkloads: h2\n", 2, "line 1 has a no-break space");
    assert_refused("workloads: h2\n---\nheap: 64m\n", 3, "second YAML document");
}

TEST(options_that_spoil_a_timing_or_a_label_are_refused) {
    assert_refused("workloads: h2\noptions: [-XX:+VerifyHeap]\n", 2, "cannot be timed");
    assert_refused("workloads: h2\naxes:\n  -XX:StressGC=: [1m]\n", 3, "cannot be timed");
    assert_refused("workloads: {name: h2, jvm_options: -XX:GC=copying}\n", 1, "under 'axes'");
    assert_refused("workloads: h2\noptions: -Xint\n", 2, "as 'dispatch'");
    assert_refused("workloads: h2\nbaselines: {name: b, options: -Xmx1g}\n", 2, "'heap'");
}

TEST(what_is_missing_is_named) {
    assert_refused("workloads: lucene\n", 1, "install the Debian packages liblucene8-java");
    assert_refused("workloads: {name: x, jar: app.jar}\n", 1, "/app.jar does not exist");
    assert_refused("workloads: {name: x, main: M}\n", 1, "either 'jar', or 'classpath' and 'main'");
    assert_refused("workloads: h2\nbaselines:\n- name: b\n  java: ${UNSET_JDK}/bin/java\n", 4,
                   "variable UNSET_JDK");
}

TEST(a_spec_from_windows_with_scalars_for_lists_works) {
    g_autoptr(Spec) spec =
        accepted("\xef\xbb\xbfinvocations: 7\r\nworkloads: h2\r\naxes:\r\n  gc: copying\r\nheap: 256 MB\r\n");
    assert_int_equal(spec->invocations, 7);
    assert_string_equal(words_join(((Axis *)spec->axes->pdata[AXIS_GC])->values, ","), "copying");
    assert_string_equal(words_join(((Axis *)spec->axes->pdata[AXIS_DISPATCH])->values, ","),
                        "direct-threaded");
    assert_int_equal(spec_heap(spec, "256m")->bytes, 256 << 20);
}

TEST(a_workload_overrides_the_settings_of_the_spec) {
    g_autoptr(Spec) spec = accepted(
        "size: small\niterations: 3\nworkloads: [h2, {name: big, suite: h2, size: large, threads: 2}]\n");
    const Workload *plain = spec->workloads->pdata[0];
    const Workload *big = spec->workloads->pdata[1];
    assert_string_equal(words_join(plain->arguments, " "), "h2 --size small --iterations 3");
    assert_string_equal(words_join(big->arguments, " "), "h2 --size large --iterations 3 --threads 2");
    assert_string_equal(words_join(big->jvm_options, " "), "-Dh2=1");
}

#define TWO_AXES "workloads: h2\naxes: {gc: [copying, generational], dispatch: [switch, direct-threaded]}\n"

TEST(a_product_has_every_combination) {
    assert_string_equal(labels_of(TWO_AXES),
                        "copying / switch, copying / direct-threaded, generational / switch, "
                        "*generational / direct-threaded");
}

TEST(one_at_a_time_leaves_the_defaults_on_one_axis_only) {
    assert_string_equal(labels_of(TWO_AXES "design: one-at-a-time\n"),
                        "copying / direct-threaded, generational / switch, *generational / direct-threaded");
}

TEST(an_exclusion_needs_all_its_conditions) {
    assert_string_equal(
        labels_of(TWO_AXES "baselines: {name: peer}\nexclude: {gc: generational, dispatch: switch}\n"),
        "copying / switch, copying / direct-threaded, *generational / direct-threaded, peer");
}

TEST(a_vm_option_can_be_an_axis) {
    assert_string_equal(labels_of("workloads: h2\naxes:\n  -XX:GCThreads=: [1, 2]\n"),
                        "*-XX:GCThreads=1, -XX:GCThreads=2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_misspelling_is_refused_with_the_nearest_word),
        cmocka_unit_test(a_repetition_is_refused),
        cmocka_unit_test(a_bad_value_is_refused),
        cmocka_unit_test(a_file_that_is_no_spec_is_refused),
        cmocka_unit_test(options_that_spoil_a_timing_or_a_label_are_refused),
        cmocka_unit_test(what_is_missing_is_named),
        cmocka_unit_test(a_spec_from_windows_with_scalars_for_lists_works),
        cmocka_unit_test(a_workload_overrides_the_settings_of_the_spec),
        cmocka_unit_test(a_product_has_every_combination),
        cmocka_unit_test(one_at_a_time_leaves_the_defaults_on_one_axis_only),
        cmocka_unit_test(an_exclusion_needs_all_its_conditions),
        cmocka_unit_test(a_vm_option_can_be_an_axis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
