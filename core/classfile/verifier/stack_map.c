// Expands a StackMapTable attribute (JVMS 4.7.4), in which each frame is a change to the one before.
#include "core/classfile/attribute.h"
#include "core/classfile/reader.h"
#include "core/classfile/verifier/frame.h"

// The first frame type of each form.
enum {
    SAME = 0,
    SAME_WITH_ONE_ITEM = 64,
    RESERVED = 128,
    SAME_WITH_ONE_ITEM_EXTENDED = 247,
    CHOP = 248,
    SAME_EXTENDED = 251,
    APPEND = 252,
    FULL = 255,
};

static void malformed(Verifier *verifier, const char *problem) {
    verifier_fail_format(verifier, "StackMapTable format error: %s", problem);
}

static void unreadable(Verifier *verifier, const char *problem) {
    if (!verifier->failed) verifier->unreadable_map = true;
    malformed(verifier, problem);
}

static VType read_type(Verifier *verifier, Reader *reader) {
    static const VKind ITEMS[] = {
        V_TOP, V_INT, V_FLOAT, V_DOUBLE, V_LONG, V_NULL, V_UNINITIALIZED_THIS, V_OBJECT, V_UNINITIALIZED};
    uint8_t item = reader_u8(reader);
    if (item >= COUNT_OF(ITEMS)) {
        unreadable(verifier, "bad verification type");
    } else if (ITEMS[item] == V_OBJECT) {
        uint16_t index = reader_u16(reader);
        if (pool_tag(verifier->pool, index) == CONSTANT_CLASS)
            return vtype_object(pool_name(verifier->pool, index));
        unreadable(verifier, "bad class index");
    } else if (ITEMS[item] == V_UNINITIALIZED) {
        uint16_t bci = reader_u16(reader);
        const VInstruction *creation = verifier_instruction(verifier, bci);
        if (creation != NULL && creation->decoded.code == BC_new) return vtype_detailed(V_UNINITIALIZED, bci);
        malformed(verifier, "bad offset for Uninitialized");
    } else {
        return vtype(ITEMS[item]);
    }
    return vtype(V_TOP);
}

// Appends `count` values to the `used` words of an array that has room for `limit`. Returns the new length.
static uint32_t read_types(Verifier *verifier, Reader *reader, uint32_t count, VType *words, uint32_t used,
                           uint32_t limit) {
    for (; count > 0 && !reader->overrun; count--) {
        VType type = read_type(verifier, reader);
        if (used + vtype_is_wide(type) >= limit) {
            malformed(verifier, "bad type array size");
            break;
        }
        words[used++] = type;
        if (vtype_is_wide(type)) words[used++] = vtype(V_SECOND_HALF);
    }
    return used;
}

static void read_locals(Verifier *verifier, Reader *reader, uint32_t count) {
    VFrame *frame = &verifier->frame;
    frame->local_count =
        read_types(verifier, reader, count, frame->locals, frame->local_count, verifier->code.max_locals);
}

static void read_stack(Verifier *verifier, Reader *reader, uint32_t count) {
    verifier->frame.depth =
        read_types(verifier, reader, count, verifier->frame.stack, 0, verifier->code.max_stack);
}

static void chop_locals(Verifier *verifier, uint32_t count) {
    VFrame *frame = &verifier->frame;
    for (; count > 0 && frame->local_count > 0; count--) {
        frame->local_count -= vtype_kind(frame->locals[frame->local_count - 1]) == V_SECOND_HALF ? 2 : 1;
    }
    if (count > 0) malformed(verifier, "bad chop");
}

static bool holds_uninitialized_this(const VType *words, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (vtype_kind(words[i]) == V_UNINITIALIZED_THIS) return true;
    }
    return false;
}

// Changes the working frame into the next of the table, and returns that frame's offset_delta.
static uint32_t read_frame(Verifier *verifier, Reader *reader) {
    VFrame *frame = &verifier->frame;
    uint32_t form = reader_u8(reader);
    uint32_t delta = form < RESERVED ? form % SAME_WITH_ONE_ITEM : reader_u16(reader);
    frame->depth = 0;
    switch (form) {
    case SAME ... SAME_WITH_ONE_ITEM - 1:
    case SAME_EXTENDED: break;
    case SAME_WITH_ONE_ITEM ... RESERVED - 1:
    case SAME_WITH_ONE_ITEM_EXTENDED: read_stack(verifier, reader, 1); break;
    case CHOP ... SAME_EXTENDED - 1: chop_locals(verifier, SAME_EXTENDED - form); break;
    case APPEND ... FULL - 1: read_locals(verifier, reader, form - SAME_EXTENDED); break;
    case FULL:
        frame->local_count = 0;
        read_locals(verifier, reader, reader_u16(reader));
        read_stack(verifier, reader, reader_u16(reader));
        break;
    default: unreadable(verifier, "reserved frame type"); break;
    }
    frame->this_uninitialized = holds_uninitialized_this(frame->locals, frame->local_count) ||
                                holds_uninitialized_this(frame->stack, frame->depth);
    return delta;
}

void verifier_read_stack_map(Verifier *verifier) {
    Bytes table = attribute_find(verifier->file, verifier->code.attributes, ATTRIBUTE_StackMapTable);
    if (table.length == 0) return;
    const VFrame *entry = vframe_save(verifier, &verifier->frame);
    Reader reader = reader_of(table);
    uint32_t earliest = verifier->bci = 0;
    for (uint32_t count = reader_u16(&reader); count > 0 && !verifier->failed; count--) {
        uint32_t bci = earliest + read_frame(verifier, &reader);
        if (reader.overrun) break;
        VInstruction *instruction = verifier_instruction(verifier, bci);
        if (instruction == NULL) {
            verifier_fail(verifier, "StackMapTable error: bad offset %u", bci);
            return;
        }
        instruction->frame = vframe_save(verifier, &verifier->frame);
        verifier->bci = bci;
        earliest = bci + 1;
    }
    if (reader.overrun) unreadable(verifier, "access beyond the end of attribute");
    if (reader.at != reader.end) malformed(verifier, "wrong attribute size");
    vframe_load(verifier, entry);
}
