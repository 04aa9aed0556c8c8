#include "dispatch/translate/builder.h"

#include <string.h>

#include "core/model/loader.h"
#include "dispatch/dispatch.h"

Builder builder_begin(uint32_t slot_count) {
    Builder builder = {.slot_count = slot_count, .map_words = (slot_count + 31) / 32};
    vector_reserve(&builder.words, 56);
    return builder;
}

void *builder_add(Builder *builder, Opcode opcode, size_t bytes) {
    size_t words = align_up(bytes, sizeof(uint64_t)) / sizeof(uint64_t);
    vector_reserve(&builder->words, words);
    builder->newest = (uint32_t)builder->words.count;
    uint64_t *instruction = &builder->words.items[builder->newest];
    builder->words.count += words;
    instruction[0] = engine->head(opcode);
    memset(instruction + 1, 0, (words - 1) * sizeof(uint64_t));
    return instruction;
}

// Neighbouring sites often have the same map, and then share it.
static void share_newest_map(Builder *builder) {
    if (builder->sites.count < 2) return;
    Site *site = &builder->sites.items[builder->sites.count - 1];
    const uint32_t *maps = builder->maps.items;
    if (memcmp(maps + site->map, maps + site[-1].map, builder->map_words * sizeof(uint32_t)) != 0) return;
    builder->maps.count = site->map;
    site->map = site[-1].map;
}

uint32_t *builder_add_site(Builder *builder, uint32_t bci) {
    share_newest_map(builder);
    vector_push(&builder->sites, (Site){(uint32_t)builder->words.count, (uint32_t)builder->maps.count, bci});
    vector_reserve(&builder->maps, builder->map_words);
    uint32_t *map = &builder->maps.items[builder->maps.count];
    builder->maps.count += builder->map_words;
    return memset(map, 0, builder->map_words * sizeof(uint32_t));
}

static void *append(char **cursor, const void *items, size_t bytes) {
    void *start = *cursor;
    if (bytes > 0) memcpy(start, items, bytes);
    *cursor += bytes;
    return start;
}

void builder_install(Builder *builder, Method *method) {
    size_t word_bytes = builder->words.count * sizeof(uint64_t);
    size_t site_bytes = builder->sites.count * sizeof(Site);
    size_t map_bytes = builder->maps.count * sizeof(uint32_t);
    size_t catch_bytes = builder->catches.count * sizeof(Catch);
    Code *code = arena_allocate(&method->holder->owner->arena,
                                sizeof(Code) + word_bytes + site_bytes + map_bytes + catch_bytes);
    char *cursor = (char *)code->instructions;
    append(&cursor, builder->words.items, word_bytes);
    code->sites = append(&cursor, builder->sites.items, site_bytes);
    code->maps = append(&cursor, builder->maps.items, map_bytes);
    code->catches = append(&cursor, builder->catches.items, catch_bytes);
    code->method = method;
    code->site_count = (uint32_t)builder->sites.count;
    code->catch_count = (uint32_t)builder->catches.count;
    code->slot_count = builder->slot_count;
    code->length = (uint32_t)builder->words.count;

    // If two threads translate the method at once, the first to finish wins.
    Code *winner = NULL;
    if (atomic_compare_exchange_strong(&method->code, &winner, code)) winner = code;
    store_release(&method->entry, winner->instructions);
}

void builder_free(Builder *builder) {
    vector_free(&builder->words);
    vector_free(&builder->sites);
    vector_free(&builder->maps);
    vector_free(&builder->catches);
}
