// java.lang.invoke.MemberName: the class library's name for a method or field, which the VM resolves.
#pragma once

#include "core/runtime/library.h"

// A MemberName's flags, beside the member's modifiers.
enum {
    MEMBER_METHOD = 0x10000,
    MEMBER_CONSTRUCTOR = 0x20000,
    MEMBER_FIELD = 0x40000,
    MEMBER_CALLER_SENSITIVE = 0x100000,
    MEMBER_TRUSTED_FINAL = 0x200000,
    MEMBER_HIDDEN = 0x400000,
    MEMBER_KIND_SHIFT = 24,
};

// The flags that say what a method is, apart from the kind of call.
int32_t member_flags(const Method *method);
// These may collect and throw.
Ref resolved_method_name(Thread *thread, Method *method);
void member_name_set_method(Thread *thread, Handle member, Method *method);
