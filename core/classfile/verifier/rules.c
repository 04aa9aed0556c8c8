// What each instruction demands of the frame and does to it (JVMS 4.10.1.9). The rules for fields and calls
// are in member_rules.c. All may rely on the static constraints.
#include "core/classfile/verifier/frame.h"

static VType object_type(void) {
    return vtype_object(SYMBOL("java/lang/Object"));
}

static VType class_operand(const Verifier *verifier, const Decoded *decoded) {
    return vtype_object(pool_name(verifier->pool, decoded->index));
}

// Most instructions are described in full by their row in the table of bytecodes.
static void apply_plain(Verifier *verifier, const BytecodeInfo *info) {
    for (size_t i = sizeof info->pops; i > 0; i--) {
        BasicType type = (BasicType)info->pops[i - 1];
        if (type == TYPE_REFERENCE) {
            vframe_pop_reference(verifier);
        } else if (type != '\0') {
            vframe_pop(verifier, vtype_primitive(type));
        }
    }
    if (info->pushes[0] != '\0') vframe_push(verifier, vtype_primitive((BasicType)info->pushes[0]));
}

static VType constant_type(Verifier *verifier, const Decoded *decoded) {
    switch (pool_tag(verifier->pool, decoded->index)) {
    case CONSTANT_STRING: return vtype_object(SYMBOL("java/lang/String"));
    case CONSTANT_CLASS: return vtype_object(SYMBOL("java/lang/Class"));
    case CONSTANT_METHOD_HANDLE: return vtype_object(SYMBOL("java/lang/invoke/MethodHandle"));
    case CONSTANT_METHOD_TYPE: return vtype_object(SYMBOL("java/lang/invoke/MethodType"));
    case CONSTANT_DYNAMIC: return verifier_member_signature(verifier, decoded->index)->result;
    default: return vtype_primitive(bytecode_effect(verifier->pool, decoded).pushes);
    }
}

static VType read_local(Verifier *verifier, uint32_t index, BasicType type) {
    VType found = vframe_read(verifier, index);
    VType wanted = type == TYPE_REFERENCE ? object_type() : vtype_primitive(type);
    if (type == TYPE_REFERENCE ? vtype_is_reference(found) : vtype_equal(found, wanted)) return found;
    verifier_mismatch(verifier, "Bad local variable type", found, wanted);
    return vtype(V_TOP);
}

static VType pop_for_local(Verifier *verifier, BasicType type) {
    if (type != TYPE_REFERENCE) return vframe_pop(verifier, vtype_primitive(type));
    // A return address can be stored like a reference, though never loaded again.
    const VFrame *frame = &verifier->frame;
    bool is_address = frame->depth > 0 && vtype_kind(frame->stack[frame->depth - 1]) == V_RETURN_ADDRESS;
    return is_address ? vframe_pop_word(verifier) : vframe_pop_reference(verifier);
}

// The elements that the array loads, and likewise the stores, deal in.
static const BasicType ELEMENTS[] = {TYPE_INT,       TYPE_LONG, TYPE_FLOAT, TYPE_DOUBLE,
                                     TYPE_REFERENCE, TYPE_BYTE, TYPE_CHAR,  TYPE_SHORT};

static VType array_type(BasicType element) {
    if (element == TYPE_REFERENCE) return vtype_object(SYMBOL("[Ljava/lang/Object;"));
    return vtype_object(symbol_intern((char[]){'[', (char)element}, 2));
}

// Pops an index and an array, and returns the type of the element.
static VType pop_element(Verifier *verifier, BasicType element) {
    vframe_pop(verifier, vtype(V_INT));
    VType array = vframe_pop_word(verifier);
    if (vtype_kind(array) == V_NULL) return element == TYPE_REFERENCE ? array : vtype_primitive(element);
    if (vtype_is_array(array)) {
        const char *component = vtype_name(array)->text + 1;
        BasicType found = descriptor_type(component);
        if ((found == TYPE_BOOLEAN ? TYPE_BYTE : found) == element) return vtype_of_descriptor(component);
    }
    verifier_mismatch(verifier, "Bad type on operand stack", array, array_type(element));
    return vtype(V_TOP);
}

// Whether a reference suits the array that it is stored in is checked when the store runs.
static void apply_array_store(Verifier *verifier, BasicType element) {
    vframe_pop(verifier, element == TYPE_REFERENCE ? object_type() : vtype_primitive(element));
    pop_element(verifier, element);
}

static void apply_array_length(Verifier *verifier) {
    VType array = vframe_pop_word(verifier);
    if (vtype_kind(array) != V_NULL && !vtype_is_array(array)) {
        verifier_fail(verifier, "Bad type on operand stack in arraylength");
    }
    vframe_push(verifier, vtype(V_INT));
}

