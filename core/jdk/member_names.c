#include "core/jdk/member_names.h"

#include "core/jdk/natives.h"
#include "core/jdk/reflection.h"
#include "core/model/raw_place.h"
#include "core/runtime/access.h"
#include "core/runtime/constraints.h"
#include "core/runtime/exceptions.h"
#include "core/runtime/load.h"
#include "core/runtime/lookup.h"
#include "core/runtime/method_handles.h"
#include "core/runtime/strings.h"

// The mode of the public lookup, whose class stands for nobody's loader.
enum { LOOKUP_UNCONDITIONAL = 0x20 };

static HandleKind kind_of(Ref member) {
    return (HandleKind)(FIELD(int32_t, member, "flags") >> MEMBER_KIND_SHIFT & 0xF);
}

int32_t member_flags(const Method *method) {
    return method->access | (method->name == SYMBOL("<init>") ? MEMBER_CONSTRUCTOR : MEMBER_METHOD) |
           ((method->marks & MARK_CALLER_SENSITIVE) != 0 ? MEMBER_CALLER_SENSITIVE : 0);
}

Ref resolved_method_name(Thread *thread, Method *method) {
    const Class *class = library_load(thread, "java/lang/invoke/ResolvedMethodName");
    Ref resolved = class == NULL ? 0 : heap_new_object(thread, class);
    if (resolved == 0) return 0;
    *(Method **)object_field(resolved, layout.resolved_target) = method;
    SET_REF(resolved, "vmholder", *method->holder->mirror);
    return resolved;
}

// A call that needs no dispatch counts as invokespecial.
static HandleKind call_kind(const Method *method, const Class *named) {
    if ((method->access & ACC_STATIC) != 0) return REF_INVOKE_STATIC;
    bool is_final =
        ((method->access | method->holder->access) & ACC_FINAL) != 0 || (method->access & ACC_PRIVATE) != 0;
    if (is_final || method->name == SYMBOL("<init>")) return REF_INVOKE_SPECIAL;
    return class_is_interface(named) && class_is_interface(method->holder) ? REF_INVOKE_INTERFACE
                                                                           : REF_INVOKE_VIRTUAL;
}

static void set_method(Thread *thread, Handle member, Method *method, const Class *named, HandleKind kind) {
    SET_REF(*member, "method", resolved_method_name(thread, method));
    // A virtual call must name a class, even if the method is an interface's.
    bool keeps_named = kind == REF_INVOKE_VIRTUAL && class_is_interface(method->holder);
    SET_REF(*member, "clazz", *(keeps_named ? named : method->holder)->mirror);
    FIELD(int32_t, *member, "flags") = member_flags(method) | kind << MEMBER_KIND_SHIFT;
}

void member_name_set_method(Thread *thread, Handle member, Method *method) {
    set_method(thread, member, method, method->holder, call_kind(method, method->holder));
}

static void set_field(Ref member, Field *field, bool for_writing) {
    HandleKind kind = (field->access & ACC_STATIC) != 0 ? REF_GET_STATIC : REF_GET_FIELD;
    if (for_writing) kind += REF_PUT_FIELD - REF_GET_FIELD;
    FIELD(Field *, member, "vm_field") = field;
    SET_REF(member, "clazz", *field->holder->mirror);
    FIELD(int32_t, member, "flags") = field->access | MEMBER_FIELD |
                                      (field_is_trusted_final(field) ? MEMBER_TRUSTED_FINAL : 0) |
                                      kind << MEMBER_KIND_SHIFT;
}

// The second argument is a Field, a Method or a Constructor.
BUILTIN(init_member) {
    Ref source = args[1].as_ref;
    if (class_of(source)->name == SYMBOL("java/lang/reflect/Field")) {
        set_field(args[0].as_ref, reflected_field(source), false);
        return NO_RESULT;
    }
    Method *method = reflected_method(source);
    if (!is_signature_polymorphic(method->holder, method->name))
        member_name_set_method(thread, &args[0].as_ref, method);
    return NO_RESULT;
}

