// The questions about types that need the class hierarchy (JVMS 4.10.1.2).
//
// Which classes get loaded is observable: a program may mention a class that is absent, and still run as
// long as nothing asks for it. So names decide wherever they can, and classes load in HotSpot's order.
#include "core/classfile/verifier/verifier.h"

#define OBJECT_NAME SYMBOL("java/lang/Object")

static void remember(Verifier *verifier, const ClassFacts *class) {
    const Symbol *name = class->file->name;
    if (table_get(&verifier->classes, name) == NULL) table_put(&verifier->classes, name, (void *)class);
}

// Returns NULL if verification has failed, now or earlier.
static const ClassFacts *load(Verifier *verifier, const Symbol *name) {
    const Hierarchy *hierarchy = verifier->hierarchy;
    if (verifier->failed) return NULL;
    if (name == verifier->file->name) return hierarchy->self;
    const ClassFacts *class = table_get(&verifier->classes, name);
    if (class != NULL) return class;
    class = hierarchy->load(hierarchy->context, name);
    if (class != NULL) remember(verifier, class);
    verifier->failed = class == NULL;
    return class;
}

static bool is_interface(const ClassFacts *class) {
    return class->file->access & ACC_INTERFACE;
}

static bool is_subclass(const ClassFacts *class, const ClassFacts *ancestor) {
    while (class != NULL && class->file != ancestor->file) class = class->super;
    return class != NULL;
}

// The name of an array's component if that is a reference, or else NULL.
static const Symbol *component_name(const Symbol *name) {
    bool of_references = name->text[0] == '[' && descriptor_type(name->text + 1) == TYPE_REFERENCE;
    return of_references ? descriptor_class_name(name->text + 1) : NULL;
}

static bool name_is_subtype(Verifier *verifier, const Symbol *from, const Symbol *to) {
    if (from == to || to == OBJECT_NAME) return true;
    if (to->text[0] == '[') {
        from = component_name(from);
        to = component_name(to);
        return from != NULL && to != NULL && name_is_subtype(verifier, from, to);
    }
    const ClassFacts *target = load(verifier, to);
    if (target == NULL) return false;
    if (from->text[0] == '[')
        return to == SYMBOL("java/lang/Cloneable") || to == SYMBOL("java/io/Serializable");
    // Any object passes for an interface, since invokeinterface checks again when it runs.
    return is_interface(target) || is_subclass(load(verifier, from), target);
}

bool verifier_is_subtype(Verifier *verifier, VType from, VType to) {
    if (vtype_kind(to) != V_OBJECT) return vtype_kind(to) == V_TOP || vtype_equal(from, to);
    if (vtype_kind(from) != V_OBJECT) return vtype_kind(from) == V_NULL;
    return name_is_subtype(verifier, vtype_name(from), vtype_name(to));
}

static const Symbol *common_name(Verifier *verifier, const Symbol *a, const Symbol *b) {
    if (a == b) return a;
    if (a == OBJECT_NAME || b == OBJECT_NAME) return OBJECT_NAME;
    if (a->text[0] == '[' || b->text[0] == '[') {
        a = component_name(a);
        b = component_name(b);
        return a == NULL || b == NULL ? OBJECT_NAME : vtype_name(vtype_array_of(common_name(verifier, a, b)));
    }
    const ClassFacts *ancestor = load(verifier, a);
    if (ancestor == NULL || is_interface(ancestor)) return OBJECT_NAME;
    const ClassFacts *other = load(verifier, b);
    while (ancestor != NULL && !is_subclass(other, ancestor)) ancestor = ancestor->super;
    if (ancestor == NULL) return OBJECT_NAME;
    // The verified class may never mention this ancestor, and its loader may be unable to find it.
    remember(verifier, ancestor);
    return ancestor->file->name;
}

// JVMS 4.10.2.2.
VType verifier_common_type(Verifier *verifier, VType a, VType b) {
    if (vtype_equal(a, b)) return a;
    if (vtype_kind(a) < V_NULL || vtype_kind(b) < V_NULL) return vtype(V_TOP);
    if (vtype_kind(a) == V_NULL) return b;
    if (vtype_kind(b) == V_NULL) return a;
    return vtype_object(common_name(verifier, vtype_name(a), vtype_name(b)));
}

const MemberInfo *verifier_declared_member(const ClassFile *file, MemberRef member) {
    bool is_method = member.descriptor->text[0] == '(';
    const MemberInfo *members = is_method ? file->methods : file->fields;
    uint32_t count = is_method ? file->method_count : file->field_count;
    for (uint32_t i = 0; i < count; i++) {
        if (members[i].name == member.name && members[i].descriptor == member.descriptor) return &members[i];
    }
    return NULL;
}

static bool is_protected_elsewhere(const Verifier *verifier, MemberRef member) {
    const Hierarchy *hierarchy = verifier->hierarchy;
    const Symbol *owner = pool_name(verifier->pool, member.owner);
    const ClassFacts *class = hierarchy->self->super;
    while (class != NULL && class->file->name != owner) class = class->super;
    for (; class != NULL; class = class->super) {
        const MemberInfo *found = verifier_declared_member(class->file, member);
        if (found == NULL) continue;
        return (found->access & ACC_PROTECTED) && !hierarchy->same_package(hierarchy->context, class);
    }
    return false;
}

void verifier_check_protected(Verifier *verifier, MemberRef member, VType receiver) {
    VType own = verifier_own_type(verifier);
    if (vtype_equal(receiver, own) || !is_protected_elsewhere(verifier, member)) return;
    // Arrays make Object's clone public.
    if (vtype_is_array(receiver) && member.name == SYMBOL("clone")) return;
    // Here a plain Object must not pass for an interface, or any interface could clone or finalize it.
    if (vtype_equal(receiver, vtype_object(OBJECT_NAME)) || !verifier_assignable(verifier, receiver, own)) {
        verifier_mismatch(verifier, "Bad access to protected data", receiver, own);
    }
}
