// Growable arrays of any element type. A zeroed vector is empty and ready. None is thread-safe.
#pragma once

#include <stdlib.h>

#include "core/base/memory.h"

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression): the arguments are types and names.
#define VECTOR(Type)     \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

// Makes room for `extra` more elements. Pointers into the vector do not survive this.
#define vector_reserve(vector, extra)                                                                       \
    do {                                                                                                    \
        if (unlikely((vector)->count + (extra) > (vector)->capacity)) {                                     \
            (vector)->capacity = 2 * ((vector)->count + (extra)) + 14;                                      \
            (vector)->items = memory_resize((vector)->items, (vector)->capacity * sizeof *(vector)->items); \
        }                                                                                                   \
    } while (0)

#define vector_push(vector, ...)                          \
    do {                                                  \
        vector_reserve(vector, 1);                        \
        (vector)->items[(vector)->count] = (__VA_ARGS__); \
        (vector)->count++;                                \
    } while (0)

#define vector_append(vector, other)                                            \
    do {                                                                        \
        vector_reserve(vector, (other)->count);                                 \
        for (size_t index_ = 0; index_ < (other)->count; index_++)              \
            (vector)->items[(vector)->count + index_] = (other)->items[index_]; \
        (vector)->count += (other)->count;                                      \
    } while (0)

#define vector_pop(vector) ((vector)->items[--(vector)->count])
#define vector_free(vector) \
    (free((vector)->items), (vector)->items = NULL, (vector)->count = (vector)->capacity = 0)

// Runs the following statement with `item` pointing at each element. The vector must not grow meanwhile.
#define vector_each(item, vector) \
    for (__auto_type item = (vector)->items; item != NULL && item < (vector)->items + (vector)->count; item++)
// NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression)
