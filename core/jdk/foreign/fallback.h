// Foreign functions (java.lang.foreign), on JDK 21 and 25.
//
// A VM that generates no stubs for them can leave the work to the class library's fallback linker, which
// lays out the arguments in Java and needs only libffi underneath. No JDK for Linux on these processors ships
// its native library, so the VM supplies the natives of this class.
#pragma once

#define FALLBACK_CLASS "jdk/internal/foreign/abi/fallback/LibFallback"
