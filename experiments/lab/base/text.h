// Short strings and lists of them.
//
// Names, paths and labels are interned: they live as long as the process and nobody frees them. In
// every header of the lab, a `const char *` that is returned or kept in a structure is of this kind,
// and a returned `char *` is the caller's to free.
#pragma once

#include <glib.h>
#include <stdbool.h>

const char *text_format(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Interns `text` and frees it.
const char *text_take(char *text);

// The count with its noun: "1 run", "2 runs".
const char *text_count(size_t count, const char *noun);

// Turns bytes from another program into one short line of valid UTF-8 with no control characters.
const char *text_printable(const char *bytes, size_t length);

// The complaint about a `kind` of word that is not among the NULL-terminated `valid` ones. It names
// the nearest of them.
const char *text_unknown_word(const char *kind, const char *word, const char *const *valid);

// A list of interned strings, which always has a NULL after its last.
typedef GPtrArray Words;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Words, g_ptr_array_unref)

Words *words_new(void);
void words_free(Words *words);
void words_add(Words *words, const char *word);
void words_add_once(Words *words, const char *word);
void words_add_vector(Words *words, const char *const *vector);
#define WORDS_ADD(words, ...) words_add_vector(words, (const char *const[]){__VA_ARGS__, NULL})
void words_sort(Words *words);

// The place of a word, or the length of the list if it is not there.
size_t words_find(const Words *words, const char *word);
void words_add_all(Words *words, const Words *more);
const char *words_at(const Words *words, size_t index);
bool words_contain(const Words *words, const char *word);
const char *const *words_vector(const Words *words);
const char *words_join(const Words *words, const char *separator);
