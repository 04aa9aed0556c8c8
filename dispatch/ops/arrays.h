// The elements and the length of arrays.
#pragma once

#include "dispatch/ops/fields.h"

ALWAYS_INLINE void *element_place(Array *array, uint32_t index, Storage storage) {
    size_t bytes = storage_bytes(storage);
    return (char *)array + array_data_offset(bytes) + index * bytes;
}

HANDLER length(Machine *m, const Unary *op) {
    Ref array = m->slots[op->src].as_ref;
    if (unlikely(array == 0)) return slowly(m, slow_null_pointer);
    m->slots[op->dst] = slot_of_int(((Array *)object_of(m, array))->length);
    go_on(m, op + 1);
}

// Taken as unsigned, a negative index is too large, so one comparison checks both ends.
HANDLER get_element(Machine *m, const ElementAccess *op, BarrierKind barrier, Storage storage) {
    Ref ref = m->slots[op->array].as_ref;
    uint32_t index = (uint32_t)m->slots[op->index].as_int;
    Array *array = (Array *)object_of(m, ref);
    if (unlikely(ref == 0 || index >= (uint32_t)array->length)) return slowly(m, slow_bad_element);
    m->slots[op->value] = load_from_heap(element_place(array, index, storage), PLAIN, barrier, storage);
    go_on(m, op + 1);
}

HANDLER put_element(Machine *m, const ElementAccess *op, BarrierKind barrier, Storage storage) {
    Ref ref = m->slots[op->array].as_ref;
    uint32_t index = (uint32_t)m->slots[op->index].as_int;
    Slot value = m->slots[op->value];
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
    go_on(m, op + 1);
}

// A string's characters are in a byte[], one or two bytes each. Only optimised code has these instructions.
// NULL if there is no such character.
ALWAYS_INLINE void *character_place(const Machine *m, Ref ref, Slot index, Storage storage) {
    Array *array = (Array *)object_of(m, ref);
    uint32_t shift = storage == STORAGE_CHAR;
    if (unlikely(ref == 0 || (uint32_t)index.as_int >= (uint32_t)array->length >> shift)) return NULL;
    void *place = element_place(array, (uint32_t)index.as_int << shift, STORAGE_BYTE);
    __builtin_assume(place != NULL);
    return place;
}

HANDLER get_character(Machine *m, const ElementAccess *op, Storage storage) {
    const void *place = character_place(m, m->slots[op->array].as_ref, m->slots[op->index], storage);
    if (unlikely(place == NULL)) return slowly(m, slow_trap);
    m->slots[op->value] =
        slot_of_int(storage == STORAGE_CHAR ? *(const uint16_t *)place : *(const uint8_t *)place);
    go_on(m, op + 1);
}

HANDLER put_character(Machine *m, const CharacterStore *op) {
    uint16_t *place = character_place(m, m->slots[op->array].as_ref, m->slots[op->index], STORAGE_CHAR);
    if (unlikely(place == NULL)) return slowly(m, slow_trap);
    *place = (uint16_t)m->slots[op->value].bits;
    go_on(m, op + 1);
}

// Whether two strings have equal byte[]s. Objects are padded to whole words, so the last can be read whole.
HANDLER equal_text(Machine *m, const Binary *op) {
    enum { LONGEST = 1 << 20 }; // It does not poll.
    const Array *a = (const Array *)object_of(m, m->slots[op->lhs].as_ref);
    const Array *b = (const Array *)object_of(m, m->slots[op->rhs].as_ref);
    if (unlikely(m->slots[op->lhs].as_ref == 0 || m->slots[op->rhs].as_ref == 0)) return slowly(m, slow_trap);
    int32_t left = a->length;
    uint64_t difference = (uint32_t)(left ^ b->length);
    if (difference == 0 && left != 0) {
        if (unlikely(left > LONGEST)) return slowly(m, slow_trap);
        size_t at = array_data_offset(1) / WORD_BYTES;
#pragma clang loop unroll(disable)
        for (; left > 8 && ((const uint64_t *)a)[at] == ((const uint64_t *)b)[at]; left -= 8) at++;
        difference =
            left > 8 ? 1 : (((const uint64_t *)a)[at] ^ ((const uint64_t *)b)[at]) << (64 - 8 * left);
    }
    m->slots[op->dst] = slot_of_int(difference == 0);
    go_on(m, op + 1);
}
