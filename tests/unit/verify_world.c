#include "tests/unit/verify_world.h"

#include <string.h>

#include "core/classfile/verify.h"

static ClassFacts classes[8];
static size_t class_count;
static Text loaded;

static const ClassFacts *find(const Symbol *name) {
    for (size_t i = 0; i < class_count; i++) {
        if (classes[i].file->name == name) return &classes[i];
    }
    return NULL;
}

static void define(Builder *builder, const char *name, const char *super_name) {
    builder->name = name;
    builder->super_name = super_name;
    assert_true(builder_parse(builder));
    classes[class_count] = (ClassFacts){&builder->file, find(builder->file.super_name)};
    class_count++;
}

static void populate(void) {
    const char *object = "java/lang/Object";
    class_count = 0;
    Builder *root = builder_new(61);
    builder_declare(root, ACC_PROTECTED | ACC_NATIVE, "clone", "()Ljava/lang/Object;");
    define(root, object, NULL);
    define(builder_new(61), "java/lang/Throwable", object);
    define(builder_new(61), "java/lang/String", object);
    define(builder_new(61), "Animal", object);
    define(builder_new(61), "Cat", "Animal");
    define(builder_new(61), "Dog", "Animal");
    Builder *pet = builder_new(61);
    pet->access = ACC_INTERFACE | ACC_ABSTRACT;
    define(pet, "Pet", object);
    Builder *base = builder_new(61);
    builder_field(base, ACC_PROTECTED, "secret", "I");
    builder_code(base, (MethodPlan){.code = BYTES(BC_aconst_null, BC_athrow)});
    builder_declare(base, ACC_PROTECTED, "<init>", "()V");
    define(base, "far/Base", object);
}

static const ClassFacts *load(void *context, const Symbol *name) {
    text_add(context, "%s ", name->text);
    return find(name);
}

static bool same_package(void *context, const ClassFacts *other) {
    (void)context;
    return strchr(other->file->name->text, '/') == NULL;
}

bool world_verify_method(Builder *builder, MethodPlan plan) {
    builder_method(builder, plan);
    populate();
    assert_true(builder_parse(builder));
    loaded.count = 0;
    ClassFacts self = {&builder->file, find(builder->file.super_name)};
    return verify_class(&(Hierarchy){&loaded, &self, load, same_package}, &builder->rejection);
}

const char *world_loaded(void) {
    return text_string(&loaded);
}

bool world_accepts(Builder *builder, MethodPlan plan) {
    if (world_verify_method(builder, plan)) return true;
    print_error("%s\n", text_string(&builder->rejection.message));
    return false;
}

bool world_rejects(Builder *builder, const char *error, const char *words, MethodPlan plan) {
    return !world_verify_method(builder, plan) && builder_rejected_with(builder, error, words);
}
