#include "tests/fuzz/translation.h"

#include "core/model/loader.h"
#include "dispatch/dispatch.h"
#include "dispatch/translate/translate.h"
#include "gc/heap.h"
#include "threads/safepoint.h"

// The only class that the translator asks for. The linker sends its calls of class_primitive_array here.
Class *any_primitive_array(BasicType element) __asm__("__wrap_class_primitive_array");

Class *any_primitive_array(BasicType element) {
    static Class array = {.id = 8};
    CHECK(element != TYPE_REFERENCE && element != TYPE_VOID);
    return &array;
}

// The collector and the unwinder trust these tables without a check of their own.
static void check_code(const Code *code, const CodeInfo *source) {
    uint32_t previous_end = 0;
    for (const Site *site = code->sites; site < code->sites + code->site_count; site++) {
        CHECK(site->end > previous_end && site->end <= code->length && site->bci < source->length);
        const uint32_t *map = &code->maps[site->map];
        CHECK(code->slot_count % 32 == 0 || map[code->slot_count / 32] >> code->slot_count % 32 == 0);
        previous_end = site->end;
    }
    for (const Catch *catch = code->catches; catch < code->catches + code->catch_count; catch ++) {
        CHECK(catch->start <= catch->end && catch->end <= code->length);
        CHECK(catch->target < code->length && catch->slot < code->slot_count);
    }
}

void translate_and_check(const ClassFile *file, const MemberInfo *info) {
    static Ref mirror;
    collector = collectors[0];
    polling_scheme = polling_schemes[0];
    Loader loader = {0};
    Class holder = {.name = file->name, .file = file, .loader = &loader, .owner = &loader, .mirror = &mirror};
    CodeInfo source = classfile_code(info);
    bool has_receiver = (info->access & ACC_STATIC) == 0;
    for (Translation level = 0; level < TRANSLATION_COUNT; level++) {
        Method method = {
            .entry = &untranslated_entry,
            .holder = &holder,
            .info = info,
            .name = info->name,
            .descriptor = info->descriptor,
            .access = info->access,
            .argument_count = (uint8_t)(descriptor_parameter_count(info->descriptor) + has_receiver),
            .result = descriptor_type(descriptor_return_type(info->descriptor)),
        };
        dispatch_start(engines[0], level);
        if (translate_method(&method) == NULL) check_code(method.code, &source);
        if (method.code != NULL && method.code->runs_once) free(method.code);
    }
    arena_release(&loader.arena);
}
