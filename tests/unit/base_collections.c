// Tables, symbols, vectors and texts.
#include <stdio.h>
#include <string.h>

#include "core/base/symbol.h"
#include "core/base/table.h"
#include "core/base/text.h"
#include "tests/unit/unit.h"

// Enough to make the symbol table grow twice.
enum { MANY = 40000, THREADS = 4 };

static void fill_and_check(Table *table) {
    static char places[MANY + 1];
    assert_null(table_get(table, places));
    for (size_t i = 0; i < MANY; i++) table_put(table, &places[i], &places[i + 1]);
    for (size_t i = 0; i < MANY; i++) assert_ptr_equal(table_get(table, &places[i]), &places[i + 1]);
    assert_null(table_get(table, &places[MANY]));
    assert_int_equal(table->count, MANY);
}

TEST(a_table_keeps_its_entries_as_it_grows) {
    Table table = {0};
    fill_and_check(&table);
    table_free(&table);
    fill_and_check(&table);
    table_free(&table);
}

TEST(a_table_can_live_in_an_arena) {
    Arena arena = {0};
    Table table = {.arena = &arena};
    fill_and_check(&table);
    assert_true(arena.bytes >= table.capacity * sizeof(TableEntry));
    arena_release(&arena);
}

TEST(putting_a_key_again_replaces_its_value) {
    Table table = {0};
    int values[2];
    table_put(&table, &table, &values[0]);
    table_put(&table, &table, &values[1]);
    assert_ptr_equal(table_get(&table, &table), &values[1]);
    assert_int_equal(table.count, 1);
    table_free(&table);
}

TEST(equal_names_are_one_symbol) {
    const Symbol *part = symbol_intern("java/lang/Object", 4);
    assert_ptr_equal(part, SYMBOL("java"));
    assert_string_equal(part->text, "java");
    assert_int_equal(part->length, 4);
    assert_ptr_not_equal(part, symbol_of("java/"));
    assert_ptr_equal(symbol_of(""), symbol_intern("java", 0));
}

static void *intern_many(void *results) {
    for (int i = 0; i < MANY; i++) {
        char name[32];
        snprintf(name, sizeof name, "com/example/Class%d", i);
        ((const Symbol **)results)[i] = symbol_of(name);
    }
    return NULL;
}

TEST(racing_threads_get_the_same_symbols) {
    static const Symbol *results[THREADS + 1][MANY];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, intern_many, results[i]), 0);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    intern_many(results[THREADS]);
    for (int i = 0; i < THREADS; i++) assert_memory_equal(results[i], results[THREADS], sizeof results[i]);
    assert_string_equal(results[0][1234]->text, "com/example/Class1234");
}

TEST(a_vector_keeps_its_order_as_it_grows) {
    VECTOR(int) numbers = {0};
    for (int i = 0; i < 1000; i++) vector_push(&numbers, i);
    assert_int_equal(vector_pop(&numbers), 999);
    int expected = 0;
    vector_each(number, &numbers) assert_int_equal(*number, expected++);
    assert_int_equal(expected, 999);
    vector_free(&numbers);
    assert_int_equal(numbers.count, 0);
}

TEST(a_text_is_always_terminated) {
    SCOPED_TEXT(text);
    assert_string_equal(text_string(&text), "");
    for (size_t length = 1; length < 300; length++) {
        text_add_bytes(&text, "xy", 1);
        assert_int_equal(strlen(text_string(&text)), length);
    }
    text_add(&text, "%s=%d", "key", 7);
    assert_string_equal(text_string(&text) + 298, "xkey=7");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_keeps_its_entries_as_it_grows),
        cmocka_unit_test(a_table_can_live_in_an_arena),
        cmocka_unit_test(putting_a_key_again_replaces_its_value),
        cmocka_unit_test(equal_names_are_one_symbol),
        cmocka_unit_test(racing_threads_get_the_same_symbols),
        cmocka_unit_test(a_vector_keeps_its_order_as_it_grows),
        cmocka_unit_test(a_text_is_always_terminated),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
