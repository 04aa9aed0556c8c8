// Digests of the files that results depend on, and a cheap test that none has changed since.
#pragma once

#include "experiments/lab/base/text.h"

typedef struct Fingerprints Fingerprints;

Fingerprints *fingerprints_new(void);
void fingerprints_free(Fingerprints *fingerprints);

typedef enum {
    FOLDER_ALL_FILES,
    // A class path folder may well hold the spec and the results too, which must not count.
    FOLDER_CODE_ONLY,
} FolderRule;

// The SHA-256 of a file, or one digest for what is in a folder, or for the jars in "folder/*".
const char *fingerprints_take(Fingerprints *fingerprints, const char *path, FolderRule rule, GError **error);

// The files fingerprinted so far that `path` stands for, in order. The list is the caller's.
Words *fingerprints_files_of(const Fingerprints *fingerprints, const char *path);

// Fails if a file has other contents now than when it was fingerprinted.
bool fingerprints_verify(Fingerprints *fingerprints, GError **error);

// One digest for a list of words, which differs if the words are split differently.
const char *fingerprint_words(const Words *words);
