// What the module system asks of the VM.

#include "core/jdk/entry.h"
#include "core/runtime/load.h"
#include "core/runtime/modules.h"

static Module *optional_module(jobject module) {
    return module == NULL ? NULL : module_of_object(ref_of(module));
}

EXPORTED(void JVM_DefineModule(JNIEnv *env, jobject module, jboolean is_open, jstring version,
                               jstring location, jobjectArray packages)) {
    ENTER_VM(env);
    module_define(ref_of(module), is_open, ref_of(version), ref_of(location), ref_of(packages));
}

EXPORTED(void JVM_SetBootLoaderUnnamedModule(JNIEnv *env, jobject module)) {
    ENTER_VM(env);
    *boot_loader->unnamed_module->object = ref_of(module);
}

EXPORTED(void JVM_AddReadsModule(JNIEnv *env, jobject from, jobject to)) {
    ENTER_VM(env);
    module_add_reads(module_of_object(ref_of(from)), optional_module(to));
}

EXPORTED(void JVM_AddModuleExports(JNIEnv *env, jobject from, jstring package, jobject to)) {
    ENTER_VM(env);
    module_add_export(module_of_object(ref_of(from)), ref_of(package), optional_module(to));
}

EXPORTED(void JVM_AddModuleExportsToAllUnnamed(JNIEnv *env, jobject from, jstring package)) {
    JVM_AddModuleExports(env, from, package, NULL);
}

EXPORTED(void JVM_AddModuleExportsToAll(JNIEnv *env, jobject from, jstring package)) {
    ENTER_VM(env);
    module_export_to_all(module_of_object(ref_of(from)), ref_of(package));
}