BUILTIN(expand_member) {
    Handle member = &args[0].as_ref;
    const Method *method = member_name_method(*member);
    const Field *field = FIELD(Field *, *member, "vm_field");
    if (method == NULL && field == NULL) {
        throw_new(thread, "java/lang/InternalError", "nothing to expand");
        return NO_RESULT;
    }
    if (GET_REF(*member, "name") == 0)
        SET_REF(*member, "name", string_of_symbol(thread, method != NULL ? method->name : field->name));
    if (GET_REF(*member, "type") == 0)
        SET_REF(*member, "type",
                string_of_symbol(thread, method != NULL ? method->descriptor : field->descriptor));
    return NO_RESULT;
}

// `type` is a Class, a MethodType or a descriptor.
static void add_descriptor(Text *text, Ref type) {
    if (class_of(type) == known.string) return string_print(text, type);
    if (class_of(type) == known.class) return class_print_descriptor(text, class_of_mirror(type));
    Ref parameters = GET_REF(type, "ptypes");
    text_add_bytes(text, "(", 1);
    for (size_t i = 0; i < (size_t)array_length(parameters); i++)
        add_descriptor(text, element_get(parameters, i));
    text_add_bytes(text, ")", 1);
    add_descriptor(text, GET_REF(type, "rtype"));
}

typedef struct Request {
    Handle member;
    HandleKind kind;
    Class *named;
    const Symbol *name;
    const Symbol *descriptor;
    Class *caller; // NULL for a trusted lookup.
    bool constrains_loaders;
} Request;

static bool impose_constraints(Thread *thread, const Request *request, const Class *holder) {
    return !request->constrains_loaders ||
           constraints_impose(thread, request->caller, holder, request->name, request->descriptor);
}

static void resolve_field_member(Thread *thread, const Request *request) {
    // The library checks the access itself.
    Field *field = link_field(thread, NULL, request->named, request->name, request->descriptor);
    if (field != NULL && impose_constraints(thread, request, field->holder))
        set_field(*request->member, field, request->kind >= REF_PUT_FIELD);
}

static bool check_call_kind(Thread *thread, const Request *request, const Method *method) {
    const char *error = "java/lang/IncompatibleClassChangeError";
    bool dispatches = request->kind == REF_INVOKE_VIRTUAL || request->kind == REF_INVOKE_INTERFACE;
    if (dispatches && !class_check_kind(thread, request->named, request->kind == REF_INVOKE_INTERFACE))
        return false;
    bool is_static = (method->access & ACC_STATIC) != 0;
    SCOPED_TEXT(what);
    if (is_static != (request->kind == REF_INVOKE_STATIC)) {
        describe_method(&what, request->named, method->name, method->descriptor);
        throw_new(thread, error, is_static ? "Expecting non-static method %s" : "Expected static method %s",
                  what.items);
    } else if (request->kind == REF_INVOKE_SPECIAL && (method->access & ACC_ABSTRACT) != 0) {
        describe_method(&what, request->named, method->name, method->descriptor);
        throw_new(thread, "java/lang/AbstractMethodError", "%s", what.items);
    }
    return thread->exception == 0;
}

static void resolve_method_member(Thread *thread, const Request *request) {
    Method *method =
        request->named == known.method_handle ? linker_method(request->name, request->descriptor) : NULL;
    if (method != NULL) return member_name_set_method(thread, request->member, method);
    if (is_signature_polymorphic(request->named, request->name) || request->name == SYMBOL("<clinit>")) {
        return throw_new(thread, "java/lang/NoSuchMethodError", "method resolution failed");
    }
    method = link_method(thread, NULL, request->named, request->name, request->descriptor);
    if (method == NULL || !check_call_kind(thread, request, method)) return;
    if (request->caller != NULL &&
        !member_check_access(thread, request->caller, request->named, method->holder, method->access,
                             method->name, method->descriptor))
        return;
    if (!impose_constraints(thread, request, method->holder)) return;
    set_method(thread, request->member, method, request->named,
               request->kind == REF_INVOKE_SPECIAL ? REF_INVOKE_SPECIAL : call_kind(method, request->named));
}

// The library probes for generated forms that are often not there, so a miss must be cheap.
static bool is_missing(const Request *request) {
    return request->kind == REF_INVOKE_STATIC && request->named != known.method_handle &&
           lookup_method(request->named, request->name, request->descriptor) == NULL;
}

