#include "tests/unit/classfile_builder.h"

#include <string.h>

static VECTOR(Builder *) builders;

Builder *builder_new(uint16_t version) {
    Builder *builder = memory_allocate(sizeof *builder);
    *builder =
        (Builder){.version = version, .access = ACC_PUBLIC, .name = "Test", .super_name = "java/lang/Object"};
    vector_push(&builders, builder);
    return builder;
}

int builder_free_all(void **state) {
    (void)state;
    while (builders.count > 0) {
        Builder *builder = vector_pop(&builders);
        Section *sections[] = {&builder->interfaces, &builder->fields, &builder->methods,
                               &builder->attributes};
        for (size_t i = 0; i < COUNT_OF(sections); i++) text_free(&sections[i]->bytes);
        text_free(&builder->pool);
        text_free(&builder->file_bytes);
        text_free(&builder->rejection.message);
        vector_free(&builder->constants);
        arena_release(&builder->arena);
        free(builder);
    }
    return 0;
}

static void append(Text *text, Bytes bytes) {
    if (bytes.length > 0) text_add_bytes(text, (const char *)bytes.start, bytes.length);
}

static Bytes bytes_of(const Text *text) {
    return (Bytes){(const uint8_t *)text->items, (uint32_t)text->count};
}

// Appends a section after its count, and empties it.
static void move_section(Text *text, Section *section) {
    append(text, BYTES(U2(section->count)));
    append(text, bytes_of(&section->bytes));
    section->bytes.count = section->count = 0;
}

uint16_t builder_constant(Builder *builder, ConstantTag tag, Bytes body) {
    SCOPED_TEXT(entry);
    append(&entry, BYTES(tag));
    append(&entry, body);
    const Symbol *key = symbol_intern(entry.items, entry.count);
    for (size_t i = 0; i < builder->constants.count; i++) {
        if (builder->constants.items[i] == key) return (uint16_t)(i + 1);
    }
    append(&builder->pool, bytes_of(&entry));
    uint16_t index = (uint16_t)(builder->constants.count + 1);
    vector_push(&builder->constants, key);
    if (tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE) vector_push(&builder->constants, NULL);
    return index;
}

uint16_t builder_utf8(Builder *builder, const char *text) {
    SCOPED_TEXT(body);
    append(&body, BYTES(U2(strlen(text))));
    text_add(&body, "%s", text);
    return builder_constant(builder, CONSTANT_UTF8, bytes_of(&body));
}

uint16_t builder_class(Builder *builder, const char *name) {
    return builder_constant(builder, CONSTANT_CLASS, BYTES(U2(builder_utf8(builder, name))));
}

uint16_t builder_name_and_type(Builder *builder, const char *name, const char *descriptor) {
    return builder_constant(builder, CONSTANT_NAME_AND_TYPE,
                            BYTES(U2(builder_utf8(builder, name)), U2(builder_utf8(builder, descriptor))));
}

static uint16_t member_ref(Builder *builder, ConstantTag tag, const char *owner, const char *name,
                           const char *descriptor) {
    return builder_constant(
        builder, tag,
        BYTES(U2(builder_class(builder, owner)), U2(builder_name_and_type(builder, name, descriptor))));
}

uint16_t builder_field_ref(Builder *builder, const char *owner, const char *name, const char *descriptor) {
    return member_ref(builder, CONSTANT_FIELD, owner, name, descriptor);
}

uint16_t builder_method_ref(Builder *builder, const char *owner, const char *name, const char *descriptor) {
    return member_ref(builder, CONSTANT_METHOD, owner, name, descriptor);
}

uint16_t builder_interface_ref(Builder *builder, const char *owner, const char *name,
                               const char *descriptor) {
    return member_ref(builder, CONSTANT_INTERFACE_METHOD, owner, name, descriptor);
}

static void add_attribute(Builder *builder, Section *section, const char *name, Bytes body) {
    append(&section->bytes, BYTES(U2(builder_utf8(builder, name)), U4(body.length)));
    append(&section->bytes, body);
    section->count++;
}

void builder_attribute(Builder *builder, const char *name, Bytes body) {
    add_attribute(builder, &builder->attributes, name, body);
}

void builder_interface(Builder *builder, const char *name) {
    append(&builder->interfaces.bytes, BYTES(U2(builder_class(builder, name))));
    builder->interfaces.count++;
}

static void add_member(Builder *builder, Section *section, uint16_t access, const char *name,
                       const char *descriptor) {
    append(&section->bytes,
           BYTES(U2(access), U2(builder_utf8(builder, name)), U2(builder_utf8(builder, descriptor))));
    move_section(&section->bytes, &builder->attributes);
    section->count++;
}

void builder_field(Builder *builder, uint16_t access, const char *name, const char *descriptor) {
    add_member(builder, &builder->fields, access, name, descriptor);
}

void builder_declare(Builder *builder, uint16_t access, const char *name, const char *descriptor) {
    add_member(builder, &builder->methods, access, name, descriptor);
}

void builder_code(Builder *builder, MethodPlan plan) {
    SCOPED_TEXT(body);
    append(&body, BYTES(U2(plan.max_stack ?: 8), U2(plan.max_locals ?: 8), U4(plan.code.length)));
    append(&body, plan.code);
    append(&body, BYTES(U2(plan.handlers.length / 8)));
    append(&body, plan.handlers);
    Section tables = {0};
    if (plan.frames.start != NULL) add_attribute(builder, &tables, "StackMapTable", plan.frames);
    if (plan.lines.start != NULL) add_attribute(builder, &tables, "LineNumberTable", plan.lines);
    if (plan.variables.start != NULL) add_attribute(builder, &tables, "LocalVariableTable", plan.variables);
    move_section(&body, &tables);
    text_free(&tables.bytes);
    builder_attribute(builder, "Code", bytes_of(&body));
}

void builder_method(Builder *builder, MethodPlan plan) {
    builder_code(builder, plan);
    builder_declare(builder, plan.is_instance ? ACC_PUBLIC : ACC_STATIC, plan.name ?: "run",
                    plan.descriptor ?: "()V");
}

Bytes builder_write_file(Builder *builder) {
    Text *file = &builder->file_bytes;
    uint16_t this_index = builder_class(builder, builder->name);
    uint16_t super_index = builder->super_name != NULL ? builder_class(builder, builder->super_name) : 0;
    append(file, BYTES(U4(0xCAFEBABE), U2(builder->minor_version), U2(builder->version),
                       U2(builder->constants.count + 1)));
    append(file, bytes_of(&builder->pool));
    append(file, BYTES(U2(builder->access), U2(this_index), U2(super_index)));
    move_section(file, &builder->interfaces);
    move_section(file, &builder->fields);
    move_section(file, &builder->methods);
    move_section(file, &builder->attributes);
    return bytes_of(file);
}

bool builder_parse_bytes(Builder *builder, Bytes bytes, ParseOptions options) {
    options.expected_name = builder->name;
    options.newest_version = options.newest_version ?: 69;
    text_free(&builder->rejection.message);
    return classfile_parse(&builder->file, bytes, &options, &builder->arena, &builder->rejection);
}

bool builder_parse(Builder *builder) {
    return builder_parse_bytes(builder, builder_write_file(builder), (ParseOptions){0});
}

bool builder_rejected_with(const Builder *builder, const char *error, const char *words) {
    const char *found = builder->rejection.error_class ?: "java/lang/(no error)";
    const char *message = text_string(&builder->rejection.message);
    if (strcmp(found + strlen("java/lang/"), error) == 0 && strstr(message, words) != NULL) return true;
    print_error("%s: %s\n", found, message);
    return false;
}
