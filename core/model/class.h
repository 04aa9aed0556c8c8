// Loaded classes, with their fields and methods.
//
// A Class lives in the class region and all else in its owner's arena, so none of it ever moves. It is
// freed when the collector finds its owner unreachable: C code that keeps a pointer across a call that may
// collect must also keep an instance, the mirror, or a frame of the class.
#pragma once

#include "core/base/table.h"
#include "core/classfile/classfile.h"
#include "core/classfile/descriptor.h"
#include "core/classfile/verify.h"
#include "core/model/object.h"

typedef struct Class Class;
typedef struct Code Code;
typedef struct Instruction Instruction;
typedef struct Loader Loader;
typedef struct Package Package;
typedef struct Thread Thread;

// One Java value of any type: a local, an operand, an argument or a result. A slot is always written
// whole, with narrower values zero-extended, because a wide load after a narrow store stalls.
typedef union Slot {
    uint64_t bits;
    int32_t as_int;
    int64_t as_long;
    float as_float;
    double as_double;
    Ref as_ref;
    void *as_pointer;
} Slot;

typedef struct Field {
    Class *holder;
    const MemberInfo *info; // NULL for a field that the VM injected, which Java code cannot see.
    const Symbol *name;
    const Symbol *descriptor;
    void *address;   // Of a static field. Statics are outside the heap; those of reference type are roots.
    uint32_t offset; // Of an instance field.
    uint16_t access;
    BasicType type;
} Field;

// A native method that the VM itself implements. It runs in a frame of its own, whose slots are `args`,
// and may collect and throw.
typedef Slot Builtin(Thread *thread, Slot *args);
// A short cut, tried before a method's own code. It neither collects nor throws. It returns false, having
// changed nothing, to leave a hard case to the method; otherwise it leaves its result in `args[0]`.
typedef bool Intrinsic(Thread *thread, Slot *args);

// The methods through which method handles reach their targets.
typedef enum Linker : uint8_t {
    LINKER_NONE,
    LINKER_BASIC,   // invokeBasic: enters the receiver's lambda form.
    LINKER_DIRECT,  // linkToStatic and linkToSpecial: enter the MemberName that is the last argument.
    LINKER_VIRTUAL, // linkToVirtual and linkToInterface: dispatch on it.
} Linker;

#define NOT_IN_VTABLE UINT32_MAX

typedef struct Method {
    const Instruction *_Atomic entry;  // Where calls go: at first a stub that translates the method.
    const void *_Atomic machine_entry; // Where compiled code may call it instead, or NULL.
    Intrinsic *_Atomic intrinsic;      // Set when it is translated, if it has one.
    Class *holder;
    const MemberInfo *info; // NULL for a linker.
    const Symbol *name;
    const Symbol *descriptor;
    Code *_Atomic code;                   // Its translations, the newest first.
    struct NativeBinding *_Atomic native; // How to call it through JNI, once that is known.
    uint32_t vtable_index;
    _Atomic uint32_t interface_key; // See InterfaceTable. 0 until it is first needed.
    uint16_t access;
    uint16_t marks;
    uint8_t argument_count; // In slots, the receiver included. A long or a double takes one.
    BasicType result;
    Linker linker;
    _Atomic uint8_t hierarchy;
} Method;

// The bits of `hierarchy`.
enum {
    METHOD_OVERRIDDEN = 1 << 0, // Some class that has been loaded overrides it.
    METHOD_ASSUMED = 1 << 1,    // Some optimised code relies on there being none.
};

// What a class runs for the interface methods that have been called on it so far. Each pair of interface
// and method has a key of its own, handed out in sequence, and the table is open-addressed by that key.
// An entry is written once, its key last.
typedef struct InterfaceEntry {
    _Atomic uint32_t key;
    Method *target;
} InterfaceEntry;

typedef struct InterfaceTable {
    uint32_t mask;
    uint32_t count;
    InterfaceEntry entries[];
} InterfaceTable;

// What the collector must know to scan an object.
typedef enum Shape : uint8_t {
    SHAPE_PLAIN,
    SHAPE_PRIMITIVE_ARRAY,
    SHAPE_REFERENCE_ARRAY,
    SHAPE_MIRROR, // A java.lang.Class, which keeps the class that it stands for alive.
    SHAPE_LOADER, // A java.lang.ClassLoader, which keeps its classes alive.
    // The subclasses of java.lang.ref.Reference, in falling order of strength.
    SHAPE_SOFT,
    SHAPE_WEAK,
    SHAPE_FINAL,
    SHAPE_PHANTOM,
} Shape;

