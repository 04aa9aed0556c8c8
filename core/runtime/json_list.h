// Writing a JSON list an item at a time. As one tree, the pauses of a long run would take gigabytes.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

// The brackets are the caller's to write, and a failure to write shows in `ferror`.
typedef struct JsonList {
    FILE *file;
    size_t flags; // For `json_dumpf`.
    bool has_items;
} JsonList;

// Writes the item on a line of its own, and frees it. NULL is left out.
static inline void json_list_add(JsonList *list, json_t *item) {
    if (item == NULL) return;
    fputs(list->has_items ? ",\n" : "\n", list->file);
    json_dumpf(item, list->file, list->flags);
    json_decref(item);
    list->has_items = true;
}
