#include "core/inspect/patterns.h"

#include <fnmatch.h>
#include <string.h>

#include "core/runtime/modules.h"

bool class_is_programs(const Class *class) {
    if (class->file == NULL || class->loader->privileged || class->hidden || class->trusted_accessor)
        return false;
    // The application loader has the JDK's tools, among them the compiler that runs a source file.
    const Symbol *location = class->package->module->location;
    return location == NULL || strncmp(location->text, "jrt:", strlen("jrt:")) != 0;
}

static bool match(const char *list, const Class *class, const char *name) {
    for (size_t length = 0; *list != '\0'; list += length + (list[length] == ',')) {
        length = strcspn(list, ",");
        SCOPED_TEXT(pattern);
        text_add_bytes(&pattern, list, length);
        if (fnmatch(pattern.items, name, FNM_NOESCAPE) == 0 && (*list != '*' || class_is_programs(class)))
            return true;
    }
    return false;
}

bool patterns_match_class(const char *list, const Class *class) {
    SCOPED_TEXT(name);
    class_print_name(&name, class);
    return match(list, class, text_string(&name));
}

bool patterns_match_method(const char *list, const Method *method) {
    SCOPED_TEXT(name);
    method_print_name(&name, method);
    return match(list, method->holder, text_string(&name));
}

void patterns_warn_unmatched(const char *option, const char *list) {
    warn("%s=%s matches no bytecode method that ran; name one as package.Class.method, or several as "
         "'package.Class.*'",
         option, list);
}
