// jdk.internal.reflect.ConstantPool, through which the class library reads annotations. The object that it
// passes back to stand for a pool is the class's mirror.

#include "core/jdk/entry.h"
#include "core/jdk/reflection.h"
#include "core/runtime/load.h"
#include "core/runtime/lookup.h"
#include "core/runtime/strings.h"

#define TAG(name) (1U << CONSTANT_##name)
#define METHOD_TAGS (TAG(METHOD) | TAG(INTERFACE_METHOD))
#define MEMBER_TAGS (METHOD_TAGS | TAG(FIELD))

EXPORTED(jobject JVM_GetClassConstantPool(JNIEnv *env, jclass mirror)) {
    ENTER_VM(env);
    if (class_of_jclass(mirror)->file == NULL) return NULL;
    Ref pool = construct(thread, "jdk/internal/reflect/ConstantPool", "()V");
    if (pool != 0) SET_REF(pool, "constantPoolOop", ref_of(mirror));
    return LOCAL(pool);
}

EXPORTED(jint JVM_ConstantPoolGetSize(JNIEnv *env, jobject self, jclass mirror)) {
    (void)self;
    ENTER_VM(env);
    return class_of_jclass(mirror)->file->pool.count;
}

static bool check_entry(Thread *thread, const ConstantPool *pool, jint index, uint32_t tags) {
    if (index <= 0 || index >= pool->count) {
        throw_new(thread, "java/lang/IllegalArgumentException", "Constant pool index out of bounds");
    } else if ((tags >> pool_tag(pool, (uint32_t)index) & 1) == 0) {
        throw_new(thread, "java/lang/IllegalArgumentException", "Wrong type at constant pool index");
    }
    return thread->exception == 0;
}

// Defines a function that checks an entry's tag and returns `result`: an expression in `thread`, `class`,
// `pool` and `index`.
#define POOL_READER(Type, name, tags, result)                                                         \
    EXPORTED(Type JVM_ConstantPoolGet##name(JNIEnv *env, jobject self, jclass mirror, jint wanted)) { \
        (void)self;                                                                                   \
        ENTER_VM(env);                                                                                \
        Class *class = class_of_jclass(mirror);                                                       \
        const ConstantPool *pool = &class->file->pool;                                                \
        uint32_t index = (uint32_t)wanted;                                                            \
        return check_entry(thread, pool, wanted, tags) ? (Type)(result) : (Type)0;                    \
    }

static Class *class_at(Thread *thread, Class *class, uint32_t index, bool may_load) {
    return may_load ? resolve_class(thread, class, index)
                    : class_find_loaded(class->loader, pool_name(&class->file->pool, index));
}

static Ref mirror_at(Thread *thread, Class *class, uint32_t index, bool may_load) {
    const Class *found = class_at(thread, class, index, may_load);
    return found == NULL ? 0 : *found->mirror;
}

static Ref member_at(Thread *thread, Class *class, uint32_t index, bool may_load) {
    MemberRef member = pool_member(&class->file->pool, index);
    const Class *named = class_at(thread, class, member.owner, may_load);
    if (named == NULL) return 0;
    const Method *method = lookup_method(named, member.name, member.descriptor);
    const Field *field = lookup_field(named, member.name, member.descriptor);
    if (method != NULL || field != NULL)
        return method != NULL ? reflect_method(thread, method) : reflect_field(thread, field);
    throw_new(thread, "java/lang/RuntimeException", "Unable to look up %s in target class",
              member.descriptor->text[0] == '(' ? "method" : "field");
    return 0;
}

// The name and descriptor, after the class's name if there is a class.
static Ref member_strings(Thread *thread, const ConstantPool *pool, MemberRef member) {
    const char *parts[] = {member.owner == 0 ? NULL : pool_name(pool, member.owner)->text, member.name->text,
                           member.descriptor->text};
    size_t first = member.owner == 0;
    return array_of_strings(thread, &(StringList){.items = parts + first, .count = COUNT_OF(parts) - first});
}

static Slot number_at(const ConstantPool *pool, uint32_t index) {
    return (Slot){.bits = pool_number(pool, index)};
}

POOL_READER(jbyte, TagAt, UINT32_MAX, pool_tag(pool, index))
POOL_READER(jint, IntAt, TAG(INTEGER), number_at(pool, index).as_int)
POOL_READER(jlong, LongAt, TAG(LONG), number_at(pool, index).as_long)
POOL_READER(jfloat, FloatAt, TAG(FLOAT), number_at(pool, index).as_float)
POOL_READER(jdouble, DoubleAt, TAG(DOUBLE), number_at(pool, index).as_double)
POOL_READER(jstring, UTF8At, TAG(UTF8), LOCAL(string_from_utf8(thread, pool_utf8(pool, index)->text)))
POOL_READER(jstring, StringAt, TAG(STRING), LOCAL(string_of_symbol(thread, pool_name(pool, index))))
POOL_READER(jclass, ClassAt, TAG(CLASS), LOCAL(mirror_at(thread, class, index, true)))
POOL_READER(jclass, ClassAtIfLoaded, TAG(CLASS), LOCAL(mirror_at(thread, class, index, false)))
POOL_READER(jobject, MethodAt, METHOD_TAGS, LOCAL(member_at(thread, class, index, true)))
POOL_READER(jobject, MethodAtIfLoaded, METHOD_TAGS, LOCAL(member_at(thread, class, index, false)))
POOL_READER(jobject, FieldAt, TAG(FIELD), LOCAL(member_at(thread, class, index, true)))
POOL_READER(jobject, FieldAtIfLoaded, TAG(FIELD), LOCAL(member_at(thread, class, index, false)))
POOL_READER(jint, ClassRefIndexAt, MEMBER_TAGS, read_u16(pool_body(pool, index)))
POOL_READER(jint, NameAndTypeRefIndexAt, MEMBER_TAGS | TAG(INVOKE_DYNAMIC),
            read_u16(pool_body(pool, index) + 2))
POOL_READER(jobjectArray, MemberRefInfoAt, MEMBER_TAGS,
            LOCAL(member_strings(thread, pool, pool_member(pool, index))))
POOL_READER(jobjectArray, NameAndTypeRefInfoAt, TAG(NAME_AND_TYPE),
            LOCAL(member_strings(thread, pool, pool_name_and_type(pool, index))))
