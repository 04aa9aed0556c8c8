// Services of the operating system that the JDK's native libraries get through the VM.

#include <dlfcn.h>
#include <stdio.h>

#include "core/jdk/entry.h"
#include "core/jdk/jni/table.h"
#include "core/runtime/boot_path.h"
#include "threads/thread_list.h"

EXPORTED(void *JVM_LoadLibrary(const char *path, jboolean must_load)) {
    void *library = dlopen(path, RTLD_LAZY);
    if (library != NULL || !must_load) return library;
    ENTER_VM((JNIEnv *)thread_current());
    throw_new(thread, "java/lang/UnsatisfiedLinkError", "%s: %s", path, dlerror());
    return NULL;
}

EXPORTED(void *JVM_LoadZipLibrary(void)) {
    return boot_path_open_library("zip");
}

EXPORTED(void JVM_UnloadLibrary(void *library)) {
    dlclose(library);
}

EXPORTED(void *JVM_FindLibraryEntry(void *library, const char *name)) {
    return dlsym(library, name);
}

EXPORTED(jboolean JVM_IsSupportedJNIVersion(jint version)) {
    return jni_version_is_supported(version);
}

EXPORTED(jboolean JVM_IsStaticallyLinked(void)) {
    return false;
}

EXPORTED(char *JVM_NativePath(char *path)) {
    return path;
}

EXPORTED(void *JVM_RawMonitorCreate(void)) {
    pthread_mutex_t *mutex = memory_allocate(sizeof(pthread_mutex_t));
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(mutex, &attributes);
    pthread_mutexattr_destroy(&attributes);
    return mutex;
}

EXPORTED(void JVM_RawMonitorDestroy(void *mutex)) {
    pthread_mutex_destroy(mutex);
    free(mutex);
}

EXPORTED(jint JVM_RawMonitorEnter(void *mutex)) {
    return pthread_mutex_lock(mutex);
}

EXPORTED(void JVM_RawMonitorExit(void *mutex)) {
    pthread_mutex_unlock(mutex);
}

// Unlike vsnprintf, it returns -1 if the text does not fit.
EXPORTED(int jio_vsnprintf(char *buffer, size_t size, const char *format, va_list arguments)) {
    int length = (intptr_t)size <= 0 ? -1 : vsnprintf(buffer, size, format, arguments);
    return length >= 0 && (size_t)length < size ? length : -1;
}

EXPORTED(int jio_snprintf(char *buffer, size_t size, const char *format, ...)) {
    va_list arguments;
    va_start(arguments, format);
    int length = jio_vsnprintf(buffer, size, format, arguments);
    va_end(arguments);
    return length;
}

EXPORTED(int jio_vfprintf(FILE *file, const char *format, va_list arguments)) {
    return vfprintf(file, format, arguments);
}

EXPORTED(int jio_fprintf(FILE *file, const char *format, ...)) {
    va_list arguments;
    va_start(arguments, format);
    int length = vfprintf(file, format, arguments);
    va_end(arguments);
    return length;
}
