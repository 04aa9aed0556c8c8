// Safepoints and handshakes, with threads that are C functions. None of these tests depends on timing.
#include <sched.h>
#include <string.h>

#include "core/base/options.h"
#include "gc/bulk.h"
#include "tests/unit/mock_vm.h"
#include "tests/unit/unit.h"
#include "threads/safepoint.h"
#include "threads/stop_record.h"
#include "threads/thread_list.h"

typedef struct Actor {
    void (*act)(struct Actor *actor);
    Thread *thread;
    pthread_t os_thread;
    _Atomic bool started;
    _Atomic uint64_t steps;
} Actor;

static _Atomic bool finished;
static char memory[3 * BULK_STEP_BYTES];

static void *run_actor(void *argument) {
    Actor *actor = argument;
    thread_bind(actor->thread);
    thread_enter_java(actor->thread);
    actor->started = true;
    actor->act(actor);
    thread_leave_java(actor->thread, THREAD_IN_NATIVE);
    return NULL;
}

static void start(Actor *actor, void (*act)(Actor *actor)) {
    actor->act = act;
    actor->thread = thread_create(mock.thread, 0);
    assert_int_equal(pthread_create(&actor->os_thread, NULL, run_actor, actor), 0);
    while (!actor->started) sched_yield();
}

static void finish(Actor *actor) {
    finished = true;
    pthread_join(actor->os_thread, NULL);
}

static void start_vm(const char *scheme) {
    options.stats_file = "so that stops are recorded";
    mock_start(mock_collector_named("none"));
    for (size_t i = 0; polling_schemes[i] != NULL; i++) {
        if (strcmp(polling_schemes[i]->name, scheme) == 0) polling_scheme = polling_schemes[i];
    }
}

static void await_steps(Actor *actor) {
    for (uint64_t goal = actor->steps + 100; actor->steps < goal;) sched_yield();
}

static void poll_until_finished(Actor *actor) {
    for (; !finished; actor->steps++) {
        if (safepoint_poll_fires(polling_scheme->poll, actor->thread, heap_base))
            safepoint_block(actor->thread);
    }
}

// It polls only once its neighbours in the array of actors have stopped.
static void dawdle(Actor *actor) {
    while (safepoint_requested == 0) sched_yield();
    while (actor[-1].thread->state != THREAD_BLOCKED || actor[1].thread->state != THREAD_BLOCKED)
        sched_yield();
    poll_until_finished(actor);
}

static void stay_in_native(Actor *actor) {
    thread_leave_java(actor->thread, THREAD_IN_NATIVE);
    for (; !finished; actor->steps++) sched_yield();
    thread_enter_java(actor->thread);
    memory[0] = 1;
}

static void fill_once_requested(Actor *actor) {
    while (safepoint_requested == 0) sched_yield();
    bulk_fill(actor->thread, anchor_outside_heap(memory), 1, sizeof memory);
}

static void copy_up_once_requested(Actor *actor) {
    while (safepoint_requested == 0) sched_yield();
    bulk_copy(actor->thread, anchor_outside_heap(memory + 1), anchor_outside_heap(memory), sizeof memory - 1);
}

static void stop(Actor *only) {
    world_lock(mock.thread);
    if (only == NULL) return world_stop(mock.thread, "Test");
    world_stop_one(mock.thread, only->thread, "Test");
}

static void resume(void) {
    world_resume();
    world_unlock();
}

TEST(a_safepoint_records_each_running_thread_in_the_order_of_arrival) {
    start_vm("thread-flag");
    Actor actors[3] = {0};
    start(&actors[0], poll_until_finished);
    start(&actors[1], poll_until_finished);
    start(&actors[2], stay_in_native);
    await_steps(&actors[2]);
    stop(NULL);
    await_steps(&actors[2]);
    resume();
    for (size_t i = 0; i < COUNT_OF(actors); i++) finish(&actors[i]);
    const StopHistory *history = &stop_histories[STOP_SAFEPOINT];
    assert_int_equal(history->polls_taken, 2);
    assert_int_equal(history->stops.count, 1);
    const Stop *record = history->stops.items;
    assert_string_equal(record->cause, "Test");
    assert_int_equal(record->arrivals.count, 2);
    assert_in_range(record->arrivals.items[1].time_to_stop, record->arrivals.items[0].time_to_stop,
                    record->time_to_stop);
}

