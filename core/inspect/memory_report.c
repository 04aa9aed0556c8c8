#include "core/inspect/memory_report.h"

#include <sys/mman.h>

#include "core/base/notation.h"
#include "core/base/os.h"
#include "core/inspect/heap_map.h"
#include "core/inspect/patterns.h"
#include "core/model/loader.h"
#include "core/runtime/java_thread.h"
#include "core/runtime/output.h"
#include "dispatch/dispatch.h"
#include "gc/heap.h"
#include "gc/walk.h"
#include "threads/thread_list.h"

PRINTF_LIKE(4) static void add_row(Text *out, const char *title, size_t bytes, const char *format, ...) {
    text_add(out, "  %s", title);
    notation_tab(out, 36);
    text_add(out, "%10zu KB   ", align_up(bytes, KB) / KB);
    va_list arguments;
    va_start(arguments, format);
    text_add_list(out, format, arguments);
    va_end(arguments);
    text_add(out, "\n");
}

typedef struct Space {
    size_t blocks;
    size_t objects;
    size_t object_bytes;
} Space;

static void count_object(const Walk *walk, Ref ref) {
    Space *space = (Space *)walk->context + block_kind(ref);
    space->objects++;
    space->object_bytes += object_bytes(class_of(ref), ref);
}

static void add_heap(Text *out) {
    Space spaces[BLOCK_KIND_COUNT] = {0};
    for (size_t i = 0; i < heap_address_bytes / BLOCK_BYTES; i++) spaces[block_kinds[i]].blocks++;
    walk_heap(&(Walk){.visit_object = count_object, .context = spaces});
    text_add(out, "Heap, under %s\n", collector->name);
    for (int kind = BLOCK_FREE + 1; kind < BLOCK_KIND_COUNT; kind++) {
        const Space *space = &spaces[kind];
        if (space->blocks == 0) continue;
        add_row(out, block_kind_title(kind), space->blocks * BLOCK_BYTES,
                "%zu blocks; %zu reachable objects in %zu KB", space->blocks, space->objects,
                space->object_bytes / KB);
    }
    add_row(out, "free", pages_room(), "of %zu KB now, and at most %zu KB", heap_current_bytes() / KB,
            heap_max_bytes() / KB);
    add_row(out, "side tables", pages_side_table_bytes(), "marks, cards and the like");
}

typedef struct Tally {
    size_t count;
    size_t bytes;
} Tally;

static void count_code(const Class *class, Tally *baseline, Tally *hot) {
    for (uint32_t i = 0; i < class->method_count; i++) {
        for (const Code *code = class->methods[i].code; code != NULL; code = code->older) {
            Tally *tally = code->older == NULL ? baseline : hot;
            tally->count++;
            tally->bytes += (size_t)((const char *)(code->opcodes + code->length) - (const char *)code);
        }
    }
}

static void add_classes_and_code(Text *out) {
    Tally loaders = {0};
    Tally classes = {0};
    Tally baseline = {0};
    Tally hot = {0};
    size_t own = 0;
    for (const Loader *loader = all_loaders; loader != NULL; loader = loader->next) {
        loaders = (Tally){loaders.count + 1, loaders.bytes + loader->arena.bytes};
        for (const Class *class = loader->classes; class != NULL; class = class->next) {
            classes = (Tally){classes.count + 1, classes.bytes + class->region_bytes};
            own += class_is_programs(class);
            count_code(class, &baseline, &hot);
        }
    }
    text_add(out, "Metadata\n");
    add_row(out, "class records and vtables", classes.bytes, "%zu classes, %zu of them the program's",
            classes.count, own);
    add_row(out, "class files, methods, statics", loaders.bytes - baseline.bytes, "in %zu loaders' arenas",
            loaders.count);
    text_add(out, "Code, under %s\n", engine->name);
    add_row(out, "baseline slot form", baseline.bytes, "%zu methods", baseline.count);
    add_row(out, "slot form of hot code", hot.bytes, "%zu versions", hot.count);
    if (engine->compiler != NULL)
        add_row(out, "machine code", engine->compiler->used_bytes(), "in the code cache");
}

static size_t resident_bytes(void *start, size_t bytes) {
    size_t pages = bytes / memory_page_size();
    uint8_t *states = memory_allocate(pages);
    size_t resident = 0;
    if (mincore(start, pages * memory_page_size(), states) == 0) {
        for (size_t i = 0; i < pages; i++) resident += states[i] & 1;
    }
    free(states);
    return resident * memory_page_size();
}

static void add_stacks(Text *out) {
    text_add(out, "Java stacks, as far as they have been touched\n");
    for (const Thread *thread = all_threads; thread != NULL; thread = thread->next) {
        SCOPED_TEXT(name);
        thread_print_name(&name, thread);
        size_t frames = 0;
        for (FrameCursor frame = frames_of(thread); frames_next(&frame);) frames++;
        size_t reserved = (size_t)(thread->stack_limit - thread->stack) * sizeof(Slot);
        add_row(out, text_string(&name), resident_bytes(thread->stack, reserved),
                "of %zu KB; %zu frames in %zu bytes now; a C stack of %zu KB", reserved / KB, frames,
                (size_t)(frames_top(thread) - thread->stack) * sizeof(Slot), thread->stack_bytes / KB);
    }
}

void memory_report_print(void) {
    SCOPED_TEXT(text);
    add_heap(&text);
    add_classes_and_code(&text);
    add_stacks(&text);
    text_add(&text, "Process\n");
    size_t allocated = 0;
    size_t resident = 0;
    if (memory_jemalloc_statistics(&allocated, &resident))
        add_row(&text, "C heap", allocated, "metadata and slot form among it");
    add_row(&text, "peak resident set", os_peak_rss(), "with the libraries");
    output_print(&text);
}
