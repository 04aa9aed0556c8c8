// JNI's functions for strings. Native code gets a copy of the characters, except that a critical section
// pins a string that is stored as UTF-16 already.

#include "core/runtime/strings.h"

#include <string.h>

#include "core/jdk/jni/table.h"

static Characters characters_of(jstring string) {
    return string_characters(ref_of(string));
}

static jstring new_string(JNIEnv *env, const jchar *units, jsize length) {
    ENTER_JNI(env);
    return LOCAL(string_from_utf16(thread, units, (size_t)MAX(length, 0)));
}

static jstring new_string_utf(JNIEnv *env, const char *text) {
    ENTER_JNI(env);
    return LOCAL(string_from_utf8(thread, text));
}

static jsize get_length(JNIEnv *env, jstring string) {
    ENTER_VM(env);
    return characters_of(string).length;
}

static jlong get_utf_length_as_long(JNIEnv *env, jstring string) {
    ENTER_VM(env);
    Characters characters = characters_of(string);
    jlong bytes = 0;
    for (int32_t i = 0; i < characters.length; i++) {
        uint16_t unit = character_at(characters, i);
        bytes += unit >= 0x800 ? 3 : unit >= 0x80 || unit == 0 ? 2 : 1;
    }
    return bytes;
}

// The result leaves room to add one for the zero byte.
static jsize get_utf_length(JNIEnv *env, jstring string) {
    jlong bytes = get_utf_length_as_long(env, string);
    return (jsize)MIN(bytes, INT32_MAX - 1);
}

static void widen_into(jchar *buffer, Characters characters, jsize start, jsize count) {
    for (jsize i = 0; i < count; i++) buffer[i] = character_at(characters, start + i);
}

static const jchar *copy_of(Characters characters) {
    jchar *copy = memory_allocate(((size_t)characters.length + 1) * sizeof(jchar));
    widen_into(copy, characters, 0, characters.length);
    return copy;
}

static const jchar *get_chars(JNIEnv *env, jstring string, jboolean *is_copy) {
    ENTER_VM(env);
    if (is_copy != NULL) *is_copy = JNI_TRUE;
    return copy_of(characters_of(string));
}

static void release_chars(JNIEnv *env, jstring string, const jchar *copy) {
    (void)env, (void)string;
    free((void *)copy);
}

static const char *get_utf_chars(JNIEnv *env, jstring string, jboolean *is_copy) {
    ENTER_VM(env);
    if (is_copy != NULL) *is_copy = JNI_TRUE;
    Text text = {0};
    string_print(&text, ref_of(string));
    return text.items;
}

static void release_utf_chars(JNIEnv *env, jstring string, const char *copy) {
    (void)env, (void)string;
    free((void *)copy);
}

static const jchar *get_critical(JNIEnv *env, jstring string, jboolean *is_copy) {
    ENTER_VM(env);
    Characters characters = characters_of(string);
    if (is_copy != NULL) *is_copy = !characters.is_wide;
    if (!characters.is_wide) return copy_of(characters);
    heap_pin(thread, GET_REF(ref_of(string), "value"));
    return characters.data;
}

static void release_critical(JNIEnv *env, jstring string, const jchar *units) {
    ENTER_VM(env);
    if (characters_of(string).is_wide) {
        heap_unpin(thread, GET_REF(ref_of(string), "value"));
    } else {
        free((void *)units);
    }
}

static bool check_region(Thread *thread, jstring string, jsize start, jsize count) {
    if (start >= 0 && count >= 0 && start <= characters_of(string).length - count) return true;
    throw_new(thread, "java/lang/StringIndexOutOfBoundsException", NULL);
    return false;
}

static void get_region(JNIEnv *env, jstring string, jsize start, jsize count, jchar *buffer) {
    ENTER_JNI(env);
    if (check_region(thread, string, start, count)) widen_into(buffer, characters_of(string), start, count);
}

// The specification promises no zero byte at the end, but the JDK's own libraries count on one.
static void get_utf_region(JNIEnv *env, jstring string, jsize start, jsize count, char *buffer) {
    ENTER_JNI(env);
    if (!check_region(thread, string, start, count) || buffer == NULL) return;
    SCOPED_TEXT(text);
    string_print_part(&text, ref_of(string), start, count);
    memcpy(buffer, text_string(&text), text.count + 1);
}

void jni_add_strings(JniTable *table) {
    table->named.NewString = new_string;
    table->named.NewStringUTF = new_string_utf;
    table->named.GetStringLength = get_length;
    table->named.GetStringUTFLength = get_utf_length;
    table->numbered[JNI_GET_STRING_UTF_LENGTH_AS_LONG] = get_utf_length_as_long;
    table->named.GetStringChars = get_chars;
    table->named.ReleaseStringChars = release_chars;
    table->named.GetStringUTFChars = get_utf_chars;
    table->named.ReleaseStringUTFChars = release_utf_chars;
    table->named.GetStringCritical = get_critical;
    table->named.ReleaseStringCritical = release_critical;
    table->named.GetStringRegion = get_region;
    table->named.GetStringUTFRegion = get_utf_region;
}