// The late thread is neither the oldest nor the newest, so the order of the list of threads cannot name it.
TEST(a_slow_safepoint_names_the_late_thread_last) {
    start_vm("global-flag");
    Actor actors[3] = {0};
    Actor *late = &actors[1];
    start(&actors[0], poll_until_finished);
    start(late, dawdle);
    start(&actors[2], poll_until_finished);
    stop(NULL);
    resume();
    for (size_t i = 0; i < COUNT_OF(actors); i++) finish(&actors[i]);
    const Stop *record = stop_histories[STOP_SAFEPOINT].stops.items;
    assert_int_equal(record->arrivals.count, 3);
    assert_ptr_equal(record->arrivals.items[2].thread, late->thread);
}

TEST(a_handshake_lets_the_other_threads_run) {
    start_vm("thread-flag");
    Actor target = {0};
    Actor bystander = {0};
    start(&target, poll_until_finished);
    start(&bystander, poll_until_finished);
    stop(&target);
    uint64_t steps = target.steps;
    await_steps(&bystander);
    assert_int_equal(target.steps, steps);
    resume();
    await_steps(&target);
    finish(&target);
    finish(&bystander);
    assert_int_equal(stop_histories[STOP_HANDSHAKE].polls_taken, 1);
    assert_int_equal(stop_histories[STOP_SAFEPOINT].stops.count, 0);
}

TEST(a_scheme_that_cannot_tell_threads_apart_stops_them_all) {
    start_vm("global-flag");
    Actor target = {0};
    start(&target, poll_until_finished);
    stop(&target);
    resume();
    await_steps(&target);
    finish(&target);
    assert_int_equal(stop_histories[STOP_HANDSHAKE].stops.count, 0);
    assert_int_equal(stop_histories[STOP_SAFEPOINT].polls_taken, 1);
}

TEST(any_scheme_holds_a_thread_in_native_code_alone) {
    start_vm("global-flag");
    Actor target = {0};
    start(&target, stay_in_native);
    await_steps(&target);
    stop(&target);
    finished = true;
    while (target.thread->state != THREAD_BLOCKED) sched_yield();
    assert_int_equal(memory[0], 0);
    resume();
    finish(&target);
    assert_int_equal(memory[0], 1);
    assert_int_equal(stop_histories[STOP_SAFEPOINT].stops.count, 0);
}

TEST(a_long_fill_stops_after_one_step) {
    start_vm("thread-flag");
    Actor actor = {0};
    start(&actor, fill_once_requested);
    stop(NULL);
    assert_ptr_equal(memchr(memory, 0, sizeof memory), memory + BULK_STEP_BYTES);
    resume();
    finish(&actor);
    assert_null(memchr(memory, 0, sizeof memory));
}

TEST(a_long_copy_upwards_starts_at_the_top_and_stops_after_one_step) {
    start_vm("thread-flag");
    memory[0] = memory[sizeof memory - 2] = 1;
    Actor actor = {0};
    start(&actor, copy_up_once_requested);
    stop(NULL);
    assert_true(memory[sizeof memory - 1] == 1 && memory[1] == 0);
    resume();
    finish(&actor);
    assert_ptr_equal(memchr(memory + 2, 1, sizeof memory - 2), memory + sizeof memory - 1);
    assert_int_equal(memory[1], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_safepoint_records_each_running_thread_in_the_order_of_arrival),
        cmocka_unit_test(a_slow_safepoint_names_the_late_thread_last),
        cmocka_unit_test(a_handshake_lets_the_other_threads_run),
        cmocka_unit_test(a_scheme_that_cannot_tell_threads_apart_stops_them_all),
        cmocka_unit_test(any_scheme_holds_a_thread_in_native_code_alone),
        cmocka_unit_test(a_long_fill_stops_after_one_step),
        cmocka_unit_test(a_long_copy_upwards_starts_at_the_top_and_stops_after_one_step),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
