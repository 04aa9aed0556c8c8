#include "experiments/lab/base/stream.h"

#include "experiments/lab/base/text.h"

#include <string.h>
#include <unistd.h>

// GLib may give NULL for the data of an empty stream, which the C library's functions do not take.
static const char *contents(GBytes *stream, size_t *size) {
    const char *data = g_bytes_get_data(stream, size);
    return data ? data : "";
}

GBytes *stream_take_file(const char *path) {
    char *data = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &data, &size, NULL)) return g_bytes_new(NULL, 0);
    unlink(path);
    return g_bytes_new_take(data, size);
}

const char *stream_line_with(GBytes *stream, const char *needle) {
    size_t size = 0;
    const char *data = contents(stream, &size);
    const char *end = data + size;
    while (data < end && g_ascii_isspace(*data)) data++;
    if (data == end) return NULL;
    const char *found = memmem(data, (size_t)(end - data), needle, strlen(needle));
    if (!found) return NULL;
    const char *before = memrchr(data, '\n', (size_t)(found - data));
    const char *after = memchr(found, '\n', (size_t)(end - found));
    const char *start = before ? before + 1 : data;
    return text_printable(start, (size_t)((after ? after : end) - start));
}

char *stream_tail(GBytes *stream, size_t limit) {
    size_t size = 0;
    const char *data = contents(stream, &size);
    size_t kept = MIN(size, limit);
    return g_utf8_make_valid(data + size - kept, (gssize)kept);
}

size_t stream_first_difference(GBytes *one, GBytes *other) {
    size_t one_size = 0;
    size_t other_size = 0;
    const char *one_data = contents(one, &one_size);
    const char *other_data = contents(other, &other_size);
    size_t line = 1;
    for (size_t i = 0; i < one_size && i < other_size; i++) {
        if (one_data[i] != other_data[i]) return line;
        line += one_data[i] == '\n';
    }
    return one_size == other_size ? 0 : line;
}

GBytes *stream_trimmed(GBytes *stream) {
    size_t size = 0;
    const char *data = contents(stream, &size);
    while (size > 0 && g_ascii_isspace(data[size - 1])) size--;
    return g_bytes_new_from_bytes(stream, 0, size);
}
