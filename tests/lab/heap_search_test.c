#include "tests/lab/unit.h"

#include "experiments/lab/run/heap_search.h"

typedef struct {
    uint32_t needs;      // It always passes from this size up.
    uint32_t lucky_from; // From this size up, if not 0, it passes the first time.
    Outcome when_too_small;
} Program;

static bool probe(void *context, uint32_t megabytes, uint32_t attempt, Outcome *outcome,
                  GError **error G_GNUC_UNUSED) {
    const Program *program = context;
    bool is_lucky = program->lucky_from && megabytes >= program->lucky_from && attempt == 1;
    *outcome = megabytes >= program->needs || is_lucky ? OUTCOME_OK : program->when_too_small;
    return true;
}

static HeapSearchResult search(Program program) {
    HeapSearchResult result = {0};
    assert_true(heap_search(probe, &program, &result, NULL));
    return result;
}

static void assert_gives_up(Program program, const char *message) {
    HeapSearchResult result;
    g_autoptr(GError) error = NULL;
    assert_false(heap_search(probe, &program, &result, &error));
    assert_string_equal(error ? error->message : "", message);
}

TEST(a_small_minimum_is_found_to_the_megabyte) {
    for (uint32_t needs = 1; needs < 190; needs++) {
        HeapSearchResult found = search((Program){needs, 0, OUTCOME_OOM});
        assert_int_equal(found.megabytes, needs);
        assert_true(found.is_exact);
    }
}

TEST(a_large_minimum_is_found_to_one_percent) {
    assert_in_range(search((Program){5001, 0, OUTCOME_OOM}).megabytes, 5001, 5051);
}

TEST(a_lucky_pass_is_not_believed) {
    assert_int_equal(search((Program){41, 40, OUTCOME_OOM}).megabytes, 41);
}

TEST(a_time_out_makes_the_minimum_an_upper_bound) {
    HeapSearchResult found = search((Program){20, 0, OUTCOME_TIMEOUT});
    assert_int_equal(found.megabytes, 20);
    assert_false(found.is_exact);
}

TEST(a_size_that_the_vm_refuses_is_too_small) {
    assert_int_equal(search((Program){4, 0, OUTCOME_UNSUPPORTED}).megabytes, 4);
}

TEST(a_hopeless_search_ends) {
    assert_gives_up((Program){UINT32_MAX, 0, OUTCOME_OOM}, "it did not pass even with 32768 MB");
    assert_gives_up((Program){UINT32_MAX, 0, OUTCOME_TIMEOUT},
                    "it timed out even with 64 MB; raise 'timeout'");
    assert_gives_up((Program){UINT32_MAX, 0, OUTCOME_UNSUPPORTED}, "the VM cannot run it with 16 MB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_minimum_is_found_to_the_megabyte),
        cmocka_unit_test(a_large_minimum_is_found_to_one_percent),
        cmocka_unit_test(a_lucky_pass_is_not_believed),
        cmocka_unit_test(a_time_out_makes_the_minimum_an_upper_bound),
        cmocka_unit_test(a_size_that_the_vm_refuses_is_too_small),
        cmocka_unit_test(a_hopeless_search_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
