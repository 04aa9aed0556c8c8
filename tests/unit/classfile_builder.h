// Builds class files for tests. The class is called Test, and extends Object unless told otherwise.
#pragma once

#include "core/classfile/bytecode.h"

// cmocka needs these first.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// Literal bytes, which last to the end of the enclosing block.
#define BYTES(...) ((Bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})
#define U2(value) (uint8_t)((value) >> 8), (uint8_t)(value)
#define U4(value) U2((value) >> 16), U2(value)

typedef struct Section {
    Text bytes;
    uint16_t count;
} Section;

typedef struct Builder {
    uint16_t version;
    uint16_t minor_version;
    uint16_t access;
    const char *name;
    const char *super_name;
    Text pool;
    VECTOR(const Symbol *) constants; // The bytes of each pool entry, from index 1.
    Section interfaces, fields, methods;
    Section attributes; // Added but not yet attached. The next member takes them, or else the class.
    Text file_bytes;
    Arena arena;
    ClassFile file;
    Rejection rejection;
} Builder;

// A method. What is left out is `static void run()`, with room for 8 locals and 8 words of stack.
typedef struct MethodPlan {
    const char *name;
    const char *descriptor;
    bool is_instance;
    uint16_t max_stack;
    uint16_t max_locals;
    Bytes code;
    Bytes handlers;  // Without their count.
    Bytes frames;    // The body of a StackMapTable.
    Bytes lines;     // The body of a LineNumberTable.
    Bytes variables; // The body of a LocalVariableTable.
} MethodPlan;

// The builder lasts until `builder_free_all`, which serves as a cmocka teardown.
Builder *builder_new(uint16_t version);
int builder_free_all(void **state);
#define BUILDER_TEST(name) cmocka_unit_test_teardown(name, builder_free_all)

// These return a pool index. An entry that is there already is reused, so they are safe inside U2.
uint16_t builder_constant(Builder *builder, ConstantTag tag, Bytes body);
uint16_t builder_utf8(Builder *builder, const char *text);
uint16_t builder_class(Builder *builder, const char *name);
uint16_t builder_name_and_type(Builder *builder, const char *name, const char *descriptor);
uint16_t builder_field_ref(Builder *builder, const char *owner, const char *name, const char *descriptor);
uint16_t builder_method_ref(Builder *builder, const char *owner, const char *name, const char *descriptor);
uint16_t builder_interface_ref(Builder *builder, const char *owner, const char *name, const char *descriptor);

void builder_attribute(Builder *builder, const char *name, Bytes body);
void builder_interface(Builder *builder, const char *name);
void builder_field(Builder *builder, uint16_t access, const char *name, const char *descriptor);
// A method with only the attributes added beforehand.
void builder_declare(Builder *builder, uint16_t access, const char *name, const char *descriptor);
// Adds a Code attribute from the plan, for `builder_declare` to attach.
void builder_code(Builder *builder, MethodPlan plan);
void builder_method(Builder *builder, MethodPlan plan);

Bytes builder_write_file(Builder *builder);
// Parses into `file` or `rejection`. The newest version is 69 unless the options say otherwise.
bool builder_parse_bytes(Builder *builder, Bytes bytes, ParseOptions options);
bool builder_parse(Builder *builder);

// Whether the rejection is the given error of java.lang, with `words` in its message. If not, prints it.
bool builder_rejected_with(const Builder *builder, const char *error, const char *words);