// The many forms of the shuffles come down to one rule: they may not part a value's two words. That is
// so if every word is a value or a half, and each second half still follows its own first half.
static void apply_shuffle(Verifier *verifier, const Shuffle *shuffle) {
    VType taken[4] = {0};
    bool legal = true;
    for (uint32_t i = shuffle->pops; i > 0; i--) {
        taken[i - 1] = vframe_pop_word(verifier);
        legal &= vtype_kind(taken[i - 1]) != V_TOP;
    }
    legal &= vtype_kind(taken[0]) != V_SECOND_HALF;
    for (uint32_t i = 0; i < shuffle->pushes; i++) {
        uint32_t source = shuffle->sources[i];
        if (vtype_kind(taken[source]) == V_SECOND_HALF)
            legal &= i > 0 && shuffle->sources[i - 1] + 1U == source;
        vframe_push_word(verifier, taken[source]);
    }
    if (!legal) verifier_fail(verifier, "Bad type on operand stack: not whole values of the right sizes");
}

static void apply_return(Verifier *verifier, Bytecode code) {
    VType result = verifier->signature->result;
    bool is_void = vtype_kind(result) == V_TOP;
    if (code == BC_return) {
        if (!is_void) verifier_fail(verifier, "Method expects a return value");
        if (verifier->frame.this_uninitialized) {
            verifier_fail(verifier, "Constructor must call super() or this() before return");
        }
        return;
    }
    VType found = code == BC_areturn
                      ? vframe_pop_reference(verifier)
                      : vframe_pop(verifier, vtype_primitive((BasicType)bytecode_info[code].pops[0]));
    if (is_void) verifier_fail(verifier, "Method does not expect a return value");
    if (!verifier_assignable(verifier, found, result))
        verifier_mismatch(verifier, "Bad return type", found, result);
}

// An object left from an earlier run of the same `new` would be initialised along with this one, so it
// becomes unusable.
static void apply_new(Verifier *verifier, const Decoded *decoded) {
    VType fresh = vtype_detailed(V_UNINITIALIZED, decoded->bci);
    vframe_replace(verifier, fresh, vtype(V_TOP));
    vframe_push(verifier, fresh);
}

static void apply_new_array(Verifier *verifier, VType array, int32_t dimensions) {
    for (int32_t i = 0; i < dimensions; i++) vframe_pop(verifier, vtype(V_INT));
    vframe_push(verifier, array);
}

void verifier_apply(Verifier *verifier, const Decoded *decoded) {
    Bytecode code = decoded->code;
    uint32_t index = decoded->index;
    const BytecodeInfo *info = &bytecode_info[code];
    switch (code) {
    case BC_aconst_null: vframe_push(verifier, vtype(V_NULL)); break;
    case BC_ldc: vframe_push(verifier, constant_type(verifier, decoded)); break;
    case BC_iload ... BC_aload:
        vframe_push(verifier, read_local(verifier, index, (BasicType)info->pushes[0]));
        break;
    case BC_istore ... BC_astore:
        vframe_store(verifier, index, pop_for_local(verifier, (BasicType)info->pops[0]));
        break;
    case BC_iinc: read_local(verifier, index, TYPE_INT); break;
    case BC_iaload ... BC_saload:
        vframe_push(verifier, pop_element(verifier, ELEMENTS[code - BC_iaload]));
        break;
    case BC_iastore ... BC_sastore: apply_array_store(verifier, ELEMENTS[code - BC_iastore]); break;
    case BC_arraylength: apply_array_length(verifier); break;
    case BC_pop ... BC_swap: apply_shuffle(verifier, bytecode_shuffle(code)); break;
    case BC_ireturn ... BC_return: apply_return(verifier, code); break;
    case BC_getstatic ... BC_putfield: verifier_apply_field(verifier, decoded); break;
    case BC_invokevirtual ... BC_invokedynamic: verifier_apply_call(verifier, decoded); break;
    case BC_new: apply_new(verifier, decoded); break;
    case BC_newarray: apply_new_array(verifier, array_type(bytecode_array_type(decoded->value)), 1); break;
    case BC_anewarray: apply_new_array(verifier, vtype_array_of(pool_name(verifier->pool, index)), 1); break;
    case BC_multianewarray:
        apply_new_array(verifier, class_operand(verifier, decoded), decoded->value);
        break;
    case BC_athrow: vframe_pop(verifier, vtype_object(SYMBOL("java/lang/Throwable"))); break;
    case BC_checkcast:
    case BC_instanceof:
        vframe_pop(verifier, object_type());
        vframe_push(verifier, code == BC_checkcast ? class_operand(verifier, decoded) : vtype(V_INT));
        break;
    case BC_jsr:
    case BC_ret: break; // They are all control flow, and only type inference admits them.
    default: apply_plain(verifier, info); break;
    }
}
