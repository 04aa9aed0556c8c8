// A cursor over big-endian data that cannot leave its bounds. Reading past the end yields zeros and sets
// `overrun`, so a caller may read a whole structure and test once.
#pragma once

#include "core/classfile/classfile.h"

typedef struct Reader {
    const uint8_t *at;
    const uint8_t *end;
    bool overrun;
} Reader;

ALWAYS_INLINE Reader reader_of(Bytes bytes) {
    return (Reader){bytes.start, bytes.length == 0 ? bytes.start : bytes.start + bytes.length, false};
}

// Returns whether that many bytes were left.
ALWAYS_INLINE bool reader_skip(Reader *reader, size_t count) {
    if (unlikely(count > (size_t)(reader->end - reader->at))) {
        reader->at = reader->end;
        reader->overrun = true;
        return false;
    }
    reader->at += count;
    return true;
}

ALWAYS_INLINE uint8_t reader_u8(Reader *reader) {
    return reader_skip(reader, 1) ? reader->at[-1] : 0;
}

ALWAYS_INLINE uint16_t reader_u16(Reader *reader) {
    return reader_skip(reader, 2) ? read_u16(reader->at - 2) : 0;
}

ALWAYS_INLINE uint32_t reader_u32(Reader *reader) {
    return reader_skip(reader, 4) ? read_u32(reader->at - 4) : 0;
}

// Whether the data was read to its last byte and no further.
ALWAYS_INLINE bool reader_finished(const Reader *reader) {
    return !reader->overrun && reader->at == reader->end;
}
