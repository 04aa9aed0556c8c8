// Chooses how a class is verified, takes each method through it, and words the rejections.
#include "core/classfile/verify.h"

#include "core/classfile/attribute.h"
#include "core/classfile/verifier/frame.h"
#include "core/classfile/verifier/subroutines.h"

// A small crafted method can call for gigabytes of frames. Real ones stay far below this.
static const size_t MEMORY_LIMIT = 256 * MB;

// A strategy verifies the method in hand, starting from its frame on entry.
typedef void Strategy(Verifier *verifier);

static void reject(Verifier *verifier, const char *error_class, const char *format, va_list arguments) {
    if (verifier->failed) return;
    verifier->failed = true;
    verifier->rejection->error_class = error_class;
    Text *message = &verifier->rejection->message;
    text_add_list(message, format, arguments);
    uint8_t opcode = verifier->code.bytecode[verifier->bci];
    text_add(message, "\nException Details:\n  Location:\n    %s.%s%s @%u: %s", verifier->file->name->text,
             verifier->method->name->text, verifier->method->descriptor->text, verifier->bci,
             opcode < BYTECODE_COUNT ? bytecode_info[opcode].name : "<illegal>");
}

void verifier_fail(Verifier *verifier, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    reject(verifier, "java/lang/VerifyError", format, arguments);
    va_end(arguments);
}

void verifier_fail_format(Verifier *verifier, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    reject(verifier, "java/lang/ClassFormatError", format, arguments);
    va_end(arguments);
}

void verifier_mismatch(Verifier *verifier, const char *problem, VType found, VType wanted) {
    if (verifier->failed) return;
    verifier_fail(verifier, "%s", problem);
    Text *message = &verifier->rejection->message;
    text_add(message, "\n  Reason:\n    Type ");
    vtype_print(message, found);
    text_add(message, " is not assignable to ");
    vtype_print(message, wanted);
}

void *verifier_allocate(Verifier *verifier, size_t bytes) {
    if (verifier->method_arena.bytes > MEMORY_LIMIT)
        verifier_fail(verifier, "Method is too complex to verify");
    return arena_allocate(&verifier->method_arena, bytes);
}

static void verify_method(Verifier *verifier, const MemberInfo *method, Strategy *strategy) {
    verifier->method = method;
    verifier->signature = verifier_signature(verifier, member_descriptor_index(method));
    verifier->code = classfile_code(method);
    verifier->handlers = handler_index_build(&verifier->code, &verifier->method_arena);
    verifier_decode(verifier);
    verifier_check_catch_types(verifier);
    vframe_enter_method(verifier);
    if (!verifier->failed) strategy(verifier);
    arena_release(&verifier->method_arena);
}

static bool verify_methods(Verifier *verifier, const Hierarchy *hierarchy, Strategy *strategy,
                           Rejection *rejection) {
    const ClassFile *file = hierarchy->self->file;
    *rejection = (Rejection){0};
    *verifier = (Verifier){.hierarchy = hierarchy,
                           .file = file,
                           .pool = &file->pool,
                           .rejection = rejection,
                           .class_arena = PRIVATE_ARENA,
                           .method_arena = PRIVATE_ARENA};
    verifier->classes.arena = &verifier->class_arena;
    verifier->signatures = ARENA_NEW(&verifier->class_arena, const VSignature *, file->pool.count);
    for (uint32_t i = 0; i < file->method_count && !verifier->failed; i++) {
        if (file->methods[i].code != NULL) verify_method(verifier, &file->methods[i], strategy);
    }
    vector_free(&verifier->instructions);
    vector_free(&verifier->subroutines);
    arena_release(&verifier->class_arena);
    return !verifier->failed;
}

bool verify_class_by_inference(const Hierarchy *hierarchy, Rejection *rejection) {
    Verifier verifier;
    return verify_methods(&verifier, hierarchy, verifier_infer_types, rejection);
}

bool verify_class(const Hierarchy *hierarchy, Rejection *rejection) {
    uint16_t version = hierarchy->self->file->major_version;
    if (version >= JAVA_6) {
        Verifier verifier;
        if (verify_methods(&verifier, hierarchy, verifier_check_types, rejection)) return true;
        // In the one version that introduced stack maps, they may be missing or wrong (JVMS 4.10).
        if (version > JAVA_6 || rejection->error_class == NULL || verifier.unreadable_map) return false;
        text_free(&rejection->message);
    }
    return verify_class_by_inference(hierarchy, rejection);
}
