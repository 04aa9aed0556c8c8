// A libFuzzer target for everything that reads an untrusted class file: the parser, the verifier, and the
// translator and other code that relies on their word.

#include "core/base/log.h"
#include "core/classfile/bytecode.h"
#include "core/classfile/null_message.h"
#include "core/classfile/print.h"
#include "core/classfile/verifier/verifier.h"
#include "tests/fuzz/translation.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Each message follows the method from its start, so explaining every instruction would be quadratic.
enum { MESSAGES_PER_METHOD = 8 };

// The classes that an input mentions are made up on demand, with a kind that follows from the name.
typedef struct World {
    Arena arena;
    Table classes;
    const ClassFile *subject;
} World;

static const ClassFacts *invent(World *world, const Symbol *name) {
    ClassFacts *facts = table_get(&world->classes, name);
    if (facts != NULL) return facts;
    // It borrows the subject's members, so that searches for protected ones find some.
    ClassFile *file = arena_copy(&world->arena, world->subject, sizeof *file);
    facts = ARENA_NEW(&world->arena, ClassFacts, 1);
    facts->file = file;
    file->name = name;
    // Anything is assignable to an interface. Having mostly those takes real classes deep into the verifier.
    const Symbol *root = SYMBOL("java/lang/Object");
    file->access = name == root || name->hash % 8 == 0 ? 0 : ACC_INTERFACE;
    if (name != root) facts->super = invent(world, root);
    table_put(&world->classes, name, facts);
    return facts;
}

static const ClassFacts *load(void *context, const Symbol *name) {
    World *world = context;
    CHECK(name->text[0] != '[' && name != world->subject->name);
    return name->hash % 64 == 1 ? NULL : invent(world, name);
}

static bool same_package(void *context, const ClassFacts *other) {
    (void)context;
    return other->file->name->hash % 2 == 0;
}

// Does what the VM may do with a method once it is verified.
static void use_method(const ClassFile *file, const MemberInfo *method) {
    CodeInfo code = classfile_code(method);
    uint32_t messages = 0;
    Decoded decoded;
    for (uint32_t bci = 0; bci < code.length; bci = decoded.next) {
        CHECK(bytecode_decode(&code, bci, &decoded));
        if (decoded.code != BC_jsr && bytecode_shuffle(decoded.code) == NULL)
            bytecode_effect(&file->pool, &decoded);
        SCOPED_TEXT(message);
        if (messages < MESSAGES_PER_METHOD) messages += null_message(&message, file, method, bci);
    }
    classfile_line_number(file, method, code.length - 1);
    translate_and_check(file, method);
}

static void verify_and_use(World *world, bool (*verify)(const Hierarchy *, Rejection *)) {
    const ClassFile *file = world->subject;
    ClassFacts self = {file, file->super_name != NULL ? invent(world, file->super_name) : NULL};
    Rejection rejection;
    if (!verify(&(Hierarchy){world, &self, load, same_package}, &rejection)) {
        text_free(&rejection.message);
        return;
    }
    for (uint32_t i = 0; i < file->method_count; i++) {
        if (file->methods[i].code != NULL) use_method(file, &file->methods[i]);
    }
}

static bool parse(ClassFile *file, Bytes bytes, bool trusted, Arena *arena) {
    ParseOptions options = {.newest_version = UINT8_MAX, .trusted = trusted, .privileged = true};
    Rejection rejection = {0};
    bool parsed = classfile_parse(file, bytes, &options, arena, &rejection);
    CHECK(parsed == (rejection.error_class == NULL));
    text_free(&rejection.message);
    return parsed;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bytes bytes = {data, (uint32_t)size};
    ClassFile file;
    World world = {.subject = &file};
    // Even a trusted file must be read within its bounds.
    if (parse(&file, bytes, true, &world.arena) && parse(&file, bytes, false, &world.arena)) {
        // Printing is slow, so it takes only some.
        SCOPED_TEXT(printed);
        if (hash_bytes((const char *)data, size) % 16 == 0) print_class_file(&printed, &file);
        verify_and_use(&world, verify_class);
        // The seeds are all recent, and would seldom reach type inference by themselves.
        verify_and_use(&world, verify_class_by_inference);
    }
    table_free(&world.classes);
    arena_release(&world.arena);
    return 0;
}
