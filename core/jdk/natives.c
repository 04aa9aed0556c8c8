#include "core/jdk/natives.h"
#include "core/model/observer.h"

#include <string.h>

extern const NativeClass object_natives[], class_natives[], array_natives[], array_copy_natives[],
    invocation_natives[], thread_natives[], caller_natives[], access_control_natives[],
    stack_walker_natives[], unsafe_natives[], unsafe_access_natives[], member_name_natives[],
    reference_natives[], system_natives[], number_natives[], absent_natives[], signature_natives[],
    downcall_natives[], upcall_natives[], searching_natives[], coding_natives[], big_integer_natives[],
    digest_natives[];

// Each of these ends in an entry without a name.
static const NativeClass *const tables[] = {
    object_natives,       class_natives,       array_natives,         array_copy_natives,
    invocation_natives,   thread_natives,      caller_natives,        access_control_natives,
    stack_walker_natives, unsafe_natives,      unsafe_access_natives, member_name_natives,
    reference_natives,    system_natives,      number_natives,        absent_natives,
    signature_natives,    downcall_natives,    upcall_natives,        searching_natives,
    coding_natives,       big_integer_natives, digest_natives,
};

// Several files may have natives for one class.
typedef struct Listing {
    const Native *natives;
    const struct Listing *next;
} Listing;

// By the name of the class. It does not change after start-up.
static Table listings;

void natives_start(void) {
    static Arena arena;
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const NativeClass *class = tables[i]; class->name != NULL; class ++) {
            const Symbol *name = symbol_of(class->name);
            Listing *listing = ARENA_NEW(&arena, Listing, 1);
            *listing = (Listing){class->natives, table_get(&listings, name)};
            table_put(&listings, name, listing);
        }
    }
}

// A traced method runs its bytecode, and takes no short cut.
static bool is_traced_instead(const Method *method, const Native *native) {
    return unlikely(observer.traces != NULL) && native->builtin == NULL && method->info != NULL &&
           method->info->code != NULL && observer.traces(method);
}

const Native *native_find(const Method *method) {
    static const Native none;
    const Class *class = method->holder;
    if (class->loader != boot_loader && class->name != SYMBOL(PROBE_CLASS)) return &none;
    for (const Listing *listing = table_get(&listings, class->name); listing != NULL;
         listing = listing->next) {
        for (const Native *native = listing->natives; native->name != NULL; native++) {
            if (strcmp(native->name, method->name->text) != 0) continue;
            if (native->is_needed != NULL && !native->is_needed()) continue;
            if (native->until != 0 && jdk_release > native->until) continue;
            if (native->descriptor == NULL || strcmp(native->descriptor, method->descriptor->text) == 0)
                return is_traced_instead(method, native) ? &none : native;
        }
    }
    return &none;
}

Slot native_nothing(Thread *thread, Slot *args) {
    (void)thread;
    (void)args;
    return NO_RESULT;
}
