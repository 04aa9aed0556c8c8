// The fuzzer's way into the translator, without a class library.
#pragma once

#include "core/classfile/classfile.h"

// Translates a verified method at every level, and aborts unless the result is consistent.
void translate_and_check(const ClassFile *file, const MemberInfo *info);
