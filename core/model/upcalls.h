// What the lower layers need from the runtime above them, which implements all of this.
//
// Unless it says otherwise, a function here may run Java code and so may collect. One that fails returns
// NULL, 0 or false, and leaves an exception pending.
#pragma once

#include "core/base/text.h"
#include "core/classfile/bytecode.h"
#include "core/model/thread.h"

// Exceptions.

// `format` may be NULL, for no message.
void throw_new(Thread *thread, const char *class_name, const char *format, ...) PRINTF_LIKE(3);
void throw_null_pointer(Thread *thread);
void throw_stack_overflow(Thread *thread);
void throw_out_of_memory(Thread *thread, const char *message);
void throw_class_cast(Thread *thread, const Class *class, const Class *target);
// For memory outside the heap that Unsafe cannot touch, as when a mapped file has shrunk.
void throw_memory_fault(Thread *thread);
void throw_array_store(Thread *thread, const Class *class);
void throw_bad_index(Thread *thread, int32_t index, int32_t length);
// For a call that selected an abstract method.
void throw_abstract_method(Thread *thread, const Class *receiver, const Method *method);

// Resolution (JVMS 5.4.3), of an entry in the constant pool of `from`.

Class *resolve_class(Thread *thread, Class *from, uint32_t index);
// Also makes the checks that belong to the instruction `use`.
Field *resolve_field(Thread *thread, const Method *from, uint32_t index, Bytecode use);
// The place that holds a loadable constant other than a plain number: a Ref, or else a Slot.
const void *resolve_constant(Thread *thread, Class *from, uint32_t index);

typedef enum CallKind {
    CALL_STATIC,
    CALL_DIRECT, // The target is known, but the receiver must not be null.
    CALL_VIRTUAL,
    CALL_INTERFACE,
    CALL_LINKED,    // An adapter that java.lang.invoke made, which takes one more argument.
    CALL_INTRINSIC, // Only the optimiser makes these, of static calls and of direct ones whose receiver is
                    // checked.
} CallKind;

// The result of linking an invokedynamic, or a call of a signature polymorphic method.
typedef struct LinkedCall {
    Method *adapter;
    const Ref *appendix;
} LinkedCall;

typedef struct CallTarget {
    CallKind kind;
    Method *method;
    Class *interface;         // For CALL_INTERFACE.
    const LinkedCall *linked; // For CALL_LINKED.
} CallTarget;

bool resolve_call(Thread *thread, const Method *from, const Decoded *call, CallTarget *target);
// Selects what a class runs for an interface method (JVMS 5.4.6), and enters it in its interface table.
Method *select_interface_method(Thread *thread, Class *receiver, Class *interface, Method *method);

// Classes.

// JVMS 5.5. It also succeeds at once if this very thread is initialising the class.
bool class_initialize(Thread *thread, Class *class);
Class *class_array_of(Thread *thread, Class *component);
// Neither collects nor fails.
Class *class_primitive_array(BasicType element);
// Initialises the class, checks that it may have instances, and registers the object for finalization.
Ref object_new(Thread *thread, Class *class);
Ref array_new_multi(Thread *thread, Class *class, const int32_t *lengths, uint32_t count);

// Native methods.

// What the optimiser may do with a call of a method of the class library, in place of making it.
typedef enum Shortcut : uint8_t {
    SHORTCUT_NONE,
    SHORTCUT_OPERATION,   // Use one instruction. For a native method that is also its baseline code.
    SHORTCUT_ON_CLASS,    // The same, if the first operand is a constant Class for the instruction to name.
    SHORTCUT_PURE,        // Run the intrinsic at once, if the arguments are constants.
    SHORTCUT_IS_CONSTANT, // Answer whether the argument is a constant.
    SHORTCUT_CALLER,      // Answer with the class of the caller, if the asking method is inlined into it.
    SHORTCUT_REFUSE,      // Never optimise or inline it, because the VM may read its slots.
} Shortcut;

// What the VM itself has for a method.
typedef struct Native {
    const char *name;
    Builtin *builtin;        // Stands for the method's own code, or its library's. May be NULL.
    Intrinsic *intrinsic;    // Is tried first. May be NULL.
    const char *descriptor;  // NULL matches every method of the name.
    uint32_t until;          // The last JDK release that it is for, or 0 for all.
    bool (*is_needed)(void); // Under the selected modules. NULL if it always is.
    Shortcut shortcut;
    uint8_t first_operand; // The argument that the instruction's operands start at.
    uint16_t opcode;
} Native;

// It is all zeroes if there is nothing. This neither collects nor fails.
const Native *native_find(const Method *method) __attribute__((returns_nonnull));
// Whether a final field of an instance can be taken for a constant. This neither collects nor fails.
bool field_is_trusted(const Field *field);
// Whether its frames only pass a call on, and so are nobody's caller. This neither collects nor fails.
bool method_is_plumbing(const Method *method);
// Calls a native method that is not a builtin. It is the method of the thread's newest frame.
Slot native_call(Thread *thread, Slot *args);

// Threads. None of these collects.

void thread_set_status(Thread *thread, ThreadStatus status);
bool thread_is_interrupted(const Thread *thread);
// Appends the name of a stopped thread, and returns its id, or 0 if it has none yet.
int64_t thread_identify(const Thread *thread, Text *name);

// From the dispatch layer.

// Between these two the compiler thread does not look at the heap, and starts nothing new.
void background_pause(void);
void background_resume(void);
// Frees the optimised code of a loader that is being unloaded, before its classes go.
void versions_free(Loader *loader);
