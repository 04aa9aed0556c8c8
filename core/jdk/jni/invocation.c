// The invocation API: how a program in C, the launcher included, starts the VM and lends it threads.

#include "core/jdk/boot.h"
#include "core/jdk/jni/table.h"
#include "core/runtime/java_thread.h"
#include "threads/thread_list.h"

// A process gets one VM, once.
typedef enum Life { VM_UNBORN, VM_RUNNING, VM_DESTROYED } Life;

static _Atomic Life life;
// Where an attached thread goes unless it names a group.
static Handle main_thread_group;

// Each version of JNI, with the oldest of the supported JDKs that has it.
static const struct {
    jint number;
    uint32_t release;
} versions[] = {
    {JNI_VERSION_1_1, 17}, {JNI_VERSION_1_2, 17}, {JNI_VERSION_1_4, 17}, {JNI_VERSION_1_6, 17},
    {JNI_VERSION_1_8, 17}, {JNI_VERSION_9, 17},   {JNI_VERSION_10, 17},  {19 << 16, 21},
    {20 << 16, 21},        {21 << 16, 21},        {24 << 16, 25},
};

// Before the boot the host JDK is not known, and every version passes.
bool jni_version_is_supported(jint version) {
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        if (versions[i].number == version) return jdk_release == 0 || versions[i].release <= jdk_release;
    }
    return false;
}

static jint get_version(JNIEnv *env) {
    (void)env;
    size_t newest = COUNT_OF(versions) - 1;
    while (versions[newest].release > jdk_release) newest--;
    return versions[newest].number;
}

static Thread *attached_thread(void) {
    return life == VM_RUNNING ? thread_current() : NULL;
}

// JVMTI is asked for through this function too, and so is refused as an unknown version.
static jint get_env(JavaVM *vm, void **env, jint version) {
    (void)vm;
    Thread *thread = attached_thread();
    *env = jni_version_is_supported(version) ? thread : NULL;
    return thread == NULL ? JNI_EDETACHED : *env == NULL ? JNI_EVERSION : JNI_OK;
}

static jint attach(void **env, const JavaVMAttachArgs *arguments, bool daemon) {
    if (life != VM_RUNNING) return JNI_ERR;
    *env = thread_current();
    if (*env != NULL) return JNI_OK;
    Thread *thread = thread_attach(daemon);
    if (thread == NULL) return JNI_ENOMEM;
    JavaVMAttachArgs given = {0};
    if (arguments != NULL && jni_version_is_supported(arguments->version)) given = *arguments;
    thread_create_object(thread, given.group != NULL ? handle_of(given.group) : main_thread_group,
                         given.name);
    if (thread->exception != 0) {
        thread->exception = 0;
        thread_detach(thread);
        return JNI_ERR;
    }
    thread_leave_java(thread, THREAD_IN_NATIVE);
    *env = thread;
    return JNI_OK;
}

static jint attach_thread(JavaVM *vm, void **env, void *arguments) {
    (void)vm;
    return attach(env, arguments, false);
}

static jint attach_daemon(JavaVM *vm, void **env, void *arguments) {
    (void)vm;
    return attach(env, arguments, true);
}

static jint detach_thread(JavaVM *vm) {
    (void)vm;
    if (life != VM_RUNNING) return JNI_ERR;
    Thread *thread = thread_current();
    if (thread == NULL) return JNI_OK;
    if (thread->fp != NULL) return JNI_ERR;
    thread_enter_java(thread);
    thread_detach(thread);
    return JNI_OK;
}

static jint destroy_vm(JavaVM *vm) {
    (void)vm;
    void *env = NULL;
    jint status =
        attach(&env, &(JavaVMAttachArgs){.version = JNI_VERSION_10, .name = "DestroyJavaVM"}, false);
    if (status != JNI_OK) return status;
    Thread *thread = env;
    if (thread->fp != NULL) return JNI_ERR;
    thread_enter_java(thread);
    thread->exception = 0;
    vm_destroy(thread);
    life = VM_DESTROYED;
    return JNI_OK;
}

static JavaVM the_vm = &(const struct JNIInvokeInterface_){
    .DestroyJavaVM = destroy_vm,
    .AttachCurrentThread = attach_thread,
    .DetachCurrentThread = detach_thread,
    .GetEnv = get_env,
    .AttachCurrentThreadAsDaemon = attach_daemon,
};

static jint get_java_vm(JNIEnv *env, JavaVM **vm) {
    (void)env;
    *vm = &the_vm;
    return JNI_OK;
}

void jni_add_invocation(JniTable *table) {
    table->named.GetVersion = get_version;
    table->named.GetJavaVM = get_java_vm;
}

// Version 1.1 had arguments of another layout. The launcher asks with it for a default stack size, and makes
// its own choice when it is refused.
JNIEXPORT jint JNI_GetDefaultJavaVMInitArgs(void *args) {
    jint version = ((const JavaVMInitArgs *)args)->version;
    return version != JNI_VERSION_1_1 && jni_version_is_supported(version) ? JNI_OK : JNI_ERR;
}

JNIEXPORT jint JNI_CreateJavaVM(JavaVM **pvm, void **penv, void *args) {
    if (JNI_GetDefaultJavaVMInitArgs(args) != JNI_OK) return JNI_EVERSION;
    Life earlier = VM_UNBORN;
    if (!atomic_compare_exchange_strong(&life, &earlier, VM_RUNNING))
        return earlier == VM_RUNNING ? JNI_EEXIST : JNI_ERR;
    jni_function_table = jni_table_create();
    Thread *thread = vm_boot(args);
    if (thread == NULL) {
        life = VM_DESTROYED;
        return JNI_ERR;
    }
    Ref group = call_virtual(thread, &thread->object, "getThreadGroup", "()Ljava/lang/ThreadGroup;").as_ref;
    main_thread_group = global_handle_new(HANDLE_STRONG, group);
    thread_leave_java(thread, THREAD_IN_NATIVE);
    *pvm = &the_vm;
    *penv = thread;
    return JNI_OK;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
JNIEXPORT jint JNI_GetCreatedJavaVMs(JavaVM **vms, jsize capacity, jsize *count) {
    bool exists = life == VM_RUNNING && boot_end_millis != 0;
    if (count != NULL) *count = exists;
    if (exists && capacity > 0) vms[0] = &the_vm;
    return JNI_OK;
}
