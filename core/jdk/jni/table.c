#include "core/jdk/jni/table.h"

enum { RESERVED_ENTRIES = 4 };

_Static_assert(offsetof(JniTable, named.GetModule) == (JNI_IS_VIRTUAL_THREAD - 1) * sizeof(void *),
               "the newer functions follow the last one of JDK 17");

const JniTable *jni_table_create(void) {
    static JniTable table;
    jni_add_arrays(&table);
    jni_add_binding(&table);
    jni_add_buffers(&table);
    jni_add_calls(&table);
    jni_add_classes(&table);
    jni_add_exceptions(&table);
    jni_add_fields(&table);
    jni_add_invocation(&table);
    jni_add_objects(&table);
    jni_add_references(&table);
    jni_add_strings(&table);
    for (size_t i = RESERVED_ENTRIES; i < JNI_TABLE_LENGTH; i++) CHECK(table.numbered[i] != NULL);
    return &table;
}
