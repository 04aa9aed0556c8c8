// Where the boot loader finds class files: the JDK's module image, --patch-module, and -Xbootclasspath/a.
// The JDK's own libjimage and libzip read them.
#pragma once

#include "core/classfile/classfile.h"

// `home` is the host JDK. If its image cannot be opened, the process ends with a message.
void boot_path_start(const char *home);

typedef struct BootClass {
    Bytes bytes; // In the arena. `start` is NULL if the class was not found.
    bool from_image;
    const char *source; // The folder or jar, if it is not from the image.
} BootClass;

// Looks in a module or, if that is NULL, on the appended path.
BootClass boot_path_read(const Symbol *module, const Symbol *name, Arena *arena);

// Opens one of the host JDK's libraries, such as "java" for libjava.so. It is fatal if that fails.
void *boot_path_open_library(const char *name);
