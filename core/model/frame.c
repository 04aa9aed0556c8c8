#include "core/model/frame.h"

#include "core/base/log.h"
#include "core/model/thread.h"

const Code *code_containing(const Method *method, const Instruction *pc) {
    const Code *code = load_acquire(&method->code);
    while (code != NULL && (pc < code->instructions || pc >= code->instructions + code->length))
        code = code->older;
    if (code == NULL)
        fatal("a frame of %s.%s is outside its code", method->holder->name->text, method->name->text);
    return code;
}

const Site *code_site(const Code *code, const Instruction *pc) {
    uint32_t word = (uint32_t)(pc - code->instructions);
    const Site *site = code->sites;
    for (uint32_t count = code->site_count; count > 1;) {
        uint32_t half = count / 2;
        site += site[half - 1].end <= word ? half : 0;
        count -= half;
    }
    CHECK(code->site_count > 0 && site->end > word);
    return site;
}

Code *code_baseline(const Method *method) {
    Code *code = load_acquire(&method->code);
    while (code != NULL && code->older != NULL) code = code->older;
    return code;
}

FrameCursor frames_of(const Thread *thread) {
    return (FrameCursor){.next_fp = thread->fp, .next_pc = thread->pc};
}

static void enter_state(FrameCursor *frame, uint32_t index) {
    frame->state = &frame->code->states[index];
    frame->method = frame->state->baseline->method;
    frame->fp = frame->real_fp + frame->state->offset;
    frame->is_inlined = frame->state->caller != NO_CALLER;
}

bool frames_next(FrameCursor *frame) {
    if (frame->is_inlined) {
        enter_state(frame, frame->state->caller);
        return true;
    }
    while (frame->next_fp != NULL) {
        const FrameHeader *header = frame_header(frame->next_fp);
        frame->fp = frame->real_fp = frame->next_fp;
        frame->pc = frame->next_pc;
        frame->method = header->method;
        frame->next_fp = header->caller;
        frame->next_pc = header->return_pc - 1;
        if (frame->method == NULL) continue;
        frame->code = code_containing(frame->method, frame->pc);
        frame->state = NULL;
        if (frame->code->states != NULL) enter_state(frame, code_site(frame->code, frame->pc)->state);
        return true;
    }
    return false;
}

uint32_t frame_bci(const FrameCursor *frame) {
    return frame->state != NULL ? frame->state->bci : code_site(frame->code, frame->pc)->bci;
}

void frame_visit_references(const FrameCursor *frame, RootVisitor *visit, void *context) {
    if (frame->is_inlined) return;
    const Code *code = frame->code;
    const uint32_t *map = &code->maps[code_site(code, frame->pc)->map];
    for (uint32_t first = 0; first < code->slot_count; first += 32) {
        for (uint32_t bits = *map++; bits != 0; bits &= bits - 1) {
            visit(context, &frame->fp[first + (uint32_t)__builtin_ctz(bits)].as_ref);
        }
    }
}

Slot *frames_top(const Thread *thread) {
    if (thread->fp == NULL) return thread->stack;
    const Method *method = frame_header(thread->fp)->method;
    return thread->fp + (method == NULL ? 1 : code_containing(method, thread->pc)->slot_count);
}
