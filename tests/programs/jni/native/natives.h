// What the native halves of the programs in this folder share. Each half is named after its Java class.
#pragma once

#include <jni.h>
#include <stdio.h>
#include <unistd.h>

#define UNUSED __attribute__((unused))

// Declares and then defines the native method jni.CLASS.NAME, whose first parameters are `env` and `self`.
#define NATIVE(type, class, name, ...)                                                              \
    JNIEXPORT type Java_jni_##class##_##name(JNIEnv *env, jobject self __VA_OPT__(, ) __VA_ARGS__); \
    JNIEXPORT type Java_jni_##class##_##name(JNIEnv *env UNUSED,                                    \
                                             jobject self UNUSED __VA_OPT__(, ) __VA_ARGS__)

// Calls a function of the table through the `env` in scope.
#define JNI(function, ...) ((*env)->function(env __VA_OPT__(, ) __VA_ARGS__))

// Prints a line without buffering, so that it keeps its place among the lines that Java prints.
#define SHOW(format, ...) dprintf(STDOUT_FILENO, format "\n" __VA_OPT__(, ) __VA_ARGS__)

// Each row has the part of a function's name, the C type, the descriptor and an awkward value.
#define EACH_PRIMITIVE(X)                 \
    X(Boolean, jboolean, "Z", JNI_TRUE)   \
    X(Byte, jbyte, "B", -128)             \
    X(Char, jchar, "C", 0xfffe)           \
    X(Short, jshort, "S", -32768)         \
    X(Int, jint, "I", -100000)            \
    X(Long, jlong, "J", -0x123456789abLL) \
    X(Float, jfloat, "F", -1.5F)          \
    X(Double, jdouble, "D", 0x1.000000001p-3)

// Prints the label and an object through support.Report.
void show_object(JNIEnv *env, const char *label, jobject object);

// Prints the class of the pending exception, or null if there is none, and clears it.
void show_exception(JNIEnv *env, const char *label);

// Runs a full collection, which moves objects under most collectors.
void collect(JNIEnv *env);
