// The system properties that come from the VM, and its command line.

#include <dlfcn.h>
#include <string.h>

#include "core/base/options.h"
#include "core/jdk/boot.h"
#include "core/jdk/entry.h"
#include "core/runtime/boot_path.h"
#include "core/runtime/selection.h"
#include "core/runtime/stats.h"
#include "core/runtime/strings.h"

// Where Debian's JDK and others look for native libraries.
#define LIBRARY_PATH                                                                                       \
    "/usr/java/packages/lib:/usr/lib/" CPU_MULTIARCH "/jni:/lib/" CPU_MULTIARCH ":/usr/lib/" CPU_MULTIARCH \
    ":/usr/lib/jni:/usr/lib64:/lib64:/lib:/usr/lib"

// The list holds keys and values in turn. A later value for a key overrides an earlier one.
PRINTF_LIKE(3) static void add(StringList *list, const char *key, const char *format, ...) {
    SCOPED_TEXT(value);
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&value, format, arguments);
    va_end(arguments);
    vector_push(list, key);
    vector_push(list, symbol_of(text_string(&value))->text);
}

// No -D overrides these.
static void add_identity(StringList *list) {
    add(list, "java.vm.specification.name", "Java Virtual Machine Specification");
    add(list, "java.vm.specification.vendor", "Oracle Corporation");
    add(list, "java.vm.specification.version", "%u", jdk_release);
    add(list, "java.vm.name", "Cupper 64-Bit VM");
    add(list, "java.vm.version", CUPPER_VERSION);
    add(list, "java.vm.info", "%s", selection_summary());
}

static void add_defaults(StringList *list) {
    const char *libraries = getenv("LD_LIBRARY_PATH");
    add(list, "java.vm.vendor", "The Cupper project");
    add(list, "jdk.debug", "release");
    add(list, "java.home", "%s", java_home);
    add(list, "java.class.path", "%s", "");
    add(list, "sun.boot.library.path", "%s/lib", host_jdk);
    add(list, "java.library.path", "%s%s" LIBRARY_PATH, libraries != NULL ? libraries : "",
        libraries != NULL ? ":" : "");
    if (options.max_direct_memory != 0)
        add(list, "sun.nio.MaxDirectMemorySize", "%zu", options.max_direct_memory);
    SCOPED_TEXT(appended);
    vector_each(path, &options.boot_path) text_add(&appended, "%s%s", appended.count > 0 ? ":" : "", *path);
    if (appended.count > 0) add(list, "jdk.boot.class.path.append", "%s", appended.items);
}

// Text from the command line is in the platform's encoding, which libjava knows.
static jobjectArray platform_strings(JNIEnv *env, const StringList *texts) {
    jstring (*decode)(JNIEnv *env, const char *text) =
        dlsym(boot_path_open_library("java"), "JNU_NewStringPlatform");
    jobjectArray array = (*env)->NewObjectArray(env, (jsize)texts->count, (jclass)known.string->mirror, NULL);
    for (size_t i = 0; array != NULL && i < texts->count; i++) {
        jstring string = decode(env, texts->items[i]);
        if (string == NULL) return NULL;
        (*env)->SetObjectArrayElement(env, array, (jsize)i, string);
        (*env)->DeleteLocalRef(env, string);
    }
    return array;
}

EXPORTED(jobjectArray JVM_GetProperties(JNIEnv *env)) {
    StringList list = {0};
    add_defaults(&list);
    vector_each(property, &options.properties) {
        size_t length = strcspn(*property, "=");
        add(&list, symbol_intern(*property, length)->text, "%s",
            *property + length + ((*property)[length] == '='));
    }
    add_identity(&list);
    jobjectArray array = platform_strings(env, &list);
    vector_free(&list);
    return array;
}

EXPORTED(jobjectArray JVM_GetVmArguments(JNIEnv *env)) {
    return platform_strings(env, &options.arguments);
}

EXPORTED(jstring JVM_GetTemporaryDirectory(JNIEnv *env)) {
    ENTER_VM(env);
    return LOCAL(string_from_utf8(thread, "/tmp"));
}
