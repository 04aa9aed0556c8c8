// The VM's record of a class loader: the unit in which metadata is allocated, traced and freed.
//
// A record is alive while anything reaches its ClassLoader, one of its mirrors, an instance of one of its
// classes, or a frame of one of its methods. The collector then traces its roots, and otherwise frees it.
#pragma once

#include "core/model/class.h"

// Places outside the heap that hold references for the loader's classes: mirrors, statics, constants.
typedef struct RootChunk {
    struct RootChunk *next;
    uint32_t count;
    uint32_t capacity;
    Ref roots[];
} RootChunk;

struct Loader {
    Arena arena;
    RootChunk *roots;
    Class *classes;
    Ref *object;       // The ClassLoader, which is null for the boot loader.
    Table dictionary;  // By name, the classes that it defined or initiated the loading of.
    Table packages;    // By name.
    Table constraints; // By name, the agreements with other loaders about classes that it does not have yet.
    struct Module *unnamed_module;
    struct Version *versions; // The optimised code of its methods.
    uint64_t serial;          // Unlike its address, never used again.
    _Atomic uint32_t holds;   // While this is not 0 it is alive, reachable or not.
    bool unloadable;
    bool privileged;      // The boot or platform loader, whose classes may use the JDK's private annotations.
    _Atomic bool reached; // The collector's mark. A new record has it, in case marking is under way.
    size_t saved_roots[2]; // Where a concurrent trace has saved its roots: the first index, and the end.
    uint64_t verified;     // The heap verifier's mark.
    Loader *next;
};

// Guards the tables of all loaders, modules and classes. It is never held across a call that may collect.
extern pthread_mutex_t metadata_lock INTERNAL;

// Every record. The list may be read only while the world is stopped.
extern Loader *all_loaders INTERNAL;

Loader *loader_create(bool unloadable);
// A new place for a reference, which holds null and lasts as long as the loader.
Ref *loader_add_root(Loader *loader);
// Frees each unloadable record that was not reached, with its classes. The world is stopped.
// Returns the number of classes freed.
size_t loaders_free_unreached(void);
