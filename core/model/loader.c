#include "core/model/loader.h"

#include <stdlib.h>

#include "core/model/upcalls.h"

pthread_mutex_t metadata_lock = PTHREAD_MUTEX_INITIALIZER;
Loader *all_loaders;

// Guards the list of loaders, and their chunks of roots.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t last_serial;

Loader *loader_create(bool unloadable) {
    Loader *loader = memory_allocate(sizeof(Loader));
    loader->unloadable = unloadable;
    loader->reached = true;
    loader->dictionary.arena = &loader->arena;
    loader->packages.arena = &loader->arena;
    loader->constraints.arena = &loader->arena;
    loader->object = loader_add_root(loader);
    pthread_mutex_lock(&lock);
    loader->serial = ++last_serial;
    loader->next = all_loaders;
    all_loaders = loader;
    pthread_mutex_unlock(&lock);
    return loader;
}

Ref *loader_add_root(Loader *loader) {
    pthread_mutex_lock(&lock);
    RootChunk *chunk = loader->roots;
    if (chunk == NULL || chunk->count == chunk->capacity) {
        uint32_t capacity = chunk == NULL ? 8 : MIN(2 * chunk->capacity, 2048);
        chunk = arena_allocate(&loader->arena, sizeof(RootChunk) + capacity * sizeof(Ref));
        chunk->capacity = capacity;
        chunk->next = loader->roots;
        loader->roots = chunk;
    }
    Ref *root = &chunk->roots[chunk->count++];
    pthread_mutex_unlock(&lock);
    return root;
}

size_t loaders_free_unreached(void) {
    size_t freed = 0;
    Loader **link = &all_loaders;
    while (*link != NULL) {
        Loader *loader = *link;
        if (loader->reached) {
            link = &loader->next;
            continue;
        }
        *link = loader->next;
        versions_free(loader);
        while (loader->classes != NULL) {
            Class *class = loader->classes;
            loader->classes = class->next;
            freed += class->file != NULL;
            class_free(class);
        }
        arena_release(&loader->arena);
        free(loader);
    }
    return freed;
}
