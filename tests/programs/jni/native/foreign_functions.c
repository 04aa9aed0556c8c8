// Plain C functions for the programs in foreign/ to call, some of which call back.
#include <errno.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

// Declares and then defines a function.
#define FUNCTION(signature) \
    signature;              \
    signature

// These are passed in one register, in registers of both kinds, and in memory.
typedef struct {
    int8_t bytes[3];
} Tiny;

typedef struct {
    double weight;
    int32_t count;
} Mixed;

typedef struct {
    int64_t numbers[5];
} Large;

FUNCTION(Tiny reverse_tiny(Tiny tiny)) {
    return (Tiny){{tiny.bytes[2], tiny.bytes[1], tiny.bytes[0]}};
}

FUNCTION(Mixed scale_mixed(Mixed mixed, int32_t factor)) {
    return (Mixed){mixed.weight * factor, mixed.count * factor};
}

FUNCTION(Large shift_large(Large large)) {
    for (int i = 0; i < 5; i++) large.numbers[i] <<= i;
    return large;
}

FUNCTION(int8_t negate_byte(int8_t value)) {
    return (int8_t)-value;
}

FUNCTION(double weigh(int8_t b, float f, int16_t s, uint16_t c, bool z, int32_t i, int64_t j, double d,
                      int8_t spilled)) {
    return b + 2.0 * f + 3 * s + 4 * c + 5 * z + 6.0 * i + 7 * (double)j + 8 * d + 9 * spilled;
}

FUNCTION(int32_t fail_with(int32_t error)) {
    errno = error;
    return -1;
}

FUNCTION(void add_to_each(int32_t *numbers, int32_t count, int32_t addend)) {
    for (int32_t i = 0; i < count; i++) numbers[i] += addend;
}

FUNCTION(double apply_to_mixed(Mixed (*function)(Mixed mixed, int8_t b, float f))) {
    Mixed result = function((Mixed){1.5, -2}, -3, 4.5F);
    return result.weight + result.count;
}

FUNCTION(int32_t widen_result(int8_t (*function)(void))) {
    return function();
}

static void *call_twice(void *function) {
    for (int i = 0; i < 2; i++) ((void (*)(void))function)();
    return NULL;
}

FUNCTION(void call_on_new_thread(void (*function)(void))) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, call_twice, (void *)function) == 0) pthread_join(thread, NULL);
}
