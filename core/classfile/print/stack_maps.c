// The StackMapTable attribute (JVMS 4.7.4), frame by frame as it is encoded.

#include "core/classfile/print/printer.h"

enum {
    SAME_WITH_STACK = 64,
    RESERVED = 128,
    SAME_WITH_STACK_EXTENDED = 247,
    SAME_EXTENDED = 251,
    FULL = 255,
};

static void print_types(const Printer *p, const char *title, Reader *body, uint32_t count) {
    static const char *const names[] = {"top", "int", "float", "double", "long", "null", "this"};
    enum { OBJECT = COUNT_OF(names), UNINITIALIZED };
    print_line(p, "%s = [", title);
    for (uint32_t i = 0; i < count && !body->overrun; i++) {
        uint8_t tag = reader_u8(body);
        text_add(p->out, " ");
        if (tag == OBJECT) {
            print_tagged_constant(p, reader_u16(body));
        } else if (tag == UNINITIALIZED) {
            text_add(p->out, "uninitialized %u", reader_u16(body));
        } else {
            text_add(p->out, "%s", tag < OBJECT ? names[tag] : "illegal");
        }
        text_add(p->out, i + 1 < count ? "," : " ");
    }
    text_add(p->out, "]");
}

static const char *frame_name(uint8_t type) {
    switch (type) {
    case 0 ... SAME_WITH_STACK - 1: return "same";
    case SAME_WITH_STACK ... RESERVED - 1: return "same_locals_1_stack_item";
    case SAME_WITH_STACK_EXTENDED: return "same_locals_1_stack_item_frame_extended";
    case SAME_WITH_STACK_EXTENDED + 1 ... SAME_EXTENDED - 1: return "chop";
    case SAME_EXTENDED: return "same_frame_extended";
    case SAME_EXTENDED + 1 ... FULL - 1: return "append";
    case FULL: return "full_frame";
    default: return "reserved";
    }
}

void print_stack_maps(const Printer *p, Reader *body) {
    uint32_t count = reader_u16(body);
    text_add(p->out, " number_of_entries = %u", count);
    Printer frame = indented(p);
    Printer part = indented(&frame);
    for (; count > 0 && !body->overrun; count--) {
        uint8_t type = reader_u8(body);
        print_line(&frame, "frame_type = %u /* %s */", type, frame_name(type));
        if (type >= SAME_WITH_STACK_EXTENDED) print_line(&part, "offset_delta = %u", reader_u16(body));
        if (type == FULL) {
            print_types(&part, "locals", body, reader_u16(body));
            print_types(&part, "stack", body, reader_u16(body));
        } else if (type > SAME_EXTENDED) {
            print_types(&part, "locals", body, type - SAME_EXTENDED);
        } else if (type == SAME_WITH_STACK_EXTENDED || (type >= SAME_WITH_STACK && type < RESERVED)) {
            print_types(&part, "stack", body, 1);
        }
    }
}
