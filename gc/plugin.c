#include "gc/plugin.h"

#include <dlfcn.h>
#include <string.h>

#include "core/base/text.h"
#include "gc/heap.h"

static const Collector *announced;

void plugin_announce(const Collector *descriptor) {
    announced = descriptor;
}

bool plugin_is_path(const char *value) {
    const char *suffix = strrchr(value, '.');
    return strchr(value, '/') != NULL || (suffix != NULL && strcmp(suffix, ".so") == 0);
}

static const char *fault_in(const Collector *descriptor) {
    if (descriptor == NULL) return "it has no PLUGIN_COLLECTOR";
    if (descriptor->name == NULL || descriptor->refill == NULL) return "it lacks a name or a refill function";
    if (descriptor->allocator == ALLOCATOR_CALL && descriptor->allocate == NULL)
        return "it asks for ALLOCATOR_CALL, and has no allocate function";
    for (size_t i = 0; collectors[i] != NULL; i++) {
        if (strcmp(collectors[i]->name, descriptor->name) == 0)
            return "it has the name of a built-in collector";
    }
    return NULL;
}

const Collector *plugin_load(const char *path) {
    // A program that embeds the VM may have loaded it privately.
    Dl_info self;
    if (dladdr((void *)plugin_load, &self) != 0) dlopen(self.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
    SCOPED_TEXT(file);
    text_add(&file, "%s%s", strchr(path, '/') == NULL ? "./" : "", path);
    const char *fault = dlopen(text_string(&file), RTLD_NOW) != NULL ? fault_in(announced) : dlerror();
    if (fault == NULL) return announced;
    if (strstr(fault, "undefined symbol: cupper_") != NULL)
        fault = "it was built with the headers of another build of Cupper; compile it again with this one's";
    refuse("cannot use the collector %s: %s", path, fault);
}
