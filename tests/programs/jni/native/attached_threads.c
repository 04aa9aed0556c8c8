// Uses monitors and the invocation API, from Java's threads and from one of its own.
#include "tests/programs/jni/native/natives.h"

#include <pthread.h>

typedef struct {
    JavaVM *vm;
    jclass class;
    jboolean daemon;
} Job;

NATIVE(void, AttachedThreads, lockAndUnlock, jobject lock) {
    jmethodID show_ownership = JNI(GetStaticMethodID, self, "showOwnership", "(Ljava/lang/Object;)V");
    for (int i = 0; i < 2; i++) SHOW("enter: %d", JNI(MonitorEnter, lock));
    collect(env);
    for (int i = 0; i < 3; i++) {
        JNI(CallStaticVoidMethod, self, show_ownership, lock);
        show_exception(env, JNI(MonitorExit, lock) == JNI_OK ? "exit" : "exit refused");
    }
}

static void *run_attached(void *argument) {
    Job *job = argument;
    JavaVM *vm = job->vm;
    JNIEnv *env;
    JNIEnv *again;
    JavaVMAttachArgs options = {.version = JNI_VERSION_10, .name = "made in C"};
    SHOW("before: %d", (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_10));
    __auto_type attach = job->daemon ? (*vm)->AttachCurrentThreadAsDaemon : (*vm)->AttachCurrentThread;
    SHOW("attach: %d", attach(vm, (void **)&env, &options));
    SHOW("attach again: %d", (*vm)->AttachCurrentThread(vm, (void **)&again, NULL));
    // With no Java frame to take a loader from, FindClass asks the system class loader.
    SHOW("same: %d %d", env == again, JNI(IsSameObject, JNI(FindClass, "jni/AttachedThreads"), job->class));
    JNI(MonitorEnter, job->class);
    JNI(CallStaticVoidMethod, job->class, JNI(GetStaticMethodID, job->class, "callback", "()V"));
    SHOW("detach: %d", (*vm)->DetachCurrentThread(vm));
    SHOW("after: %d", (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_10));
    return NULL;
}

NATIVE(void, AttachedThreads, runAttached, jboolean daemon) {
    Job job = {.class = JNI(NewGlobalRef, self), .daemon = daemon};
    JNI(GetJavaVM, &job.vm);
    void *unused;
    SHOW("an unknown version: %d", (*job.vm)->GetEnv(job.vm, &unused, 0x7ff0000));
    SHOW("detaching under Java frames: %d", (*job.vm)->DetachCurrentThread(job.vm));
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_attached, &job) != 0) JNI(FatalError, "cannot start a thread");
    pthread_join(thread, NULL);
    JNI(DeleteGlobalRef, job.class);
}
