// The output folder of a sweep, held by one lab at a time.
#pragma once

#include "experiments/lab/store/database.h"

typedef struct {
    const char *directory; // Absolute.
    const char *scratch;   // An absolute path inside the folder, for the run in progress.
    Database *database;
    int lock;
} Folder;

// Creates the folder if need be. The kernel drops the lock when the lab dies, so none is ever stale.
Folder *folder_claim(const char *directory, GError **error);
void folder_release(Folder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Folder, folder_release)

// Whether a lab holds the folder now.
bool folder_is_busy(const char *directory);

// Fails if the disk is so full that a run could fail for that reason alone.
bool folder_check_space(const Folder *folder, GError **error);
