// A message has two parts (JEP 358): the action that failed, which the instruction alone tells, and the
// expression that was null, which is rebuilt by walking back through the origins of its operands.
#include "core/classfile/null_message.h"

#include <string.h>

#include "core/classfile/attribute.h"
#include "core/classfile/origins.h"

enum {
    // An access path is cut off after this many steps.
    LONGEST_PATH = 5,
    // Array indices nest without counting as steps, so this bounds the recursion and the message.
    MOST_TERMS = 256,
};

typedef struct Explainer {
    const ClassFile *file;
    const MemberInfo *method;
    Origins origins;
    Text *text;
    uint32_t terms;
} Explainer;

static void print_class(Text *text, const Symbol *name) {
    bool familiar = name == SYMBOL("java/lang/Object") || name == SYMBOL("java/lang/String");
    descriptor_print_name(text, name->text + (familiar ? strlen("java/lang/") : 0));
}

// Among parameters HotSpot shortens every name that merely starts like those two, such as StringBuilder.
static void print_parameter(Text *text, const char *type) {
    SCOPED_TEXT(spelled);
    descriptor_print_type(&spelled, type);
    const char *name = text_string(&spelled);
    size_t length = strlen("java.lang.Object");
    bool familiar =
        strncmp(name, "java.lang.Object", length) == 0 || strncmp(name, "java.lang.String", length) == 0;
    text_add(text, "%s", name + (familiar ? strlen("java.lang.") : 0));
}

static MemberRef print_member(Text *text, const ConstantPool *pool, uint32_t index) {
    MemberRef member = pool_member(pool, index);
    print_class(text, pool_name(pool, member.owner));
    text_add(text, ".%s", member.name->text);
    return member;
}

static void print_method(Text *text, const ConstantPool *pool, uint32_t index) {
    const Symbol *descriptor = print_member(text, pool, index).descriptor;
    text_add(text, "(");
    each_parameter(type, descriptor) {
        if (type != descriptor->text + 1) text_add(text, ", ");
        print_parameter(text, type);
    }
    text_add(text, ")");
}

// The name that a LocalVariableTable (JVMS 4.7.13) gives to the local that `load` reads, or NULL.
static const Symbol *declared_name(const Explainer *explainer, const Decoded *load) {
    const ClassFile *file = explainer->file;
    AttributeCursor cursor = attribute_cursor(explainer->origins.code.attributes);
    for (Bytes table; attribute_next_of(file, &cursor, ATTRIBUTE_LocalVariableTable, &table);) {
        for (const uint8_t *entry = table.start + 2; entry < table.start + table.length;
             entry += VARIABLE_ENTRY_BYTES) {
            uint32_t start = read_u16(entry);
            bool in_scope = load->bci >= start && load->bci <= start + read_u16(entry + 2);
            if (in_scope && read_u16(entry + 8) == load->index) {
                return pool_utf8(&file->pool, read_u16(entry + 4));
            }
        }
    }
    return NULL;
}

// The position from 1 of the parameter that arrives in a local, or 0 if none does.
static uint32_t parameter_position(const MemberInfo *method, uint32_t local) {
    uint32_t end = method->access & ACC_STATIC ? 0 : 1;
    uint32_t position = 0;
    if (local < end) return 0;
    each_parameter(type, method->descriptor) {
        position++;
        end += type_is_wide(descriptor_type(type)) ? 2 : 1;
        if (local < end) return position;
    }
    return 0;
}

static void print_local(Explainer *explainer, uint32_t user, const Decoded *load) {
    const Symbol *name = declared_name(explainer, load);
    bool unchanged = !origins_local_changed(&explainer->origins, user, load->index);
    uint32_t position = parameter_position(explainer->method, load->index);
    if (name != NULL) {
        text_add(explainer->text, "%s", name->text);
    } else if (unchanged && load->index == 0 && !(explainer->method->access & ACC_STATIC)) {
        text_add(explainer->text, "this");
    } else if (unchanged && position != 0) {
        text_add(explainer->text, "<parameter%u>", position);
    } else {
        text_add(explainer->text, "<local%u>", load->index);
    }
}

static bool find_producer(const Explainer *explainer, uint32_t user, uint32_t depth, Decoded *producer) {
    int32_t origin = origins_of(&explainer->origins, user, depth);
    return origin != ORIGIN_UNKNOWN && bytecode_decode(&explainer->origins.code, (uint32_t)origin, producer);
}

