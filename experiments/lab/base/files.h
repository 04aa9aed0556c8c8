// Files and folders.
#pragma once

#include "experiments/lab/base/text.h"

const char *files_join(const char *directory, const char *name);
const char *files_absolute(const char *path);
bool files_make_directory(const char *path, GError **error);

// A new folder under the system's temporary one, or NULL.
const char *files_make_temporary(GError **error);

// Replaces the file in one step, so a reader never sees half of it.
bool files_write(const char *path, const GString *contents, GError **error);

// Makes the folders that lead to `to`.
bool files_copy(const char *from, const char *to, GError **error);

// The names in a folder, sorted; none if it cannot be read. The list is the caller's.
Words *files_list(const char *directory);

// Follows no link.
void files_remove_tree(const char *path);

// Whether the folder is on a kind of file system that other hosts may share.
bool files_are_remote(const char *directory);