typedef enum ClassState : uint32_t {
    CLASS_LOADED,
    CLASS_LINKED,
    CLASS_INITIALIZING,
    CLASS_ERRONEOUS,
    CLASS_INITIALIZED,
} ClassState;

// A class at depth d < DISPLAY_SIZE is a supertype of just those classes that hold it at display[d].
// Interfaces, deeper classes and arrays other than Object[] have the depth DISPLAY_SIZE, where every
// display holds 0.
enum { DISPLAY_SIZE = 8 };

enum { MAPPED_BYTES = 64 * sizeof(Ref) };

struct Class {
    uint32_t instance_bytes; // For an array, the offset of its first element.
    Shape shape;
    uint8_t element_shift; // The log2 of an array's element size.
    bool unloadable;
    uint8_t depth;
    uint32_t reference_count; // The reference fields of an instance, apart from a Reference's referent.
    ClassId id;
    uint64_t
        reference_map; // A bit for each of an instance's first MAPPED_BYTES / 4 places that is such a field.
    uint32_t length_mask; // All ones for an array, and otherwise 0.
    bool is_mapped;       // The map is all that the collector needs to scan an instance.
    const uint32_t *reference_offsets;
    InterfaceTable *_Atomic interface_table;
    Class *component; // Of an array.
    ClassId display[DISPLAY_SIZE + 1];

    uint32_t secondary_count; // Every supertype that is in no display, and the class itself if it is not.
    ClassId *secondaries;     // Depth first, with each type before its own supertypes.
    ClassId *secondary_set;   // The same, open-addressed by `class_id_hash`, and mostly empty.
    uint32_t secondary_mask;

    const Symbol *name; // "java/lang/String", "[I", or "int".
    Class *super;
    Class **interfaces;
    Field *fields;
    Method *methods;
    // If there are many methods: their numbers from 1, open-addressed by `method_mask` and the name's hash.
    uint16_t *method_index;
    uint32_t method_mask;
    uint32_t interface_count;
    uint32_t field_count;
    uint32_t method_count;
    uint32_t vtable_length;
    uint32_t fields_end; // Where a subclass's fields may start.
    uint32_t region_bytes;

    Loader *loader; // The defining loader.
    Loader *owner;  // Whose memory it lives in: the loader, or a record of its own if it is weakly hidden.
    Class *next;    // In the owner's list.
    Package *package;
    const ClassFile *file; // NULL for arrays and primitive types.
    ClassFacts facts;
    Ref *mirror;
    Class *_Atomic array_class;
    Class *_Atomic nest_host;
    Table linkage;   // What the runtime remembers of this class, by keys that are the runtime's own.
    Ref *init_error; // Why its initialisation failed.
    Thread *_Atomic initializer; // The thread that is initialising it.
    _Atomic uint32_t state;

    uint16_t access;
    BasicType primitive; // TYPE_REFERENCE unless it is a primitive type or void.
    bool hidden;
    bool has_finalizer;
    bool has_default_methods;
    bool trusted_accessor; // A reflection accessor that the JDK generated, exempt from access checks.

    Method *vtable[];
};

// Where the fields that the lower layers touch are, in the class library's objects. Set during boot.
typedef struct LibraryLayout {
    uint32_t mirror_class;  // Injected in Class: its Class.
    uint32_t loader_record; // Injected in ClassLoader: its Loader.
    uint32_t reference_referent;
    uint32_t reference_next;
    uint32_t reference_discovered;
    uint32_t handle_form;
    uint32_t form_entry;
    uint32_t member_method;
    uint32_t resolved_target; // Injected in ResolvedMethodName: its Method.
    ClassId boolean_array;
} LibraryLayout;

extern LibraryLayout layout INTERNAL;

ALWAYS_INLINE Class *class_in(char *heap, ClassId id) {
    return (Class *)(heap - CLASSES_BELOW_HEAP + id);
}

ALWAYS_INLINE Class *class_of(Ref ref) {
    return class_in(heap_base, object_at(ref)->class_id);
}

ALWAYS_INLINE Class *class_of_mirror(Ref mirror) {
    return *(Class **)object_field(mirror, layout.mirror_class);
}

ALWAYS_INLINE bool class_is_array(const Class *class) {
    return class->component != NULL;
}

// The innermost component of an array class; any other class itself.
ALWAYS_INLINE const Class *class_element(const Class *class) {
    while (class_is_array(class)) class = class->component;
    return class;
}

