// The native method of cupper.scale.Loads.

#include <jni.h>
#include <stdlib.h>

JNIEXPORT void Java_cupper_scale_Loads_references(JNIEnv *env, jclass class, jint count, jboolean global,
                                                  jboolean in_inner_frame);

// Makes the references, and deletes them from the newest to the oldest.
void Java_cupper_scale_Loads_references(JNIEnv *env, jclass class, jint count, jboolean global,
                                        jboolean in_inner_frame) {
    jobject *references = (jobject *)calloc((size_t)count, sizeof(jobject));
    if (references == NULL) abort();
    for (jint i = 0; i < count; i++)
        references[i] = (global ? (*env)->NewGlobalRef : (*env)->NewLocalRef)(env, class);
    if (in_inner_frame) (*env)->PushLocalFrame(env, 1);
    for (jint i = count; i-- > 0;)
        (global ? (*env)->DeleteGlobalRef : (*env)->DeleteLocalRef)(env, references[i]);
    if (in_inner_frame) (*env)->PopLocalFrame(env, NULL);
    free((void *)references);
}
