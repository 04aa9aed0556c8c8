#include "core/model/thread.h"

uint32_t type_bytes(BasicType type) {
    switch (type) {
    case TYPE_BOOLEAN:
    case TYPE_BYTE: return 1;
    case TYPE_CHAR:
    case TYPE_SHORT: return 2;
    case TYPE_LONG:
    case TYPE_DOUBLE: return 8;
    default: return 4;
    }
}

Slot slot_load(BasicType type, const void *place) {
    switch (type) {
    case TYPE_VOID: return NO_RESULT;
    case TYPE_BOOLEAN: return slot_of_int(*(const uint8_t *)place != 0);
    case TYPE_BYTE: return slot_of_int(*(const int8_t *)place);
    case TYPE_CHAR: return slot_of_int(*(const uint16_t *)place);
    case TYPE_SHORT: return slot_of_int(*(const int16_t *)place);
    case TYPE_LONG:
    case TYPE_DOUBLE: return slot_of_long(*(const int64_t *)place);
    default: return slot_of_int(*(const int32_t *)place);
    }
}

void slot_store(BasicType type, void *place, Slot value) {
    switch (type_bytes(type)) {
    case 1: *(uint8_t *)place = (uint8_t)(type == TYPE_BOOLEAN ? value.bits & 1 : value.bits); break;
    case 2: *(uint16_t *)place = (uint16_t)value.bits; break;
    case 4: *(uint32_t *)place = (uint32_t)value.bits; break;
    default: *(uint64_t *)place = value.bits; break;
    }
}