// The arguments are the member, the caller, its lookup mode, and whether to fail without an exception.
BUILTIN(resolve_member) {
    Ref member = args[0].as_ref;
    if (member_name_method(member) != NULL || FIELD(Field *, member, "vm_field") != NULL) return args[0];
    SCOPED_TEXT(descriptor);
    add_descriptor(&descriptor, GET_REF(member, "type"));
    Request request = {
        .member = &args[0].as_ref,
        .kind = kind_of(member),
        .named = class_of_mirror(GET_REF(member, "clazz")),
        .name = string_to_symbol(GET_REF(member, "name"), false),
        .descriptor = symbol_of(text_string(&descriptor)),
        .caller = args[1].as_ref == 0 ? NULL : class_of_mirror(args[1].as_ref),
        .constrains_loaders = args[1].as_ref != 0 && (args[2].as_int & LOOKUP_UNCONDITIONAL) == 0,
    };
    bool is_speculative = args[3].as_int != 0;
    if (is_speculative && is_missing(&request)) return NO_RESULT;
    if (request.named->file == NULL || class_link(thread, request.named)) {
        (request.kind <= REF_PUT_STATIC ? resolve_field_member : resolve_method_member)(thread, &request);
    }
    if (thread->exception == 0) return args[0];
    if (is_speculative && exception_is(thread, "java/lang/LinkageError")) thread->exception = 0;
    return NO_RESULT;
}

BUILTIN(field_offset) {
    return slot_of_long(raw_offset_of(FIELD(Field *, args[0].as_ref, "vm_field")));
}

BUILTIN(static_field_base) {
    return slot_of_ref(GET_REF(args[0].as_ref, "clazz"));
}

// For the library's assertions: an index, which is negative if a call needs no dispatch, and a target.
BUILTIN(describe_member) {
    HANDLE_SCOPE(thread);
    HandleKind kind = kind_of(args[0].as_ref);
    bool is_field = kind <= REF_PUT_STATIC;
    int64_t index = is_field || kind == REF_INVOKE_VIRTUAL || kind == REF_INVOKE_INTERFACE ? 0 : -1;
    Handle info = handle_new(thread, array_new_of(thread, known.object, 2));
    array_put(thread, info, 0, box(thread, TYPE_LONG, slot_of_long(index)));
    array_put(thread, info, 1, is_field ? GET_REF(args[0].as_ref, "clazz") : args[0].as_ref);
    return slot_of_ref(deref(info));
}

BUILTIN(set_call_site_target) {
    heap_store_volatile(args[0].as_ref, FIELD_PLACE(args[0].as_ref, "target"), args[1].as_ref);
    return NO_RESULT;
}

// Bytecode never reaches the declarations of these methods, only reflection and JNI do.
BUILTIN(refuse_reflective_call) {
    throw_new(thread, "java/lang/UnsupportedOperationException",
              "MethodHandle.%s cannot be invoked reflectively", frame_header(args)->method->name->text);
    return NO_RESULT;
}

const NativeClass member_name_natives[] = {
    NATIVES_OF("java/lang/invoke/MethodHandle", {"invoke", .builtin = refuse_reflective_call},
               {"invokeExact", .builtin = refuse_reflective_call}),
    NATIVES_OF("java/lang/invoke/MethodHandleImpl", {"profileBoolean", OPERATION(move, 0)},
               {"isCompileConstant", .shortcut = SHORTCUT_IS_CONSTANT}),
    NATIVES_OF(
        "java/lang/invoke/MethodHandleNatives", {"registerNatives", .builtin = native_nothing},
        {"init", .builtin = init_member}, {"expand", .builtin = expand_member},
        {"resolve", .builtin = resolve_member}, {"objectFieldOffset", .builtin = field_offset},
        {"staticFieldOffset", .builtin = field_offset}, {"staticFieldBase", .builtin = static_field_base},
        {"getMemberVMInfo", .builtin = describe_member},
        {"setCallSiteTargetNormal", .builtin = set_call_site_target},
        {"setCallSiteTargetVolatile", .builtin = set_call_site_target},
        // No code depends on a call site's target, and the VM has no list of constants to compare.
        {"clearCallSiteContext", .builtin = native_nothing}, {"getNamedCon", .builtin = native_nothing}),
    {0},
};
