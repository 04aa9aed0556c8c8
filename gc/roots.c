#include "gc/roots.h"

// The handles of one strength are one dense array, so visiting them is a linear scan.
typedef struct HandleTable {
    Ref *handles;
    size_t count;
    VECTOR(Handle) free;
} HandleTable;

#define MAX_GLOBAL_HANDLES (256 * MB)

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static HandleTable tables[2];

Handle global_handle_new(Strength strength, Ref ref) {
    HandleTable *table = &tables[strength];
    pthread_mutex_lock(&lock);
    if (table->handles == NULL) table->handles = memory_reserve(MAX_GLOBAL_HANDLES * sizeof(Ref), 0);
    if (table->handles == NULL || table->count == MAX_GLOBAL_HANDLES)
        fatal("no room for another global reference");
    Handle handle = table->free.count > 0 ? vector_pop(&table->free) : &table->handles[table->count++];
    *handle = ref;
    pthread_mutex_unlock(&lock);
    return handle;
}

bool global_handle_is(Strength strength, Handle handle) {
    const Ref *first = tables[strength].handles;
    return first != NULL && handle >= first && handle < first + MAX_GLOBAL_HANDLES;
}

void global_handle_free(Handle handle) {
    pthread_mutex_lock(&lock);
    *handle = 0;
    vector_push(&tables[global_handle_is(HANDLE_WEAK, handle) ? HANDLE_WEAK : HANDLE_STRONG].free, handle);
    pthread_mutex_unlock(&lock);
}

static void visit_array(Ref *roots, size_t count, RootVisitor *visit, void *context) {
    for (size_t i = 0; i < count; i++) {
        if (roots[i] != 0) visit(context, &roots[i]);
    }
}

void roots_visit_global_handles(Strength strength, RootVisitor *visit, void *context) {
    visit_array(tables[strength].handles, tables[strength].count, visit, context);
}

void roots_visit_loader(const Loader *loader, RootVisitor *visit, void *context) {
    for (RootChunk *chunk = loader->roots; chunk != NULL; chunk = chunk->next) {
        visit_array(chunk->roots, chunk->count, visit, context);
    }
}

void roots_visit_thread(Thread *thread, RootVisitor *visit, void *context) {
    visit(context, &thread->exception);
    visit(context, &thread->object);
    visit(context, &thread->carrier);
    visit(context, &thread->scoped_value_cache);
    visit(context, &thread->monitor);
    visit_array(thread->handles, (size_t)(thread->handles_top - thread->handles), visit, context);
    visit_array(thread->pinned.items, thread->pinned.count, visit, context);
    for (LockRecord *record = thread->locks; record < thread->locks_top; record++)
        visit(context, &record->object);
    for (FrameCursor frame = frames_of(thread); frames_next(&frame);) {
        frame_visit_references(&frame, visit, context);
        // A frame keeps its method's class alive, as the mirror would.
        Class *holder = frame.method->holder;
        if (holder->unloadable) visit(context, holder->mirror);
    }
}
