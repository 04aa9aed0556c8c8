// Turns descriptors into verification types, and verification types into words.
#include "core/classfile/verifier/verifier.h"

VType vtype_of_descriptor(const char *type) {
    BasicType basic = descriptor_type(type);
    if (basic == TYPE_REFERENCE) return vtype_object(descriptor_class_name(type));
    return basic == TYPE_VOID ? vtype(V_TOP) : vtype_primitive(basic);
}

VType vtype_array_of(const Symbol *component) {
    SCOPED_TEXT(name);
    text_add(&name, component->text[0] == '[' ? "[%s" : "[L%s;", component->text);
    return vtype_object(symbol_intern(name.items, name.count));
}

void vtype_print(Text *text, VType type) {
    static const char *const NAMES[] = {
        [V_TOP] = "top",
        [V_INT] = "integer",
        [V_FLOAT] = "float",
        [V_LONG] = "long",
        [V_DOUBLE] = "double",
        [V_SECOND_HALF] = "half of a long or double",
        [V_RETURN_ADDRESS] = "returnAddress",
        [V_UNINITIALIZED_THIS] = "uninitializedThis",
        [V_NULL] = "null",
    };
    switch (vtype_kind(type)) {
    case V_OBJECT: text_add(text, "'%s'", vtype_name(type)->text); break;
    case V_UNINITIALIZED: text_add(text, "uninitialized %u", (uint32_t)vtype_detail(type)); break;
    default: text_add(text, "%s", NAMES[vtype_kind(type)]); break;
    }
}

static const VSignature *read_signature(Arena *arena, const Symbol *descriptor) {
    bool is_method = descriptor->text[0] == '(';
    uint32_t count = is_method ? descriptor_parameter_count(descriptor) : 0;
    VSignature *signature = arena_allocate(arena, sizeof(VSignature) + count * sizeof(VType));
    const char *type = descriptor->text + is_method;
    for (; signature->count < count; type = descriptor_skip(type)) {
        VType parameter = signature->parameters[signature->count++] = vtype_of_descriptor(type);
        signature->words += vtype_is_wide(parameter) ? 2 : 1;
    }
    signature->result = vtype_of_descriptor(type + is_method);
    return signature;
}

const VSignature *verifier_signature(Verifier *verifier, uint32_t descriptor_index) {
    const VSignature **known = &verifier->signatures[descriptor_index];
    if (*known == NULL)
        *known = read_signature(&verifier->class_arena, pool_utf8(verifier->pool, descriptor_index));
    return *known;
}

const VSignature *verifier_member_signature(Verifier *verifier, uint32_t index) {
    uint16_t name_and_type = read_u16(pool_body(verifier->pool, index) + 2);
    return verifier_signature(verifier, read_u16(pool_body(verifier->pool, name_and_type) + 2));
}
