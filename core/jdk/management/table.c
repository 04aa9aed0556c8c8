#include "core/jdk/management/table.h"

#include <string.h>

#include "core/runtime/exceptions.h"

enum { VERSION_OF_17 = 0x20030000, VERSION_OF_21 = 0x20040000 };

// The library throws UnsupportedOperationException for whatever is not listed here: the time spent
// compiling, the time spent waiting for locks, and diagnostic commands.
enum {
    SUPPORTS_MEMORY_THRESHOLDS = 1 << 0,
    SUPPORTS_OWN_CPU_TIME = 1 << 3,
    SUPPORTS_OTHERS_CPU_TIME = 1 << 4,
    SUPPORTS_LOCKED_MONITORS = 1 << 5,
    SUPPORTS_LOCKED_SYNCHRONIZERS = 1 << 6,
    SUPPORTS_ALLOCATED_BYTES = 1 << 7,
};

static ManagementTable table;

static jint get_version(JNIEnv *env) {
    (void)env;
    return jdk_release >= 21 ? VERSION_OF_21 : VERSION_OF_17;
}

static jint get_optional_support(JNIEnv *env, uint32_t *support) {
    (void)env;
    *support = SUPPORTS_MEMORY_THRESHOLDS | SUPPORTS_OWN_CPU_TIME | SUPPORTS_OTHERS_CPU_TIME |
               SUPPORTS_LOCKED_MONITORS | SUPPORTS_LOCKED_SYNCHRONIZERS | SUPPORTS_ALLOCATED_BYTES;
    return JNI_OK;
}

static intptr_t unsupported(JNIEnv *env, const char *feature) {
    ENTER_VM(env);
    throw_unsupported(thread, feature);
    return 0;
}

// These ignore their other arguments, and their 0 serves as a result of any type.
static intptr_t refuse_heap_dump(JNIEnv *env) {
    return unsupported(env, "heap dumps");
}

static intptr_t refuse_diagnostic_command(JNIEnv *env) {
    return unsupported(env, "diagnostic commands");
}

static intptr_t refuse_internal_thread_times(JNIEnv *env) {
    return unsupported(env, "timing the VM's internal threads");
}

static intptr_t refuse_set_flag(JNIEnv *env) {
    return unsupported(env, "changing a VM option while it runs");
}

// JDK 17 got one function late, and put it in the spare entry so as not to move the others.
static void rearrange_for_17(void) {
    table.spare = table.get_total_allocated_bytes;
    char *moved = (char *)&table.get_allocated_bytes_of_one;
    memmove(moved - sizeof(void *), moved, (size_t)((char *)(&table + 1) - moved));
}

static void fill_table(void) {
    table.get_version = get_version;
    table.get_optional_support = get_optional_support;
    table.dump_heap = refuse_heap_dump;
    table.get_internal_thread_times = refuse_internal_thread_times;
    table.set_flag = refuse_set_flag;
    for (size_t i = 0; i < COUNT_OF(table.diagnostic_commands); i++)
        table.diagnostic_commands[i] = refuse_diagnostic_command;
    management_add_attributes(&table);
    management_add_collectors(&table);
    management_add_flags(&table);
    management_add_notifications(&table);
    management_add_pools(&table);
    management_add_threads(&table);
    if (jdk_release < 21) rearrange_for_17();
}

EXPORTED(void *JVM_GetManagement(jint version)) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_table);
    return version == get_version(NULL) ? &table : NULL;
}