ALWAYS_INLINE bool class_is_interface(const Class *class) {
    return (class->access & ACC_INTERFACE) != 0;
}

ALWAYS_INLINE bool class_is_primitive(const Class *class) {
    return class->primitive != TYPE_REFERENCE;
}

ALWAYS_INLINE bool class_is_initialized(const Class *class) {
    return load_acquire(&class->state) == CLASS_INITIALIZED;
}

ALWAYS_INLINE size_t array_bytes(const Class *class, int32_t length) {
    return align_up(class->instance_bytes + ((size_t)length << class->element_shift), WORD_BYTES);
}

ALWAYS_INLINE size_t object_bytes(const Class *class, Ref ref) {
    bool is_array = class->shape == SHAPE_PRIMITIVE_ARRAY || class->shape == SHAPE_REFERENCE_ARRAY;
    return is_array ? array_bytes(class, array_length(ref)) : class->instance_bytes;
}

ALWAYS_INLINE uint16_t class_id_hash(ClassId id) {
    return (uint16_t)(id * 0x9E3779B1U >> 16);
}

// Whether a class has a supertype that is in no display, and that is not an array.
ALWAYS_INLINE bool class_has_secondary(const Class *class, ClassId id, uint32_t hash) {
    for (;; hash++) {
        ClassId found = class->secondary_set[hash & class->secondary_mask];
        if (likely(found == id)) return true;
        if (likely(found == 0)) return false;
    }
}

// Whether a value of `class` may be assigned to `target` (JVMS 6.5, checkcast).
ALWAYS_INLINE bool class_is_subtype(const Class *class, const Class *target) {
    // One array is a subtype of another if its elements are.
    for (;; class = class->component, target = target->component) {
        if (likely(class->display[target->depth] == target->id || class == target)) return true;
        if (target->depth != DISPLAY_SIZE) return false;
        if (!class_is_array(target)) return class_has_secondary(class, target->id, class_id_hash(target->id));
        if (!class_is_array(class)) return false;
    }
}

// Fills in what the collector reads, from the shape, the size and the reference offsets.
void class_map_instances(Class *class);
// Fills in what subtype tests need, from `super`, `interfaces` and `component`.
void class_set_supertypes(Class *class);

// NULL if the class has not yet been called with this key.
ALWAYS_INLINE Method *class_interface_target(const Class *class, uint32_t key) {
    const InterfaceTable *table = load_acquire(&class->interface_table);
    for (uint32_t index = key;; index++) {
        const InterfaceEntry *entry = &table->entries[index & table->mask];
        uint32_t found = load_acquire(&entry->key);
        if (likely(found == key)) return entry->target;
        if (found == 0) return NULL;
    }
}

// What a virtual or interface call of `method` runs on this class. NULL if `method` is an interface's and
// has not been selected for the class yet.
ALWAYS_INLINE Method *class_dispatch(const Class *class, Method *method) {
    if (method->vtable_index != NOT_IN_VTABLE) return class->vtable[method->vtable_index];
    if (!class_is_interface(method->holder) || (method->access & ACC_PRIVATE) != 0) return method;
    uint32_t key = load_relaxed(&method->interface_key);
    return key == 0 ? NULL : class_interface_target(class, key);
}

void class_add_interface_target(Class *class, uint32_t key, Method *target);
// The key for calls of `method` through `interface`, which declares or inherits it.
uint32_t class_interface_key(Class *interface, Method *method);

// Allocates a zeroed class with room for its vtable, and enters it in the owner's list. Returns NULL if
// the class region is full.
Class *class_allocate(Loader *owner, uint32_t vtable_length);
void class_free(Class *class);
// Whether an id is that of a live class. For the heap verifier.
bool class_id_is_valid(ClassId id);
// The same while other threads run. NULL if the id is not valid.
Class *class_with_id(ClassId id);

// Speeds up `class_declared_method`, once the methods are made.
void class_index_methods(Class *class);
// These search only the class itself. A NULL descriptor matches any.
Method *class_declared_method(const Class *class, const Symbol *name, const Symbol *descriptor);
Field *class_declared_field(const Class *class, const Symbol *name, const Symbol *descriptor);

// Appends the name that Class.getName() gives.
void class_print_name(Text *text, const Class *class);
// Appends its field descriptor, such as "Ljava/lang/String;".
void class_print_descriptor(Text *text, const Class *class);
// Appends a name such as "java.lang.String.length".
void method_print_name(Text *text, const Method *method);
