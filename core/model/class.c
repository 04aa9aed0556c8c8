#include "core/model/class.h"

#include <string.h>

#include "core/model/loader.h"

LibraryLayout layout;

// Guards the class region, interface keys, and writes to interface tables.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

// The region is handed out in powers of two times 64 bytes, so freed classes of a size serve the next.
static Class *free_classes[32];
static size_t region_used = 64;

static InterfaceTable empty_interfaces = {.entries = {{0}}};

static uint32_t size_class_of(size_t bytes) {
    return bytes <= 1024 ? (uint32_t)(bytes - 1) / 64 : 16 + (uint32_t)(64 - __builtin_clzl(bytes - 1) - 11);
}

static size_t bytes_of(uint32_t size_class) {
    return size_class < 16 ? (size_class + 1) * (size_t)64 : 2 * KB << (size_class - 16);
}

Class *class_allocate(Loader *owner, uint32_t vtable_length) {
    uint32_t size_class = size_class_of(sizeof(Class) + vtable_length * sizeof(Method *));
    size_t bytes = bytes_of(size_class);
    pthread_mutex_lock(&lock);
    Class *class = free_classes[size_class];
    if (class != NULL) {
        free_classes[size_class] = class->next;
    } else if (region_used + bytes <= CLASS_REGION_BYTES) {
        class = class_in(heap_base, (ClassId)region_used);
        region_used += bytes;
    }
    if (class != NULL) {
        memset(class, 0, bytes);
        class->id = (ClassId)((char *)class - (char *)class_in(heap_base, 0));
        class->region_bytes = (uint32_t)bytes;
        class->interface_table = &empty_interfaces;
        class->primitive = TYPE_REFERENCE;
        class->owner = owner;
        class->unloadable = owner->unloadable;
        class->linkage.arena = &owner->arena;
        class->next = owner->classes;
        owner->classes = class;
    }
    pthread_mutex_unlock(&lock);
    return class;
}

void class_free(Class *class) {
    pthread_mutex_lock(&lock);
    uint32_t size_class = size_class_of(class->region_bytes);
    class->id = 0;
    class->next = free_classes[size_class];
    free_classes[size_class] = class;
    pthread_mutex_unlock(&lock);
}

bool class_id_is_valid(ClassId id) {
    return id != 0 && id % 64 == 0 && id < region_used && class_in(heap_base, id)->id == id;
}

Class *class_with_id(ClassId id) {
    pthread_mutex_lock(&lock);
    Class *class = class_id_is_valid(id) ? class_in(heap_base, id) : NULL;
    pthread_mutex_unlock(&lock);
    return class;
}

void class_map_instances(Class *class) {
    class->length_mask = class_is_array(class) ? UINT32_MAX : 0;
    class->is_mapped = class->shape <= SHAPE_PRIMITIVE_ARRAY && !class->unloadable;
    for (uint32_t i = 0; i < class->reference_count; i++) {
        uint32_t offset = class->reference_offsets[i];
        if (offset < MAPPED_BYTES) class->reference_map |= UINT64_C(1) << offset / sizeof(Ref);
        if (offset >= MAPPED_BYTES) class->is_mapped = false;
    }
}

static void add_secondaries(Class *class, const ClassId *ids, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = class_id_hash(ids[i]);
        if (class_has_secondary(class, ids[i], index)) continue;
        while (class->secondary_set[index & class->secondary_mask] != 0) index++;
        class->secondaries[class->secondary_count++] = class->secondary_set[index & class->secondary_mask] =
            ids[i];
    }
}

static void set_display(Class *class) {
    const Class *super = class->super;
    if (super != NULL) memcpy(class->display, super->display, sizeof class->display);
    class->depth = super == NULL ? 0 : (uint8_t)MIN(super->depth + 1, DISPLAY_SIZE);
    if (class_is_interface(class)) class->depth = DISPLAY_SIZE;
    if (class_is_array(class) && super != NULL && class->component != super) {
        class->depth = DISPLAY_SIZE;
        // Object[] is the first array of references to be made, and stands above all others.
        if (!class_is_primitive(class->component)) class->display[1] = super->array_class->id;
    }
    if (class->depth < DISPLAY_SIZE) class->display[class->depth] = class->id;
}

void class_set_supertypes(Class *class) {
    set_display(class);
    if (class->super != NULL && class->interface_count == 0 && class->depth < DISPLAY_SIZE) {
        class->secondary_count = class->super->secondary_count;
        class->secondaries = class->super->secondaries;
        class->secondary_set = class->super->secondary_set;
        class->secondary_mask = class->super->secondary_mask;
        return;
    }
    size_t most = 1 + (class->super != NULL ? class->super->secondary_count : 0);
    for (uint32_t i = 0; i < class->interface_count; i++) most += class->interfaces[i]->secondary_count;
    class->secondaries = ARENA_NEW(&class->owner->arena, ClassId, most);
    while (class->secondary_mask < 3 * most) class->secondary_mask = 2 * class->secondary_mask + 1;
    class->secondary_set = ARENA_NEW(&class->owner->arena, ClassId, class->secondary_mask + 1);
    if (class->depth == DISPLAY_SIZE) add_secondaries(class, &class->id, 1);
    for (uint32_t i = 0; i < class->interface_count; i++) {
        add_secondaries(class, class->interfaces[i]->secondaries, class->interfaces[i]->secondary_count);
    }
    if (class->super != NULL)
        add_secondaries(class, class->super->secondaries, class->super->secondary_count);
}

