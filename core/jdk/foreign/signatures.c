// Describing the signatures of foreign functions to libffi. The class library owns all the memory.

#include <ffi.h>
#include <wchar.h>

#include "core/jdk/foreign/fallback.h"
#include "core/jdk/natives.h"

// Each row is a native that returns a constant, and the constant.
#define EACH_CONSTANT(X)                      \
    X(tryLoadLibrary, true)                   \
    X(sizeofCif, sizeof(ffi_cif))             \
    X(ffi_default_abi, FFI_DEFAULT_ABI)       \
    X(ffi_type_struct, FFI_TYPE_STRUCT)       \
    X(ffi_type_void, &ffi_type_void)          \
    X(ffi_type_uint8, &ffi_type_uint8)        \
    X(ffi_type_sint8, &ffi_type_sint8)        \
    X(ffi_type_uint16, &ffi_type_uint16)      \
    X(ffi_type_sint16, &ffi_type_sint16)      \
    X(ffi_type_uint32, &ffi_type_uint32)      \
    X(ffi_type_sint32, &ffi_type_sint32)      \
    X(ffi_type_uint64, &ffi_type_uint64)      \
    X(ffi_type_sint64, &ffi_type_sint64)      \
    X(ffi_type_float, &ffi_type_float)        \
    X(ffi_type_double, &ffi_type_double)      \
    X(ffi_type_pointer, &ffi_type_pointer)    \
    X(ffi_sizeof_short, sizeof(short))        \
    X(ffi_sizeof_int, sizeof(int))            \
    X(ffi_sizeof_long, sizeof(long))          \
    X(ffi_sizeof_wchar, sizeof(wchar_t))      \
    X(alignof_long_long, _Alignof(long long)) \
    X(alignof_double, _Alignof(double))

#define DEFINE_CONSTANT(name, value)            \
    BUILTIN(get_##name) {                       \
        return slot_of_long((intptr_t)(value)); \
    }
#define LIST_CONSTANT(name, value) NATIVES_OF(FALLBACK_CLASS, {#name, .builtin = get_##name}),

EACH_CONSTANT(DEFINE_CONSTANT)

// ffi_prep_cif(long cif, int abi, int count, long resultType, long argumentTypes)
BUILTIN(prepare) {
    return slot_of_int(ffi_prep_cif(args[0].as_pointer, args[1].as_int, (unsigned)args[2].as_int,
                                    args[3].as_pointer, args[4].as_pointer));
}

// ffi_prep_cif_var(long cif, int abi, int fixedCount, int count, long resultType, long argumentTypes)
BUILTIN(prepare_variadic) {
    return slot_of_int(ffi_prep_cif_var(args[0].as_pointer, args[1].as_int, (unsigned)args[2].as_int,
                                        (unsigned)args[3].as_int, args[4].as_pointer, args[5].as_pointer));
}

// ffi_get_struct_offsets(int abi, long type, long offsets)
BUILTIN(get_struct_offsets) {
    return slot_of_int(ffi_get_struct_offsets(args[0].as_int, args[1].as_pointer, args[2].as_pointer));
}

const NativeClass signature_natives[] = {
    EACH_CONSTANT(LIST_CONSTANT) // Each is an entry of its own.
    NATIVES_OF(FALLBACK_CLASS, {"ffi_prep_cif", .builtin = prepare},
               {"ffi_prep_cif_var", .builtin = prepare_variadic},
               {"ffi_get_struct_offsets", .builtin = get_struct_offsets}),
    {0},
};
