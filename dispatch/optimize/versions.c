#include "dispatch/optimize/versions.h"

#include "core/model/loader.h"
#include "core/model/upcalls.h"
#include "dispatch/dispatch.h"
#include "dispatch/optimize/background.h"
#include "dispatch/optimize/tiering.h"
#include "threads/safepoint.h"
#include "threads/thread_list.h"

#define RECLAIM_BYTES (2 * MB)
enum { LONGEST_KEPT_OUTLINE = 64 }; // In words of code.

// Guards the lists of versions, and orders installing against the loading of an overriding class.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
// Retired since the last time that any was freed.
static _Atomic size_t retired_bytes;

History *history_of(const Code *baseline) {
    History *history = load_acquire(&baseline->history);
    if (history != NULL) return history;
    History *made = ARENA_NEW(&baseline->method->holder->owner->arena, History, 1);
    return atomic_compare_exchange_strong(&((Code *)baseline)->history, &history, made) ? made : history;
}

// Small methods are inlined again and again. The outlines of the others would take megabytes.
const Outline *history_outline(const Code *baseline, Arena *scratch) {
    History *history = history_of(baseline);
    const Outline *outline = history->outline;
    if (outline != NULL || history->is_refused) return history->is_refused ? NULL : outline;
    bool is_kept = baseline->length <= LONGEST_KEPT_OUTLINE;
    outline = outline_make(baseline, 0, false, is_kept ? &baseline->method->holder->owner->arena : scratch);
    if (outline == NULL || outline->is_irreducible) {
        history->is_refused = true;
        return NULL;
    }
    if (is_kept) history->outline = outline;
    return outline;
}

static void version_free(Version *version) {
    if (engine->compiler != NULL && version->code->machine != NULL) engine->compiler->discard(version->code);
    free((void *)version->assumptions);
    free(version->code);
    free(version);
}

static void set_entry(Method *method, const Code *code) {
    method->entry = code->instructions;
    method->machine_entry = code->machine_entry;
}

bool version_install(Version *version, const Graph *graph, Builder *builder) {
    Method *method = graph->method;
    Loader *owner = method->holder->owner;
    version->bytes = builder_code_bytes(builder);
    Code *code = version->code = builder_finish(builder, method, memory_allocate(version->bytes));
    code->version = version;
    version->assumptions = memory_allocate(graph->assumptions.count * sizeof(Method *));
    vector_each(assumed, &graph->assumptions) version->assumptions[version->assumption_count++] = *assumed;
    if (engine->compiler != NULL) engine->compiler->compile(code);
    // If the code cache is full, it is time to look for what can go.
    if (engine->compiler != NULL && code->machine == NULL && retired_bytes > 0)
        retired_bytes += RECLAIM_BYTES;

    pthread_mutex_lock(&lock);
    bool holds = true;
    vector_each(assumed, &graph->assumptions) holds &=
        (atomic_fetch_or(&(*assumed)->hierarchy, METHOD_ASSUMED) & METHOD_OVERRIDDEN) == 0;
    if (holds) {
        version->next = owner->versions;
        owner->versions = version;
        code->older = method->code;
        store_release(&method->code, code);
        // An intrinsic stays first, however often it declines. The counter behind it leads to this code.
        if (version->entry == 0 && code_baseline(method)->opcodes[0] != OP_try_intrinsic)
            set_entry(method, code);
    }
    pthread_mutex_unlock(&lock);
    if (!holds) version_free(version);
    return holds;
}

const Code *version_at(const Method *method, uint32_t entry) {
    for (const Code *code = load_acquire(&method->code); code->version != NULL; code = code->older) {
        if (code->version->entry == entry && !code->version->is_retired) return code;
    }
    return NULL;
}

// The caller holds the lock.
static void retire(Version *version, const char *reason) {
    if (version->is_retired) return;
    Method *method = version->code->method;
    Code *baseline = code_baseline(method);
    tiering_note_retirement(baseline, version->entry, reason);
    version->is_retired = true;
    if (version->entry == 0) set_entry(method, baseline);
    retired_bytes += version->bytes;
}

void version_retire(Version *version, const char *reason) {
    pthread_mutex_lock(&lock);
    retire(version, reason);
    pthread_mutex_unlock(&lock);
}

static bool assumes(const Version *version, const Method *method) {
    for (size_t i = 0; i < version->assumption_count; i++) {
        if (version->assumptions[i] == method) return true;
    }
    return false;
}

// The thread is in Java, so no loader is freed meanwhile, and one that is added has no code yet.
void dispatch_note_override(Method *method) {
    if ((atomic_fetch_or(&method->hierarchy, METHOD_OVERRIDDEN) & METHOD_ASSUMED) == 0) return;
    pthread_mutex_lock(&lock);
    for (const Loader *loader = __atomic_load_n(&all_loaders, __ATOMIC_ACQUIRE); loader != NULL;
         loader = loader->next) {
        for (Version *version = loader->versions; version != NULL; version = version->next) {
            if (!assumes(version, method)) continue;
            version->bar = UINT32_MAX;
            retire(version, "a method was overridden");
        }
    }
    method->hierarchy &= (uint8_t)~METHOD_ASSUMED;
    pthread_mutex_unlock(&lock);
}

static void unlink_code(const Code *code) {
    if (code->method->code == code) {
        code->method->code = code->older;
        return;
    }
    Code *newer = code->method->code;
    while (newer->older != code) newer = newer->older;
    newer->older = code->older;
}

static void free_unused(Loader *loader) {
    for (Version **link = &loader->versions; *link != NULL;) {
        Version *version = *link;
        if (version->is_retired && !version->is_on_stack) {
            *link = version->next;
            unlink_code(version->code);
            version_free(version);
        } else {
            version->is_on_stack = false;
            link = &version->next;
        }
    }
}

void versions_reclaim(Thread *thread) {
    if (retired_bytes < RECLAIM_BYTES || scheme_never_polls(polling_scheme)) return;
    retired_bytes = 0;
    world_lock(thread);
    world_stop(thread, "Free Code");
    background_pause();
    background_await_idle();
    for (const Thread *other = all_threads; other != NULL; other = other->next) {
        for (FrameCursor frame = frames_of(other); frames_next(&frame);) {
            if (frame.code->version != NULL) frame.code->version->is_on_stack = true;
        }
    }
    for (Loader *loader = all_loaders; loader != NULL; loader = loader->next) free_unused(loader);
    background_resume();
    world_resume();
    world_unlock();
}

void versions_free(Loader *loader) {
    background_forget(loader);
    for (Version *version = loader->versions, *next = NULL; version != NULL; version = next) {
        next = version->next;
        version_free(version);
    }
}
