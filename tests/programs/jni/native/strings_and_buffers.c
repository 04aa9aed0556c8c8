// Reads and makes strings in every way, and shares memory through direct buffers.
#include "tests/programs/jni/native/natives.h"

enum { LONGEST = 16 };

static jstring through_utf8(JNIEnv *env, jstring text) {
    const char *bytes = JNI(GetStringUTFChars, text, NULL);
    for (const char *byte = bytes; *byte != 0; byte++) dprintf(STDOUT_FILENO, "%02x ", (unsigned char)*byte);
    SHOW("is %d bytes and %d characters", JNI(GetStringUTFLength, text), JNI(GetStringLength, text));
    jstring copy = JNI(NewStringUTF, bytes);
    JNI(ReleaseStringUTFChars, text, bytes);
    return copy;
}

static jstring through_utf16(JNIEnv *env, jstring text, jsize length) {
    const jchar *characters = JNI(GetStringChars, text, NULL);
    jstring copy = JNI(NewString, characters, length);
    JNI(ReleaseStringChars, text, characters);
    return copy;
}

static jstring through_critical_section(JNIEnv *env, jstring text, jsize length) {
    jchar buffer[LONGEST];
    const jchar *characters = JNI(GetStringCritical, text, NULL);
    for (jsize i = 0; i < length; i++) buffer[i] = characters[i];
    JNI(ReleaseStringCritical, text, characters);
    return JNI(NewString, buffer, length);
}

NATIVE(jobjectArray, StringsAndBuffers, roundTrips, jstring text) {
    jsize length = JNI(GetStringLength, text);
    jchar characters[LONGEST];
    char bytes[3 * LONGEST] = {0};
    JNI(GetStringRegion, text, 1, length, characters);
    show_exception(env, "region past the end");
    JNI(GetStringUTFRegion, text, -1, 1, bytes);
    show_exception(env, "region before the start");
    JNI(GetStringRegion, text, 0, length, characters);
    JNI(GetStringUTFRegion, text, 0, length, bytes);

    jobjectArray copies = JNI(NewObjectArray, 5, JNI(GetObjectClass, text), through_utf8(env, text));
    JNI(SetObjectArrayElement, copies, 1, through_utf16(env, text, length));
    JNI(SetObjectArrayElement, copies, 2, through_critical_section(env, text, length));
    JNI(SetObjectArrayElement, copies, 3, JNI(NewString, characters, length));
    JNI(SetObjectArrayElement, copies, 4, JNI(NewStringUTF, bytes));
    return copies;
}

static char memory[8] = {10, 11, 12};

NATIVE(jobject, StringsAndBuffers, wrap) {
    return JNI(NewDirectByteBuffer, memory, sizeof memory);
}

NATIVE(void, StringsAndBuffers, describe, jobject buffer) {
    char *address = JNI(GetDirectBufferAddress, buffer);
    SHOW("buffer: offset %ld, capacity %ld, shared %d", address == NULL ? -1 : address - memory,
         JNI(GetDirectBufferCapacity, buffer), memory[2]);
}