static void insert_interface_target(InterfaceTable *table, uint32_t key, Method *target) {
    uint32_t index = key & table->mask;
    while (table->entries[index].key != 0) index = (index + 1) & table->mask;
    table->entries[index].target = target;
    store_release(&table->entries[index].key, key);
    table->count++;
}

void class_add_interface_target(Class *class, uint32_t key, Method *target) {
    pthread_mutex_lock(&lock);
    InterfaceTable *table = class->interface_table;
    // A sparse table keeps nearly every lookup to one probe. Readers may still be in an old one, so it stays.
    if (3 * (table->count + 1) > table->mask + 1) {
        uint32_t capacity = MAX(2 * (table->mask + 1), 8);
        InterfaceTable *larger =
            arena_allocate(&class->owner->arena, sizeof(InterfaceTable) + capacity * sizeof(InterfaceEntry));
        larger->mask = capacity - 1;
        for (const InterfaceEntry *entry = table->entries; entry <= table->entries + table->mask; entry++) {
            if (entry->key != 0) insert_interface_target(larger, entry->key, entry->target);
        }
        store_release(&class->interface_table, larger);
        table = larger;
    }
    if (class_interface_target(class, key) == NULL) insert_interface_target(table, key, target);
    pthread_mutex_unlock(&lock);
}

uint32_t class_interface_key(Class *interface, Method *method) {
    static _Atomic uint32_t last_key;
    if (method->holder == interface) {
        uint32_t none = 0;
        if (load_relaxed(&method->interface_key) == 0) {
            atomic_compare_exchange_strong(&method->interface_key, &none, ++last_key);
        }
        return load_relaxed(&method->interface_key);
    }
    // A class may implement the holder and not this interface, so the pair needs a key of its own.
    pthread_mutex_lock(&metadata_lock);
    uintptr_t key = (uintptr_t)table_get(&interface->linkage, method);
    if (key == 0) {
        key = ++last_key;
        table_put(&interface->linkage, method, (void *)key);
    }
    pthread_mutex_unlock(&metadata_lock);
    return (uint32_t)key;
}

void class_index_methods(Class *class) {
    enum { FEW_METHODS = 32 };
    if (class->method_count <= FEW_METHODS) return;
    while (class->method_mask < 2 * class->method_count) class->method_mask = 2 * class->method_mask + 1;
    class->method_index = ARENA_NEW(&class->owner->arena, uint16_t, class->method_mask + 1);
    for (uint32_t i = 0; i < class->method_count; i++) {
        uint32_t at = class->methods[i].name->hash;
        while (class->method_index[at & class->method_mask] != 0) at++;
        class->method_index[at & class->method_mask] = (uint16_t)(i + 1);
    }
}

static bool is_method(const Method *method, const Symbol *name, const Symbol *descriptor) {
    return method->name == name && (method->descriptor == descriptor || descriptor == NULL);
}

static Method *indexed_method(const Class *class, const Symbol *name, const Symbol *descriptor) {
    for (uint32_t at = name->hash, number; (number = class->method_index[at & class->method_mask]) != 0;
         at++) {
        if (is_method(&class->methods[number - 1], name, descriptor)) return &class->methods[number - 1];
    }
    return NULL;
}

Method *class_declared_method(const Class *class, const Symbol *name, const Symbol *descriptor) {
    if (class->method_index != NULL) return indexed_method(class, name, descriptor);
    for (uint32_t i = 0; i < class->method_count; i++) {
        if (is_method(&class->methods[i], name, descriptor)) return &class->methods[i];
    }
    return NULL;
}

Field *class_declared_field(const Class *class, const Symbol *name, const Symbol *descriptor) {
    for (uint32_t i = 0; i < class->field_count; i++) {
        Field *field = &class->fields[i];
        if (field->name == name && (field->descriptor == descriptor || descriptor == NULL)) return field;
    }
    return NULL;
}

void class_print_name(Text *text, const Class *class) {
    const Class *element = class_element(class);
    bool add_semicolon = element->hidden && element != class;
    descriptor_print_name(text, class->name->text);
    if (add_semicolon) text->count--;
    if (element->hidden) text_add(text, "/0x%016x%s", element->id, add_semicolon ? ";" : "");
}

void class_print_descriptor(Text *text, const Class *class) {
    if (class_is_primitive(class)) return text_add_bytes(text, (const char *)&class->primitive, 1);
    if (!class_is_array(class)) text_add_bytes(text, "L", 1);
    text_add_bytes(text, class->name->text, class->name->length);
    if (!class_is_array(class)) text_add_bytes(text, ";", 1);
}

void method_print_name(Text *text, const Method *method) {
    class_print_name(text, method->holder);
    text_add(text, ".%s", method->name->text);
}
