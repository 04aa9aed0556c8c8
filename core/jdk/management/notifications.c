// Telling listeners of collections, and of the heap's usage crossing a threshold.
//
// No Java code can run in a collection, so each is queued for a thread of the VM's, which starts when a
// program first asks for any of this. Only that thread takes from the queue, in Java, and only a collection
// adds to it, so it needs no lock. Thresholds are compared with what each collection leaves.

#include <string.h>

#include "core/base/os.h"
#include "core/jdk/management/memory.h"
#include "core/jdk/management/table.h"
#include "core/runtime/java_thread.h"
#include "core/runtime/strings.h"
#include "threads/parking.h"

// The library also sets a lower threshold of each kind, always to the same value.
typedef enum ThresholdKind { USAGE_THRESHOLD = 901, COLLECTION_THRESHOLD = 903 } ThresholdKind;

typedef struct Threshold {
    _Atomic jlong bytes; // 0 switches it off.
    Handle _Atomic sensor;
    bool crossed;
} Threshold;

typedef struct Event {
    Collection collection;
    uint64_t number;
} Event;

// Listeners that cannot keep up lose the newest events.
enum { MAX_EVENTS = 1024 };

static Threshold usage_threshold;
static Threshold collection_threshold;
static _Atomic bool has_listeners[MANAGER_COUNT];
static _Atomic bool wanted;
static Thread *_Atomic notifier;
static VECTOR(Event) events;

static void observe(const Collection *collection) {
    pools_note_peaks(collection);
    if (!wanted || events.count == MAX_EVENTS) return;
    vector_push(&events, (Event){*collection, collection_totals[!collection_is_young(collection)].count});
    if (notifier != NULL) thread_wake(notifier);
}

static void check_threshold(Thread *thread, Threshold *threshold, Usage usage, bool repeats) {
    if (threshold->sensor == NULL) return;
    bool crossed = threshold->bytes > 0 && (jlong)usage.used >= threshold->bytes;
    if (crossed && (repeats || !threshold->crossed)) {
        Handle object = handle_new(thread, pool_usage_object(thread, POOL_HEAP, usage));
        call_virtual(thread, threshold->sensor, "trigger", "(ILjava/lang/management/MemoryUsage;)V", 1,
                     object);
    }
    if (!crossed && threshold->crossed) call_virtual(thread, threshold->sensor, "clear", "()V");
    threshold->crossed = crossed;
}

static Handle usages(Thread *thread, const Collection *collection, bool after) {
    Class *class = library_load(thread, "java/lang/management/MemoryUsage");
    Handle array = handle_new(thread, array_new_of(thread, class, POOL_COUNT));
    usages_fill(thread, array, collection, after);
    return array;
}

static Ref describe(Thread *thread, Handle bean, const Event *event) {
    const Collection *collection = &event->collection;
    Handle phases = handle_new(thread, array_new_of(thread, known.object, PHASE_COUNT));
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        array_put(thread, phases, phase, box(thread, TYPE_LONG, slot_of_long(collection->phases[phase])));
    Handle builder = handle_new(thread, call_virtual(thread, bean, "getGcInfoBuilder", NULL).as_ref);
    Handle before = usages(thread, collection, false);
    Handle after = usages(thread, collection, true);
    return construct(thread, "com/sun/management/GcInfo",
                     "(Lcom/sun/management/internal/GcInfoBuilder;JJJ[Ljava/lang/management/MemoryUsage;"
                     "[Ljava/lang/management/MemoryUsage;[Ljava/lang/Object;)V",
                     builder, event->number, collection->start / NANOS_PER_MILLI,
                     (collection->start + collection->duration) / NANOS_PER_MILLI, before, after, phases);
}

static void announce(Thread *thread, const Event *event) {
    Manager manager = collection_is_young(&event->collection) ? MANAGER_YOUNG : MANAGER_FULL;
    if (!has_listeners[manager]) return;
    Handle bean = manager_bean(thread, manager);
    // Monitoring libraries match HotSpot's words.
    const char *words = manager == MANAGER_FULL ? "end of major GC" : "end of minor GC";
    Handle action = handle_new(thread, string_from_utf8(thread, words));
    Handle cause = handle_new(thread, string_from_utf8(thread, event->collection.cause));
    Handle name = handle_new(thread, GET_REF(*bean, "name"));
    Handle info = handle_new(thread, describe(thread, bean, event));
    call_virtual(thread, bean, "createGCNotification", NULL, clock_nanos(CLOCK_REALTIME) / NANOS_PER_MILLI,
                 name, action, cause, info);
}

static void notify_for_ever(Thread *thread) {
    notifier = thread;
    for (;;) {
        while (events.count == 0) thread_await_wake(thread, NO_DEADLINE);
        Event event = events.items[0];
        memmove(events.items, events.items + 1, --events.count * sizeof(Event));
        HANDLE_SCOPE(thread);
        Usage usage = pool_usage_around(POOL_HEAP, &event.collection, true);
        check_threshold(thread, &usage_threshold, usage, false);
        check_threshold(thread, &collection_threshold, usage, true);
        announce(thread, &event);
        // Neither a listener's failure nor a full heap may end the thread.
        thread->exception = 0;
    }
}

static void start_notifier(Thread *thread) {
    if (atomic_exchange(&wanted, true)) return;
    thread_start_service(thread, "Notification Thread", notify_for_ever);
    if (thread->exception != 0) wanted = false;
}

static void set_collection_notification(JNIEnv *env, jobject bean, jboolean enabled) {
    ENTER_VM(env);
    has_listeners[manager_of_bean(ref_of(bean))] = enabled;
    start_notifier(thread);
}

static Threshold *threshold_of(ThresholdKind kind) {
    return kind == USAGE_THRESHOLD        ? &usage_threshold
           : kind == COLLECTION_THRESHOLD ? &collection_threshold
                                          : NULL;
}

// The library refuses a threshold for any pool but the heap.
static void set_pool_sensor(JNIEnv *env, jobject pool, ThresholdKind kind, jobject sensor) {
    (void)pool;
    ENTER_VM(env);
    if (threshold_of(kind) != NULL) bean_keep(&threshold_of(kind)->sensor, ref_of(sensor));
    start_notifier(thread);
}

// Returns the earlier threshold.
static jlong set_pool_threshold(JNIEnv *env, jobject pool, ThresholdKind kind, jlong bytes) {
    (void)env, (void)pool;
    return threshold_of(kind) != NULL ? atomic_exchange(&threshold_of(kind)->bytes, bytes) : 0;
}

void management_add_notifications(ManagementTable *table) {
    collection_observer = observe;
    table->set_collection_notification = set_collection_notification;
    table->set_pool_sensor = set_pool_sensor;
    table->set_pool_threshold = set_pool_threshold;
}
