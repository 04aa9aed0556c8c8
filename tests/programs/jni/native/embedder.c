// A program that loads a VM, uses it from two threads, and destroys it.
// usage: embedder LIBJVM CLASS-PATH-OPTION destroy|exit|refuse
#include "tests/programs/jni/native/natives.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static JavaVM *vm;
static __typeof__(JNI_CreateJavaVM) *create_vm;
static __typeof__(JNI_GetCreatedJavaVMs) *get_created_vms;

static void count_vms(const char *when) {
    JavaVM *found = NULL;
    jsize count = -1;
    jint status = get_created_vms(&found, 1, &count);
    SHOW("VMs %s: %d %d %d", when, status, count, count == 0 || found == vm);
}

static void greet(JNIEnv *env) {
    jclass class = JNI(FindClass, "jni/Embedding");
    jmethodID method = JNI(GetStaticMethodID, class, "greet", "(Ljava/lang/String;)Ljava/lang/String;");
    jstring greeting = JNI(CallStaticObjectMethod, class, method, JNI(NewStringUTF, "C"));
    const char *text = JNI(GetStringUTFChars, greeting, NULL);
    SHOW("%s", text);
    JNI(ReleaseStringUTFChars, greeting, text);
}

static void *greet_attached(void *unused) {
    JNIEnv *env;
    SHOW("detach before attaching: %d", (*vm)->DetachCurrentThread(vm));
    SHOW("attach: %d", (*vm)->AttachCurrentThread(vm, (void **)&env, NULL));
    greet(env);
    SHOW("detach: %d", (*vm)->DetachCurrentThread(vm));
    return unused;
}

static void destroy(JNIEnv *env) {
    jclass class = JNI(FindClass, "jni/Embedding");
    JNI(CallStaticVoidMethod, class, JNI(GetStaticMethodID, class, "leaveWork", "()V"));
    JNI(SetStaticBooleanField, class, JNI(GetStaticFieldID, class, "destroying", "Z"), JNI_TRUE);
    SHOW("destroy: %d", (*vm)->DestroyJavaVM(vm));
}

static void on_exit_from_java(jint status) {
    SHOW("exit hook: %d", status);
}

static void exit_from_java(JNIEnv *env) {
    jclass class = JNI(FindClass, "java/lang/System");
    JNI(CallStaticVoidMethod, class, JNI(GetStaticMethodID, class, "exit", "(I)V"), 9);
}

int main(int count, char **words) {
    void *library = count == 4 ? dlopen(words[1], RTLD_NOW | RTLD_GLOBAL) : NULL;
    if (library == NULL) return 2;
    create_vm = dlsym(library, "JNI_CreateJavaVM");
    get_created_vms = dlsym(library, "JNI_GetCreatedJavaVMs");
    __typeof__(JNI_GetDefaultJavaVMInitArgs) *get_defaults = dlsym(library, "JNI_GetDefaultJavaVMInitArgs");
    SHOW("defaults: %d %d", get_defaults(&(JavaVMInitArgs){.version = JNI_VERSION_10}),
         get_defaults(&(JavaVMInitArgs){.version = 0x7ff0000}));
    count_vms("at first");

    JavaVMOption options[] = {{words[2], NULL},    {"-Xmx16m", NULL},           {"-Dmarker=set", NULL},
                              {"-Xunheard", NULL}, {"exit", on_exit_from_java}, {"abort", NULL},
                              {"vfprintf", NULL}};
    jboolean ignores_unknown = strcmp(words[3], "refuse") != 0;
    JavaVMInitArgs arguments = {JNI_VERSION_10, sizeof options / sizeof *options, options, ignores_unknown};
    JNIEnv *env;
    jint status = create_vm(&vm, (void **)&env, &arguments);
    SHOW("create: %d", status);
    if (status != JNI_OK) {
        count_vms("after the refusal");
        return 5;
    }
    if (strcmp(words[3], "exit") == 0) exit_from_java(env);
    count_vms("while it runs");
    JavaVM *second;
    JNIEnv *second_env;
    SHOW("create another: %d", create_vm(&second, (void **)&second_env, &arguments));
    greet(env);
    pthread_t thread;
    if (pthread_create(&thread, NULL, greet_attached, NULL) != 0) return 2;
    pthread_join(thread, NULL);

    destroy(env);
    count_vms("at last");
    SHOW("afterwards: %d", (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_10));
    return 7;
}
