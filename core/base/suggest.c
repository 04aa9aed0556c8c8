#include "core/base/suggest.h"

#include <ctype.h>

// How many letters must be changed, added or dropped to turn one word into the other, ignoring case.
static size_t edit_distance(const char *typed, size_t length, const char *known) {
    size_t *row = memory_allocate((length + 1) * sizeof(size_t));
    for (size_t i = 0; i <= length; i++) row[i] = i;
    for (; *known != '\0'; known++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t changed =
                diagonal + (tolower((unsigned char)typed[i - 1]) != tolower((unsigned char)*known));
            diagonal = row[i];
            row[i] = MIN(changed, MIN(row[i], row[i - 1]) + 1);
        }
    }
    size_t distance = row[length];
    free(row);
    return distance;
}

void suggest(Text *message, const char *typed, size_t length, const char *const *choices, size_t count) {
    const char *nearest = NULL;
    size_t least = 3;
    for (size_t i = 0; i < count; i++) {
        size_t distance = edit_distance(typed, length, choices[i]);
        if (distance >= least) continue;
        least = distance;
        nearest = choices[i];
    }
    if (nearest != NULL) text_add(message, " did you mean '%s'?", nearest);
}
