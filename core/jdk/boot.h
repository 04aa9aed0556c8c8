// Starting the VM and the class library.
#pragma once

#include <jni.h>

#include "core/model/thread.h"

// The JDK that supplies the class library, and the folder that programs are told is java.home. Under the
// `cupper` launcher the second is an overlay of the first, in which every tool runs on Cupper.
extern const char *host_jdk INTERNAL;
extern const char *java_home INTERNAL;
// Milliseconds since 1970 when the boot ended, or 0 until then.
extern _Atomic int64_t boot_end_millis INTERNAL;

// Takes the options and boots, on the calling thread, which it returns attached and in Java.
// `jni_function_table` must be set. It returns NULL if an option is unknown. Any other failure ends the
// process with a message.
Thread *vm_boot(const JavaVMInitArgs *arguments);

// DestroyJavaVM, for a thread in Java: waits for the other threads that are not daemons, runs the shutdown
// hooks, and stops the VM for good.
void vm_destroy(Thread *thread);
