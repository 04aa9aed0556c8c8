// The memory managers, and what the collectors among them tell of their last collection.

#include "core/base/os.h"
#include "core/jdk/management/memory.h"
#include "core/jdk/management/table.h"
#include "core/runtime/load.h"
#include "core/runtime/strings.h"

// A collector may add attributes of its own to GcInfo. Here they are the times of the phases.
typedef struct CollectionAttribute {
    const char *name;
    char type;
    const char *description;
} CollectionAttribute;

// The library supplies the arrays.
typedef struct CollectionReport {
    jlong number; // From 1, so 0 says that there has been none.
    jlong start_millis;
    jlong end_millis;
    jobjectArray usages_before;
    jobjectArray usages_after;
    jint attribute_capacity;
    jvalue *attributes;
    jint attribute_count;
} CollectionReport;

static Handle _Atomic beans[MANAGER_COUNT];

// The richer class is in jdk.management, which a program may have left out.
static const char *collector_class(Thread *thread) {
    static const char extended[] = "com/sun/management/internal/GarbageCollectorExtImpl";
    bool is_present =
        thread->exception == 0 && class_try_load(thread, boot_loader, symbol_of(extended)) != NULL;
    return is_present ? extended : "sun/management/GarbageCollectorImpl";
}

Handle manager_bean(Thread *thread, Manager manager) {
    if (beans[manager] != NULL) return beans[manager];
    HANDLE_SCOPE(thread);
    SCOPED_TEXT(text);
    bool collects = manager != MANAGER_METADATA;
    text_add(&text, "%s", collects ? collector->name : "Metadata Manager");
    if (collects && collector->has_nursery) text_add(&text, manager == MANAGER_FULL ? " full" : " young");
    Handle name = handle_new(thread, string_from_utf8(thread, text.items));
    const char *class_name = collects ? collector_class(thread) : "sun/management/MemoryManagerImpl";
    return bean_keep(&beans[manager], construct(thread, class_name, "(Ljava/lang/String;)V", name));
}

Manager manager_of_bean(Ref bean) {
    Manager manager = MANAGER_YOUNG;
    while (manager < MANAGER_METADATA && bean != deref(beans[manager])) manager++;
    return manager;
}

Pool manager_pool(Manager manager) {
    return manager == MANAGER_METADATA ? POOL_METADATA : POOL_HEAP;
}

const CollectionTotals *manager_totals(Manager manager) {
    return &collection_totals[manager == MANAGER_FULL];
}

// Those of one pool, or all if that is null.
static jobjectArray get_memory_managers(JNIEnv *env, jobject pool) {
    ENTER_VM(env);
    Manager wanted[MANAGER_COUNT];
    size_t count = 0;
    for (Manager manager = collector->has_nursery ? MANAGER_YOUNG : MANAGER_FULL; manager < MANAGER_COUNT;
         manager++) {
        if (pool == NULL || manager_pool(manager) == pool_of_bean(ref_of(pool))) wanted[count++] = manager;
    }
    Class *class = library_load(thread, "java/lang/management/MemoryManagerMXBean");
    Handle array = handle_new(thread, array_new_of(thread, class, count));
    for (size_t i = 0; i < count; i++) array_put(thread, array, i, deref(manager_bean(thread, wanted[i])));
    return LOCAL(deref(array));
}

static jint get_collection_attributes(JNIEnv *env, jobject bean, CollectionAttribute *attributes,
                                      jint capacity) {
    (void)env, (void)bean;
    jint count = MIN(capacity, PHASE_COUNT);
    for (jint i = 0; i < count; i++)
        attributes[i] = (CollectionAttribute){phase_names[i], TYPE_LONG, "Nanoseconds spent in this phase"};
    return count;
}

void usages_fill(Thread *thread, Handle array, const Collection *collection, bool after) {
    for (Pool pool = 0; pool < POOL_COUNT; pool++)
        array_put(thread, array, pool,
                  pool_usage_object(thread, pool, pool_usage_around(pool, collection, after)));
}

static void get_last_collection(JNIEnv *env, jobject bean, CollectionReport *report) {
    ENTER_VM(env);
    const CollectionTotals *totals = manager_totals(manager_of_bean(ref_of(bean)));
    // This is a copy, because making the report may cause another collection.
    Collection last = totals->last;
    report->number = (jlong)totals->count;
    report->start_millis = last.start / NANOS_PER_MILLI;
    report->end_millis = (last.start + last.duration) / NANOS_PER_MILLI;
    report->attribute_count = MIN(report->attribute_capacity, PHASE_COUNT);
    for (jint i = 0; i < report->attribute_count; i++) report->attributes[i].j = last.phases[i];
    usages_fill(thread, handle_of(report->usages_before), &last, false);
    usages_fill(thread, handle_of(report->usages_after), &last, true);
}

void management_add_collectors(ManagementTable *table) {
    table->get_memory_managers = get_memory_managers;
    table->get_collection_attributes = get_collection_attributes;
    table->get_last_collection = get_last_collection;
}
