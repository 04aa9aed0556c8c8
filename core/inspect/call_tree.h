// A profile's stacks, merged from their oldest frames on, and the two forms that it is written in.
#pragma once

#include <stdio.h>

#include "core/base/memory.h"
#include "core/base/symbol.h"

// Symbols outlive the classes that they name.
typedef struct CallName {
    const Symbol *class_name; // NULL for something that is no method.
    const Symbol *name;
} CallName;

typedef struct CallNode {
    CallName name;
    int64_t nanos;            // With its callees.
    struct CallNode *callees; // In the order of their names.
    struct CallNode *next;
} CallNode;

// A zeroed tree is empty and ready.
typedef struct CallTree {
    Arena arena;
    CallNode root;
} CallTree;

// The newest frame comes first.
void call_tree_add(CallTree *tree, const CallName *names, size_t count, int64_t nanos);
void call_tree_free(CallTree *tree);

// A line for each stack: its frames with semicolons between them, and its own microseconds.
void call_tree_write_folded(const CallTree *tree, FILE *file);
void call_tree_write_flame_graph(const CallTree *tree, FILE *file, const char *caption);
