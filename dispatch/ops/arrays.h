// The elements and the length of arrays.
#pragma once

#include "dispatch/ops/fields.h"

ALWAYS_INLINE void *element_place(Array *array, uint32_t index, Storage storage) {
    size_t bytes = storage <= STORAGE_BYTE ? 1 : storage <= STORAGE_SHORT ? 2 : storage == STORAGE_64 ? 8 : 4;
    return (char *)array + array_data_offset(bytes) + index * bytes;
}

HANDLER length(Machine *m, const Unary *op) {
    Ref array = m->fp[op->src].as_ref;
    if (unlikely(array == 0)) return slowly(m, slow_null_pointer);
    m->fp[op->dst] = slot_of_int(((Array *)object_of(m, array))->length);
    go_to(m, op + 1);
}

// Taken as unsigned, a negative index is too large, so one comparison checks both ends.
HANDLER get_element(Machine *m, const ElementAccess *op, BarrierKind barrier, Storage storage) {
    Ref ref = m->fp[op->array].as_ref;
    uint32_t index = (uint32_t)m->fp[op->index].as_int;
    Array *array = (Array *)object_of(m, ref);
    if (unlikely(ref == 0 || index >= (uint32_t)array->length)) return slowly(m, slow_bad_element);
    m->fp[op->value] = load_from_heap(element_place(array, index, storage), PLAIN, barrier, storage);
    go_to(m, op + 1);
}

HANDLER put_element(Machine *m, const ElementAccess *op, BarrierKind barrier, Storage storage) {
    Ref ref = m->fp[op->array].as_ref;
    uint32_t index = (uint32_t)m->fp[op->index].as_int;
    Slot value = m->fp[op->value];
    Array *array = (Array *)object_of(m, ref);
    if (unlikely(ref == 0 || index >= (uint32_t)array->length)) return slowly(m, slow_bad_element);
    if (storage == STORAGE_REF && value.as_ref != 0) {
        const Class *component = class_of_object(m, ref)->component;
        if (unlikely(!class_is_subtype(class_of_object(m, value.as_ref), component))) {
            return slowly(m, slow_bad_element);
        }
    }
    // bastore serves arrays of booleans too, and keeps only the lowest bit for them.
    if (storage == STORAGE_BYTE && array->header.class_id == layout.boolean_array) value.bits &= 1;
    store_to_heap(m, ref, element_place(array, index, storage), value, PLAIN, barrier, storage);
    go_to(m, op + 1);
}
