// A parsed class file (JVMS chapter 4). This layer knows nothing of the running VM.
//
// A ClassFile points into the bytes that it was parsed from, and lives in the arena given to the parser.
// It never changes afterwards, so any thread may read it.
#pragma once

#include "core/base/memory.h"
#include "core/base/symbol.h"
#include "core/base/text.h"
#include "core/classfile/pool.h"

enum {
    ACC_PUBLIC = 0x0001,
    ACC_PRIVATE = 0x0002,
    ACC_PROTECTED = 0x0004,
    ACC_STATIC = 0x0008,
    ACC_FINAL = 0x0010,
    ACC_SUPER = 0x0020,
    ACC_SYNCHRONIZED = 0x0020,
    ACC_VOLATILE = 0x0040,
    ACC_BRIDGE = 0x0040,
    ACC_TRANSIENT = 0x0080,
    ACC_VARARGS = 0x0080,
    ACC_NATIVE = 0x0100,
    ACC_INTERFACE = 0x0200,
    ACC_ABSTRACT = 0x0400,
    ACC_STRICT = 0x0800,
    ACC_SYNTHETIC = 0x1000,
    ACC_ANNOTATION = 0x2000,
    ACC_ENUM = 0x4000,
    ACC_MODULE = 0x8000,
};

// Some bytes of the class file. `start` is NULL for something absent.
typedef struct Bytes {
    const uint8_t *start;
    uint32_t length;
} Bytes;

// A table of attributes, left as it is in the file: it starts at its two-byte count.
typedef struct Attributes {
    const uint8_t *table;
} Attributes;

// The JDK's private annotations that matter to a VM. They are read only from privileged classes.
enum {
    MARK_CALLER_SENSITIVE = 1 << 0, // jdk.internal.reflect.CallerSensitive
    MARK_HIDDEN = 1 << 1,           // jdk.internal.vm.annotation.Hidden
    MARK_LAMBDA_FORM = 1 << 2,      // java.lang.invoke.LambdaForm.Compiled
    MARK_FORCE_INLINE = 1 << 3,     // jdk.internal.vm.annotation.ForceInline
    MARK_DONT_INLINE = 1 << 4,      // jdk.internal.vm.annotation.DontInline
    MARK_STABLE = 1 << 5,           // jdk.internal.vm.annotation.Stable
    MARK_SCOPED = 1 << 6,           // jdk.internal.misc.ScopedMemoryAccess.Scoped
};

// A field or a method.
typedef struct MemberInfo {
    const Symbol *name;
    const Symbol *descriptor;
    Attributes attributes;
    const uint8_t *code;     // The body of a method's Code attribute, or NULL.
    uint16_t access;         // Only the bits that the specification defines.
    uint16_t marks;          // MARK_ bits.
    uint16_t constant_value; // The pool index of a static field's ConstantValue, or 0.
} MemberInfo;

typedef struct ClassFile {
    uint16_t major_version;
    uint16_t minor_version;
    uint16_t access;
    uint16_t this_index; // The pool index of the class itself.
    uint16_t interface_count;
    uint16_t field_count;
    uint16_t method_count;
    uint16_t bootstrap_count;
    ConstantPool pool;
    const Symbol *name;
    const Symbol *super_name; // NULL for java.lang.Object.
    const Symbol **interface_names;
    MemberInfo *fields;
    MemberInfo *methods;
    const uint8_t **bootstraps; // Each entry of BootstrapMethods: method, argument count, arguments.
    Attributes attributes;
} ClassFile;

// A method's Code attribute (JVMS 4.7.3).
typedef struct CodeInfo {
    const uint8_t *bytecode;
    uint32_t length;
    uint16_t max_stack;
    uint16_t max_locals;
    uint16_t handler_count;
    const uint8_t *handlers;
    Attributes attributes;
} CodeInfo;

typedef struct HandlerInfo {
    uint16_t start; // The handler covers the bytecode indices from `start` up to but not including `end`.
    uint16_t end;
    uint16_t target;
    uint16_t class_index; // 0 catches everything.
} HandlerInfo;

// Why a class was rejected: the Java error to throw, such as "java/lang/ClassFormatError", and its
// message. The receiver frees the message.
typedef struct Rejection {
    const char *error_class;
    Text message;
} Rejection;

typedef struct ParseOptions {
    const char *expected_name; // For messages only. May be NULL.
    uint16_t newest_version;   // The newest major version that the host JDK knows.
    bool preview_enabled;
    bool trusted;    // Skips the checks of JVMS 4.8 that a class of the JDK's own image cannot fail.
    bool privileged; // Reads the MARK_ annotations.
} ParseOptions;

// Returns false and fills `rejection` if the bytes are not a class file that this VM can take.
bool classfile_parse(ClassFile *file, Bytes bytes, const ParseOptions *options, Arena *arena,
                     Rejection *rejection);

// The first byte after a table of attributes.
const uint8_t *classfile_skip_attributes(Attributes attributes);

// `method` has code.
ALWAYS_INLINE CodeInfo classfile_code(const MemberInfo *method) {
    CodeInfo code = {
        .max_stack = read_u16(method->code),
        .max_locals = read_u16(method->code + 2),
        .length = read_u32(method->code + 4),
        .bytecode = method->code + 8,
    };
    code.handler_count = read_u16(code.bytecode + code.length);
    code.handlers = code.bytecode + code.length + 2;
    code.attributes.table = code.handlers + (size_t)8 * code.handler_count;
    return code;
}

HandlerInfo classfile_handler(const CodeInfo *code, uint32_t index);
// The source line of a bytecode index, or -1.
int32_t classfile_line_number(const ClassFile *file, const MemberInfo *method, uint32_t bci);
