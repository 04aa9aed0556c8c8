#include "experiments/lab/base/text.h"

#include <stdint.h>
#include <string.h>

enum { LONGEST_PRINTABLE = 240 };

const char *text_take(char *text) {
    const char *interned = g_intern_string(text);
    g_free(text);
    return interned;
}

const char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return text_take(text);
}

const char *text_count(size_t count, const char *noun) {
    return text_format("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

const char *text_printable(const char *bytes, size_t length) {
    g_autofree char *valid = g_utf8_make_valid(bytes, (gssize)MIN(length, LONGEST_PRINTABLE));
    GString *line = g_string_new(NULL);
    for (const char *next = valid; *next; next = g_utf8_next_char(next)) {
        gunichar character = g_utf8_get_char(next);
        g_string_append_unichar(line, g_unichar_iscntrl(character) ? ' ' : character);
    }
    if (length > LONGEST_PRINTABLE) g_string_append(line, "...");
    return text_take(g_strchomp(g_strchug(g_string_free(line, false))));
}

// The Levenshtein distance, ignoring case. `row` holds one row of the usual matrix at a time.
static size_t edit_distance(const char *from, const char *to) {
    size_t width = strlen(to);
    size_t *row = g_malloc0_n(width + 1, sizeof *row);
    for (size_t j = 0; j <= width; j++) row[j] = j;
    for (size_t i = 0; from[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            size_t replaced = diagonal + (g_ascii_tolower(from[i]) != g_ascii_tolower(to[j - 1]));
            size_t added_or_dropped = MIN(row[j], row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = MIN(replaced, added_or_dropped);
        }
    }
    size_t distance = row[width];
    g_free(row);
    return distance;
}

const char *text_unknown_word(const char *kind, const char *word, const char *const *valid) {
    g_autoptr(Words) all = words_new();
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (; *valid; valid++) {
        words_add(all, *valid);
        size_t distance = edit_distance(word, *valid);
        if (distance < least) {
            least = distance;
            nearest = *valid;
        }
    }
    const char *shown = text_printable(word, strlen(word));
    if (!nearest) return text_format("unknown %s '%s'; there are none to choose from", kind, shown);
    return text_format("unknown %s '%s'; did you mean '%s'? (valid: %s)", kind, shown, nearest,
                       words_join(all, ", "));
}

Words *words_new(void) {
    // Reserving room makes even an empty list a vector that holds its NULL.
    return g_ptr_array_new_null_terminated(4, NULL, true);
}

void words_free(Words *words) {
    if (words) g_ptr_array_unref(words);
}

void words_add(Words *words, const char *word) {
    g_ptr_array_add(words, (char *)g_intern_string(word));
}

void words_add_once(Words *words, const char *word) {
    if (!words_contain(words, word)) words_add(words, word);
}

void words_add_vector(Words *words, const char *const *vector) {
    for (; *vector; vector++) words_add(words, *vector);
}

static int compare_words(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

void words_sort(Words *words) {
    g_ptr_array_sort(words, compare_words);
}

size_t words_find(const Words *words, const char *word) {
    size_t index = 0;
    while (index < words->len && !g_str_equal(words_at(words, index), word)) index++;
    return index;
}

void words_add_all(Words *words, const Words *more) {
    for (size_t i = 0; i < more->len; i++) words_add(words, words_at(more, i));
}

const char *words_at(const Words *words, size_t index) {
    g_assert(index < words->len);
    return words->pdata[index];
}

bool words_contain(const Words *words, const char *word) {
    return g_strv_contains(words_vector(words), word);
}

const char *const *words_vector(const Words *words) {
    return (const char *const *)words->pdata;
}

const char *words_join(const Words *words, const char *separator) {
    return text_take(g_strjoinv(separator, (char **)words->pdata));
}
