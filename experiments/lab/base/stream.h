// Looks into what a command wrote, which may be long and need not be text.
#pragma once

#include <glib.h>

// The contents of a file, which is then removed. A file that is missing is empty.
GBytes *stream_take_file(const char *path);

// The first line that holds `needle`, made printable, or NULL. Blank lines never match.
const char *stream_line_with(GBytes *stream, const char *needle);

// At most `limit` bytes from the end, as valid UTF-8.
char *stream_tail(GBytes *stream, size_t limit);

// The number, from 1, of the first line on which two streams differ, or 0 if they are the same.
size_t stream_first_difference(GBytes *one, GBytes *other);

// A view of the stream without the white space at its end. The caller drops the reference.
GBytes *stream_trimmed(GBytes *stream);
