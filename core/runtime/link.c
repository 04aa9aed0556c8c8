// Linking a class: verifying it, and imposing the loader constraints of what it overrides (JVMS 5.4).

#include "core/base/options.h"
#include "core/model/observer.h"
#include "core/runtime/constraints.h"
#include "core/runtime/exceptions.h"
#include "core/runtime/load.h"
#include "core/runtime/lookup.h"
#include "dispatch/dispatch.h"

typedef struct Verifying {
    Thread *thread;
    const Class *class;
} Verifying;

static const ClassFacts *load_for_verifier(void *context, const Symbol *name) {
    const Verifying *verifying = context;
    const Class *class = class_load(verifying->thread, verifying->class->loader, name);
    return class == NULL ? NULL : &class->facts;
}

static bool is_in_same_package(void *context, const ClassFacts *other) {
    const Verifying *verifying = context;
    const Class *class = (const Class *)((const char *)other - offsetof(Class, facts));
    return class->package == verifying->class->package;
}

static bool verify(Thread *thread, const Class *class) {
    bool wanted = class->loader == boot_loader ? options.verify_boot_classes : !options.skip_verifier;
    if (!wanted || class->trusted_accessor) {
        OBSERVE(class_event, class, CLASS_WAS_TRUSTED);
        return true;
    }
    Verifying verifying = {thread, class};
    Rejection rejection = {0};
    if (verify_class(&(Hierarchy){&verifying, &class->facts, load_for_verifier, is_in_same_package},
                     &rejection)) {
        OBSERVE(class_event, class, CLASS_WAS_VERIFIED);
        return true;
    }
    OBSERVE(class_event, class, CLASS_WAS_REJECTED);
    if (rejection.error_class != NULL) throw_rejection(thread, &rejection);
    return false;
}

static bool constrain_pair(Thread *thread, const Method *own, const Method *inherited) {
    return constraints_impose(thread, own->holder, inherited->holder, own->name, own->descriptor);
}

// JVMS 5.4.2.
static bool constrain_overrides(Thread *thread, const Class *class) {
    if (class->loader == boot_loader || class->super == NULL || class_is_interface(class)) return true;
    for (uint32_t i = 0; i < class->super->vtable_length; i++) {
        if (!constrain_pair(thread, class->vtable[i], class->super->vtable[i])) return false;
    }
    for (uint32_t i = 0; i < class->secondary_count; i++) {
        const Class *interface = class_in(heap_base, class->secondaries[i]);
        if (!class_is_interface(interface)) continue;
        if (interface->loader == class->loader && class->super->loader == class->loader) continue;
        for (const Method *method = interface->methods; method < interface->methods + interface->method_count;
             method++) {
            if ((method->access & (ACC_STATIC | ACC_PRIVATE)) != 0) continue;
            const Method *own = lookup_in_classes(class, method->name, method->descriptor);
            if (own != NULL && !constrain_pair(thread, own, method)) return false;
        }
    }
    return true;
}

// Two threads may both do the work, which is harmless.
bool class_link(Thread *thread, Class *class) {
    if (class->state != CLASS_LOADED) return true;
    if (!dispatch_check_c_stack(thread)) return false;
    if (class->super != NULL && !class_link(thread, class->super)) return false;
    for (uint32_t i = 0; i < class->interface_count; i++) {
        if (!class_link(thread, class->interfaces[i])) return false;
    }
    if (!verify(thread, class) || !constrain_overrides(thread, class)) return false;
    atomic_compare_exchange_strong(&class->state, &(uint32_t){CLASS_LOADED}, CLASS_LINKED);
    return true;
}