static bool is_call(Bytecode code) {
    return code >= BC_invokevirtual && code <= BC_invokeinterface;
}

// Prints the operand that lies `depth` values down the stack at `user`. If it cannot be put into words,
// prints nothing and returns false.
static bool print_operand(Explainer *explainer, uint32_t user, uint32_t depth, uint32_t steps) {
    const ConstantPool *pool = &explainer->file->pool;
    Text *text = explainer->text;
    Decoded producer;
    if (steps == 0 || ++explainer->terms > MOST_TERMS) return false;
    if (!find_producer(explainer, user, depth, &producer)) return false;
    switch (producer.code) {
    case BC_aconst_null: text_add(text, "null"); return true;
    case BC_sipush: text_add(text, "%d", producer.value); return true;
    case BC_iload:
    case BC_aload: print_local(explainer, user, &producer); return true;
    case BC_getstatic: print_member(text, pool, producer.index); return true;
    case BC_getfield:
        if (print_operand(explainer, producer.bci, 0, steps - 1)) text_add(text, ".");
        text_add(text, "%s", pool_member(pool, producer.index).name->text);
        return true;
    case BC_iaload:
    case BC_aaload:
        text_add(text, "%s", print_operand(explainer, producer.bci, 1, steps - 1) ? "[" : "<array>[");
        text_add(text, "%s", print_operand(explainer, producer.bci, 0, steps) ? "]" : "...]");
        return true;
    default:
        if (is_call(producer.code)) print_method(text, pool, producer.index);
        return is_call(producer.code);
    }
}

// Returns false if the instruction cannot fail on null.
static bool print_action(Text *text, const ConstantPool *pool, const Decoded *failed) {
    static const char *const ELEMENTS[] = {"int",    "long",         "float", "double",
                                           "object", "byte/boolean", "char",  "short"};
    switch (failed->code) {
    case BC_iaload ... BC_saload:
        text_add(text, "Cannot load from %s array", ELEMENTS[failed->code - BC_iaload]);
        return true;
    case BC_iastore ... BC_sastore:
        text_add(text, "Cannot store to %s array", ELEMENTS[failed->code - BC_iastore]);
        return true;
    case BC_arraylength: text_add(text, "Cannot read the array length"); return true;
    case BC_athrow: text_add(text, "Cannot throw exception"); return true;
    case BC_monitorenter: text_add(text, "Cannot enter synchronized block"); return true;
    case BC_monitorexit: text_add(text, "Cannot exit synchronized block"); return true;
    case BC_getfield:
    case BC_putfield:
        text_add(text, "Cannot %s field \"%s\"", failed->code == BC_getfield ? "read" : "assign",
                 pool_member(pool, failed->index).name->text);
        return true;
    case BC_invokevirtual:
    case BC_invokespecial:
    case BC_invokeinterface:
        // A constructor's receiver is never null: this is the program creating the exception.
        if (pool_member(pool, failed->index).name == SYMBOL("<init>")) return false;
        text_add(text, "Cannot invoke \"");
        print_method(text, pool, failed->index);
        text_add(text, "\"");
        return true;
    default: return false;
    }
}

bool null_message(Text *message, const ClassFile *file, const MemberInfo *method, uint32_t bci) {
    if (method->code == NULL) return false;
    CodeInfo code = classfile_code(method);
    Decoded failed;
    if (!bytecode_decode(&code, bci, &failed) || !print_action(message, &file->pool, &failed)) return false;

    SCOPED_TEXT(expression);
    Explainer explainer = {.file = file, .method = method, .text = &expression};
    origins_trace(&explainer.origins, &file->pool, code, bci);
    // Whatever the instruction, the reference that it needs is its deepest operand.
    uint32_t depth = bytecode_effect(&file->pool, &failed).pops - 1;
    Decoded producer;
    if (find_producer(&explainer, bci, depth, &producer) &&
        print_operand(&explainer, bci, depth, LONGEST_PATH)) {
        text_add(message, " because %s\"%s\" is null", is_call(producer.code) ? "the return value of " : "",
                 text_string(&expression));
    }
    origins_free(&explainer.origins);
    return true;
}
