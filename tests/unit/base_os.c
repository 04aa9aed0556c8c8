// Deadlines, futexes and the size of the machine. A wait that never ends fails by the runner's time limit.
#include <sched.h>
#include <string.h>
#include <unistd.h>

#include "core/base/memory.h"
#include "core/base/os.h"
#include "tests/unit/unit.h"

TEST(a_deadline_counts_from_now) {
    int64_t before = clock_now();
    int64_t deadline = clock_deadline(5, NANOS_PER_SECOND);
    assert_in_range(deadline - 5 * NANOS_PER_SECOND, before, clock_now());
}

TEST(a_deadline_too_far_to_count_is_the_last_there_is) {
    assert_int_equal(clock_deadline(INT64_MAX, 1), NO_DEADLINE - 1);
    assert_int_equal(clock_deadline(INT64_MAX / 2, NANOS_PER_MILLI), NO_DEADLINE - 1);
}

TEST(a_wait_sleeps_until_its_deadline) {
    _Atomic uint32_t word = 0;
    int64_t deadline = clock_deadline(20, NANOS_PER_MILLI);
    int waits = 0;
    for (; clock_now() < deadline; waits++) futex_wait(&word, 0, deadline);
    // A few early returns are allowed, but a wait that did not sleep would make thousands.
    assert_true(waits < 10);
}

static void *wait_for_word(void *word) {
    while (*(_Atomic uint32_t *)word == 0) futex_wait(word, 0, NO_DEADLINE);
    return word;
}

TEST(waking_releases_every_waiter) {
    _Atomic uint32_t word = 0;
    pthread_t threads[3];
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, wait_for_word, (void *)&word), 0);
    }
    futex_wait(&word, 0, clock_deadline(10, NANOS_PER_MILLI));
    word = 1;
    futex_wake_all(&word);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *result = NULL;
        pthread_join(threads[i], &result);
        assert_ptr_equal(result, &word);
    }
}

TEST(usable_processors_follow_the_affinity_mask) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    assert_int_equal(os_usable_cpus(), 1);
}

TEST(usable_memory_is_at_most_the_machine_s) {
    assert_in_range(os_usable_memory(), 64 * MB, (size_t)sysconf(_SC_PHYS_PAGES) * memory_page_size());
}

TEST(the_peak_remembers_memory_that_was_given_back) {
    size_t before = os_peak_rss();
    void *block = memory_reserve(64 * MB, 0);
    memset(block, 1, 64 * MB);
    memory_unreserve(block, 64 * MB);
    assert_true(before > 0 && os_peak_rss() > before + 48 * MB);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deadline_counts_from_now),
        cmocka_unit_test(a_deadline_too_far_to_count_is_the_last_there_is),
        cmocka_unit_test(a_wait_sleeps_until_its_deadline),
        cmocka_unit_test(waking_releases_every_waiter),
        cmocka_unit_test(usable_processors_follow_the_affinity_mask),
        cmocka_unit_test(usable_memory_is_at_most_the_machine_s),
        cmocka_unit_test(the_peak_remembers_memory_that_was_given_back),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
