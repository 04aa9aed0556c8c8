// A JVM as the lab knows it: a command, and a digest that changes when the JVM does.
#pragma once

#include "experiments/lab/model/modules.h"
#include "experiments/lab/run/fingerprints.h"

typedef struct {
    const char *path;
    const char *digest;
    const char *version; // For Cupper, that of its class library.
} Vm;

Modules *vm_ask_modules(const char *cupper, GError **error);

// The home of the JDK whose class library Cupper runs on, and whose bin/java is HotSpot.
const char *vm_ask_host_jdk(const char *cupper, GError **error);

bool vm_identify_cupper(const char *cupper, const char *host_jdk, Fingerprints *fingerprints, Vm *vm,
                        GError **error);
bool vm_identify_java(const char *java, Fingerprints *fingerprints, Vm *vm, GError **error);
