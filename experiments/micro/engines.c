// The cost of one round of a loop in Kernels.java, as the real translator and the real engines run it:
// under each engine and translation level, and under each polling scheme.
#include "core/model/loader.h"
#include "dispatch/dispatch.h"
#include "dispatch/translate/translate.h"
#include "experiments/micro/micro.h"
#include "threads/safepoint.h"

enum { ROUNDS = 1 << 18 };

// The assembler includes the class file.
extern const uint8_t kernels_start[], kernels_end[];
__asm__(".pushsection .rodata\n"
        "kernels_start: .incbin \"Kernels.class\"\n"
        "kernels_end:\n"
        ".popsection");

typedef struct Subject {
    const Engine *engine;
    Translation level;
    const PollingScheme *scheme;
    Method method;
    int32_t expected;
} Subject;

static Loader loader;
static ClassFile file;
static Class kernels = {.file = &file, .loader = &loader, .owner = &loader};

// The method is optimised and compiled only as it runs, so its modules must be the selected ones then too.
static int32_t call(Subject *subject) {
    polling_scheme = subject->scheme;
    dispatch_start(subject->engine, subject->level);
    return dispatch_call(micro_thread, &subject->method, (Slot[]){slot_of_int(ROUNDS)}).as_int;
}

static uint64_t run(const void *subject) {
    CHECK(call((Subject *)subject) == ((const Subject *)subject)->expected);
    return ROUNDS;
}

static Subject *translate(const MemberInfo *kernel, const Engine *chosen, Translation level,
                          const PollingScheme *scheme) {
    Subject *subject = ARENA_NEW(&loader.arena, Subject, 1);
    subject->engine = chosen;
    subject->level = level;
    subject->scheme = scheme;
    subject->method = (Method){
        .entry = &untranslated_entry,
        .holder = &kernels,
        .info = kernel,
        .name = kernel->name,
        .descriptor = kernel->descriptor,
        .access = kernel->access,
        .argument_count = 1,
        .result = TYPE_INT,
    };
    polling_scheme = scheme;
    dispatch_start(chosen, level);
    CHECK(translate_method(&subject->method) == NULL);
    return subject;
}

static void add_dispatch(const MemberInfo *kernel) {
    int32_t expected = call(translate(kernel, engines[0], TRANSLATE_PLAIN, polling_schemes[0]));
    for (Translation level = 0; level < TRANSLATION_COUNT; level++) {
        for (const Engine *const *each = engines; *each != NULL; each++) {
            Subject *subject = translate(kernel, *each, level, polling_schemes[0]);
            subject->expected = expected;
            SCOPED_TEXT(name);
            text_add(&name, "dispatch/%s/%s/%s", kernel->name->text, translation_names[level], (*each)->name);
            benchmark_add(text_string(&name), run, subject);
        }
    }
}

static void add_polling_loop(const MemberInfo *kernel, const Engine *chosen, const PollingScheme *scheme) {
    Subject *subject = translate(kernel, chosen, TRANSLATION_COUNT - 1, scheme);
    subject->expected = ROUNDS;
    SCOPED_TEXT(name);
    text_add(&name, "poll/in-loop/%s/%s", chosen->name, scheme->name);
    benchmark_add(text_string(&name), run, subject);
}

void add_engine_benchmarks(void) {
    Bytes bytes = {kernels_start, (uint32_t)((uintptr_t)kernels_end - (uintptr_t)kernels_start)};
    Rejection rejection = {0};
    CHECK(classfile_parse(&file, bytes, &(ParseOptions){.newest_version = 61}, &loader.arena, &rejection));
    kernels.name = file.name;

    const MemberInfo *empty = NULL;
    for (const MemberInfo *method = file.methods; method < file.methods + file.method_count; method++) {
        if (method->descriptor == SYMBOL("(I)I")) add_dispatch(method);
        if (method->name == SYMBOL("empty")) empty = method;
    }
    CHECK(empty != NULL);
    for (const Engine *const *each = engines; *each != NULL; each++) {
        for (const PollingScheme *const *scheme = polling_schemes; *scheme != NULL; scheme++)
            add_polling_loop(empty, *each, *scheme);
    }
}
