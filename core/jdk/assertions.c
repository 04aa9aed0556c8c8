// -ea and -da, as the class library asks about them.

#include <string.h>

#include "core/base/options.h"
#include "core/jdk/entry.h"
#include "core/runtime/modules.h"
#include "core/runtime/strings.h"

// How closely a rule fits a class: a rule for the class beats any for a package, and a longer package name
// beats a shorter one. 0 if it does not apply.
static size_t closeness(const AssertionRule *rule, const Class *class) {
    size_t length = strlen(rule->name);
    if (!rule->is_package) return strcmp(rule->name, class->name->text) == 0 ? SIZE_MAX : 0;
    const char *package = class->package->name->text;
    return strncmp(package, rule->name, length) == 0 && (package[length] == '\0' || package[length] == '/')
               ? length + 1
               : 0;
}

EXPORTED(jboolean JVM_DesiredAssertionStatus(JNIEnv *env, jclass ignored, jclass mirror)) {
    (void)ignored;
    ENTER_VM(env);
    const Class *class = class_of_jclass(mirror);
    bool enabled = class->loader == boot_loader ? options.system_assertions : options.user_assertions;
    size_t closest = 1;
    vector_each(rule, &options.assertion_rules) {
        if (closeness(rule, class) < closest) continue;
        closest = closeness(rule, class);
        enabled = rule->enabled;
    }
    return enabled && class->file != NULL;
}

static void list_rules(Thread *thread, Handle directives, bool for_packages, const char *names_field,
                       const char *flags_field) {
    size_t count = 0;
    vector_each(rule, &options.assertion_rules) count += rule->is_package == for_packages;
    Handle names = handle_new(thread, array_new_of(thread, known.string, count));
    Handle flags =
        handle_new(thread, heap_new_array(thread, class_primitive_array(TYPE_BOOLEAN), (int32_t)count));
    if (thread->exception != 0) return;
    size_t index = 0;
    vector_each(rule, &options.assertion_rules) {
        if (rule->is_package != for_packages) continue;
        SCOPED_TEXT(name);
        descriptor_print_name(&name, rule->name);
        ARRAY_DATA(bool, deref(flags))[index] = rule->enabled;
        array_put(thread, names, index++, string_from_utf8(thread, text_string(&name)));
    }
    const Class *class = class_of(deref(directives));
    field_set(deref(directives), library_field(class, names_field)->offset, deref(names));
    field_set(deref(directives), library_field(class, flags_field)->offset, deref(flags));
}

EXPORTED(jobject JVM_AssertionStatusDirectives(JNIEnv *env, jclass ignored)) {
    (void)ignored;
    ENTER_VM(env);
    Handle directives = handle_new(thread, construct(thread, "java/lang/AssertionStatusDirectives", "()V"));
    if (directives == NULL) return NULL;
    FIELD(bool, *directives, "deflt") = options.user_assertions;
    list_rules(thread, directives, false, "classes", "classEnabled");
    list_rules(thread, directives, true, "packages", "packageEnabled");
    return LOCAL(*directives);
}
