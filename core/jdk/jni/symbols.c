#include "core/jdk/jni/symbols.h"

#include <dlfcn.h>
#include <string.h>

#include "core/runtime/boot_path.h"
#include "core/runtime/exceptions.h"
#include "core/runtime/strings.h"

// The next UTF-16 unit of valid modified UTF-8.
static uint32_t next_unit(const char **cursor) {
    uint32_t unit = (uint8_t)*(*cursor)++;
    if (unit < 0x80) return unit;
    uint32_t more = unit < 0xE0 ? 1 : 2;
    for (unit &= 0x3FU >> more; more > 0; more--) unit = unit << 6 | ((uint8_t)*(*cursor)++ & 0x3FU);
    return unit;
}

static bool is_alphanumeric(uint32_t unit) {
    return (unit >= '0' && unit <= '9') || (unit >= 'a' && unit <= 'z') || (unit >= 'A' && unit <= 'Z');
}

// Appends a separator and the escaped text. It returns false if a digit from 0 to 3 would follow a separator,
// since that reads as an escape, and the result could then be the name of another method's function.
static bool add_mangled(Text *name, const char *text, size_t length) {
    static const char escaped[] = "_;[";
    text_add_bytes(name, "_", 1);
    for (const char *at = text; at < text + length;) {
        if (*at >= '0' && *at <= '3' && (at == text || at[-1] == '/')) return false;
        uint32_t unit = next_unit(&at);
        const char *escape = unit != 0 && unit < 0x80 ? strchr(escaped, (int)unit) : NULL;
        if (escape != NULL) {
            text_add(name, "_%td", escape - escaped + 1);
        } else if (unit == '/' || is_alphanumeric(unit)) {
            text_add_bytes(name, unit == '/' ? "_" : at - 1, 1);
        } else {
            text_add(name, "_0%04x", unit);
        }
    }
    return true;
}

// The VM opens libjava itself, because the class library needs it long before it can load libraries.
static void *find_in_libjava(const char *name) {
    static void *_Atomic libjava;
    if (libjava == NULL) libjava = boot_path_open_library("java");
    return dlsym(libjava, name);
}

static void *ask_loader(Thread *thread, const Method *method, const char *name) {
    HANDLE_SCOPE(thread);
    Handle loader = method->holder->loader->object;
    Handle symbol = handle_new(thread, string_from_utf8(thread, name));
    if (jdk_release < 25) {
        return call_static(thread, "java/lang/ClassLoader", "findNative",
                           "(Ljava/lang/ClassLoader;Ljava/lang/String;)J", loader, symbol)
            .as_pointer;
    }
    Handle method_name = handle_new(thread, string_from_utf8(thread, method->name->text));
    return call_static(thread, "java/lang/ClassLoader", "findNative",
                       "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;)J",
                       loader, method->holder->mirror, symbol, method_name)
        .as_pointer;
}

// Returns how many of the two names are usable. The long one adds the parameter types, to tell overloaded
// methods apart.
static size_t mangle(const Method *method, Text *short_name, Text *long_name) {
    const Symbol *class_name = method->holder->name;
    text_add_bytes(short_name, "Java", strlen("Java"));
    if (!add_mangled(short_name, class_name->text, class_name->length)) return 0;
    if (!add_mangled(short_name, method->name->text, method->name->length)) return 0;
    const char *parameters = method->descriptor->text + 1;
    size_t length = (size_t)(descriptor_return_type(method->descriptor) - 1 - parameters);
    text_add(long_name, "%s_", short_name->items);
    return add_mangled(long_name, parameters, length) ? 2 : 1;
}

void *native_symbol_find(Thread *thread, const Method *method) {
    SCOPED_TEXT(short_name);
    SCOPED_TEXT(long_name);
    size_t count = mangle(method, &short_name, &long_name);
    const char *names[] = {short_name.items, long_name.items};
    void *function = NULL;
    for (size_t i = 0; i < count && function == NULL && method->holder->loader == boot_loader; i++)
        function = find_in_libjava(names[i]);
    for (size_t i = 0; i < count && function == NULL && thread->exception == 0; i++)
        function = ask_loader(thread, method, names[i]);
    if (thread->exception != 0) return NULL;
    if (function == NULL) {
        SCOPED_TEXT(message);
        describe_method(&message, method->holder, method->name, method->descriptor);
        throw_new(thread, "java/lang/UnsatisfiedLinkError", "%s", message.items);
    }
    return function;
}
