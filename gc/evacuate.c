#include "gc/evacuate.h"

#include "threads/thread_list.h"

Found evacuate_stay(Tracer *tracer, Ref *slot) {
    Ref ref = __atomic_load_n(slot, __ATOMIC_RELAXED);
    if (block_kind(ref) != BLOCK_CONDEMNED) return (Found){0};
    uint64_t *object = (uint64_t *)object_at(ref);
    Header header = {__atomic_load_n(object, __ATOMIC_ACQUIRE)};
    if ((header.class_id & (FORWARDED | STAYING)) != 0) return follow_forward(slot, header);
    // Under a generational collector it is old from now on.
    Header staying = {.class_id = header.class_id | STAYING, .state = header.state | STATE_WATCHED};
    if (owns_block_of(tracer, ref)) {
        __atomic_store_n(object, staying.bits, __ATOMIC_RELEASE);
        set_mark(ref);
    } else if (__atomic_compare_exchange_n(object, &header.bits, staying.bits, false, __ATOMIC_ACQ_REL,
                                           __ATOMIC_ACQUIRE)) {
        set_mark_atomically(ref);
    } else {
        return follow_forward(slot, header);
    }
    const Class *class = class_in(heap_base, header.class_id);
    trace_count_marked(tracer, ref, object_words(class, object_at(ref)));
    return (Found){ref, class};
}

void evacuate_begin(Tracer *tracer) {
    for (const Thread *thread = all_threads; thread != NULL; thread = thread->next) {
        vector_each(pinned, &thread->pinned) {
            Found found = evacuate_stay(tracer, pinned);
            if (found.class != NULL) trace_object(tracer, heap_base, found, trace_visit);
        }
    }
}

static RefList kept_blocks;

static void restore_headers(size_t number) {
    Ref block = kept_blocks.items[number];
    for (Ref start = block; start < block + BLOCK_WORDS; start += 64) {
        for (uint64_t bits = mark_bits[start / 64]; bits != 0;)
            object_at(next_marked(start, &bits))->class_id &= ~(ClassId)STAYING;
    }
}

void evacuate_end(void (*adopt)(Ref block)) {
    kept_blocks.count = 0;
    each_block(block, BLOCK_CONDEMNED) {
        if (block_live_words[block_index(block)] != 0) vector_push(&kept_blocks, block);
    }
    workers_for_each(kept_blocks.count, restore_headers);
    vector_each(block, &kept_blocks) adopt(*block);
    blocks_free_all(BLOCK_CONDEMNED);
}
