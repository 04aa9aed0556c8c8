// Checksums, by ISA-L, and message digests, by Nettle. Both choose their code for the processor.
//
// Few programs digest anything, so each library is opened at its first use, and start-up pays nothing.

#include <dlfcn.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <nettle/md5.h>
#include <nettle/sha1.h>
#include <nettle/sha2.h>
#include <nettle/version.h>

#include "core/jdk/intrinsics/span.h"

_Static_assert(NETTLE_VERSION_MAJOR == 3, "another major version is another file, with other contexts");

COLD static void *find_function(const char *file, const char *name) {
    void *library = dlopen(file, RTLD_LAZY);
    void *function = library == NULL ? NULL : dlsym(library, name);
    if (function == NULL) fatal("cannot load a library that checksums and digests need: %s", dlerror());
    return function;
}

#define LOADED(file, function)                                               \
    ({                                                                       \
        static void *_Atomic found;                                          \
        if (unlikely(found == NULL)) found = find_function(file, #function); \
        (__typeof__(&(function)))found;                                      \
    })
#define ISAL(function) LOADED("libisal.so.2", function)
#define NETTLE(function) LOADED("libnettle.so.8", function)

// The arguments of these three are the sum so far, an array, an index and a count, or for CRC32C an end.

INTRINSIC(update_crc32) {
    const uint8_t *bytes = SPAN(uint8_t, args[1], args[2].as_int, args[3].as_int);
    if (bytes == NULL) return false;
    return yields(args,
                  slot_of_int((int32_t)ISAL(crc32_gzip_refl)((uint32_t)args[0].as_int, bytes, args[3].bits)));
}

INTRINSIC(update_adler32) {
    const uint8_t *bytes = SPAN(uint8_t, args[1], args[2].as_int, args[3].as_int);
    if (bytes == NULL) return false;
    return yields(args,
                  slot_of_int((int32_t)ISAL(isal_adler32)((uint32_t)args[0].as_int, bytes, args[3].bits)));
}

INTRINSIC(update_crc32c) {
    int64_t count = (int64_t)args[3].as_int - args[2].as_int;
    uint8_t *bytes = SPAN(uint8_t, args[1], args[2].as_int, count);
    if (bytes == NULL) return false;
    return yields(args, slot_of_int((int32_t)ISAL(crc32_iscsi)(bytes, (int)count, (uint32_t)args[0].as_int)));
}

// (this, array, index): mixes one block into the digest's `state`, which Nettle keeps in the same words.
#define COMPRESS(name, block_bytes)                                                                      \
    INTRINSIC(compress_##name) {                                                                         \
        struct name##_ctx context;                                                                       \
        const uint8_t *block = SPAN(uint8_t, args[1], args[2].as_int, block_bytes);                      \
        void *state = span_of(slot_of_ref(GET_REF(args[0].as_ref, "state")), sizeof context.state[0], 0, \
                              COUNT_OF(context.state));                                                  \
        if (block == NULL || state == NULL) return false;                                                \
        memset(&context, 0, offsetof(struct name##_ctx, block));                                         \
        memcpy(context.state, state, sizeof context.state);                                              \
        NETTLE(nettle_##name##_update)(&context, block_bytes, block);                                    \
        memcpy(state, context.state, sizeof context.state);                                              \
        return true;                                                                                     \
    }
COMPRESS(md5, MD5_BLOCK_SIZE)
COMPRESS(sha1, SHA1_BLOCK_SIZE)
COMPRESS(sha256, SHA256_BLOCK_SIZE)
COMPRESS(sha512, SHA512_BLOCK_SIZE)

#define DIGEST(class, name)                    \
    NATIVES_OF("sun/security/provider/" class, \
               {"implCompress0", .intrinsic = compress_##name, .descriptor = "([BI)V"})

const NativeClass digest_natives[] = {
    NATIVES_OF("java/util/zip/CRC32", {"updateBytes0", .intrinsic = update_crc32, .descriptor = "(I[BII)I"}),
    NATIVES_OF("java/util/zip/CRC32C", {"updateBytes", .intrinsic = update_crc32c, .descriptor = "(I[BII)I"}),
    NATIVES_OF("java/util/zip/Adler32",
               {"updateBytes", .intrinsic = update_adler32, .descriptor = "(I[BII)I"}),
    DIGEST("MD5", md5),
    DIGEST("SHA", sha1),
    DIGEST("SHA2", sha256),
    DIGEST("SHA5", sha512),
    {0},
};
