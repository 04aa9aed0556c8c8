// Classes, fields and methods as Java source would declare them, from their generic signatures (JVMS 4.7.9.1)
// where they have well-formed ones, and otherwise from their descriptors.

#include <string.h>

#include "core/classfile/print/printer.h"

enum {
    ON_CLASS = 1 << DECLARED_CLASS,
    ON_FIELD = 1 << DECLARED_FIELD,
    ON_METHOD = 1 << DECLARED_METHOD,
    ANYWHERE = ON_CLASS | ON_FIELD | ON_METHOD
};

static const struct {
    uint16_t bit;
    uint8_t places;
    const char *name;
    const char *keyword;
} flags[] = {
    {ACC_PUBLIC, ANYWHERE, "PUBLIC", "public"},
    {ACC_PRIVATE, ANYWHERE, "PRIVATE", "private"},
    {ACC_PROTECTED, ANYWHERE, "PROTECTED", "protected"},
    {ACC_STATIC, ANYWHERE, "STATIC", "static"},
    {ACC_FINAL, ANYWHERE, "FINAL", "final"},
    {ACC_SUPER, ON_CLASS, "SUPER", NULL},
    {ACC_SYNCHRONIZED, ON_METHOD, "SYNCHRONIZED", "synchronized"},
    {ACC_VOLATILE, ON_FIELD, "VOLATILE", "volatile"},
    {ACC_BRIDGE, ON_METHOD, "BRIDGE", NULL},
    {ACC_TRANSIENT, ON_FIELD, "TRANSIENT", "transient"},
    {ACC_VARARGS, ON_METHOD, "VARARGS", NULL},
    {ACC_NATIVE, ON_METHOD, "NATIVE", "native"},
    {ACC_INTERFACE, ON_CLASS, "INTERFACE", NULL},
    {ACC_ABSTRACT, ON_CLASS | ON_METHOD, "ABSTRACT", "abstract"},
    {ACC_STRICT, ON_METHOD, "STRICT", "strictfp"},
    {ACC_SYNTHETIC, ANYWHERE, "SYNTHETIC", NULL},
    {ACC_ANNOTATION, ON_CLASS, "ANNOTATION", NULL},
    {ACC_ENUM, ON_CLASS | ON_FIELD, "ENUM", NULL},
};

static bool has_flag(size_t row, Declared what, uint16_t access) {
    return (access & flags[row].bit) != 0 && (flags[row].places >> what & 1) != 0;
}

void print_flags(const Printer *p, Declared what, uint16_t access) {
    print_line(p, "flags: (0x%04x)", access);
    const char *separator = " ";
    for (size_t row = 0; row < COUNT_OF(flags); row++) {
        if (!has_flag(row, what, access)) continue;
        text_add(p->out, "%sACC_%s", separator, flags[row].name);
        separator = ", ";
    }
}

void print_modifiers(const Printer *p, Declared what, uint16_t access) {
    if (what == DECLARED_CLASS && (access & ACC_INTERFACE) != 0) access &= ~ACC_ABSTRACT;
    for (size_t row = 0; row < COUNT_OF(flags); row++) {
        if (has_flag(row, what, access) && flags[row].keyword != NULL)
            text_add(p->out, "%s ", flags[row].keyword);
    }
}

// A cursor over a signature. After a fault it stays at the end.
typedef struct Signature {
    const char *at;
    int depth;
    bool is_malformed;
} Signature;

static void give_up(Signature *s) {
    *s = (Signature){"", s->depth, true};
}

static bool take(Signature *s, char wanted) {
    if (*s->at != wanted) return false;
    s->at++;
    return true;
}

static void add_dotted(Text *out, const char *name, size_t length) {
    size_t start = out->count;
    notation_text(out, QUOTE_JAVA, name, length);
    for (size_t i = start; i < out->count; i++) {
        if (out->items[i] == '/') out->items[i] = '.';
    }
}

static void add_name(Text *out, Signature *s, const char *ends) {
    size_t length = strcspn(s->at, ends);
    add_dotted(out, s->at, length);
    s->at += length;
}

static void add_type(Text *out, Signature *s);

static void add_types_until(Text *out, Signature *s, char end) {
    for (bool is_first = true; !s->is_malformed && !take(s, end); is_first = false) {
        if (!is_first) text_add(out, ", ");
        add_type(out, s);
    }
}

static void add_class_type(Text *out, Signature *s) {
    add_name(out, s, "<.;");
    if (take(s, '<')) {
        text_add(out, "<");
        add_types_until(out, s, '>');
        text_add(out, ">");
    }
    if (!take(s, ';')) *s->at == '.' ? add_type(out, s) : give_up(s);
}

static void add_type(Text *out, Signature *s) {
    enum { DEEPEST = 1000 };
    char letter = *s->at;
    if (letter == '\0' || s->depth == DEEPEST) return give_up(s);
    s->at++;
    s->depth++;
    if (letter == '.') text_add(out, ".");
    if (letter == 'L' || letter == 'T' || letter == '.') {
        add_class_type(out, s);
    } else if (letter == '[') {
        add_type(out, s);
        text_add(out, "[]");
    } else if (letter == '+' || letter == '-') {
        text_add(out, letter == '+' ? "? extends " : "? super ");
        add_type(out, s);
    } else if (strchr("ZBCSIJFDV*", letter) != NULL) {
        text_add(out, "%s", letter == '*' ? "?" : type_keyword((BasicType)letter));
    } else {
        give_up(s);
    }
    s->depth--;
}

static bool add_type_parameters(Text *out, Signature *s) {
    if (!take(s, '<')) return false;
    for (const char *separator = "<"; !s->is_malformed && !take(s, '>'); separator = ", ") {
        text_add(out, "%s", separator);
        add_name(out, s, ":");
        if (*s->at != ':') give_up(s);
        if (strncmp(s->at, "::", 2) == 0) s->at++;
        for (const char *word = " extends "; take(s, ':'); word = " & ") {
            text_add(out, "%s", word);
            add_type(out, s);
        }
    }
    text_add(out, ">");
    return true;
}

// Malformed if there is none.
static Signature signature_in(const ClassFile *file, Attributes attributes) {
    Bytes body = attribute_find(file, attributes, ATTRIBUTE_Signature);
    if (body.start == NULL) return (Signature){"", 0, true};
    return (Signature){.at = pool_utf8(&file->pool, read_u16(body.start))->text};
}

static void add_symbol(Text *out, const Symbol *name) {
    add_dotted(out, name->text, name->length);
}

void print_class_name(const Printer *p, uint32_t index) {
    if (pool_tag(&p->file->pool, index) != CONSTANT_CLASS) return text_add(p->out, "#%u", index);
    add_symbol(p->out, pool_name(&p->file->pool, index));
}

void print_class_names(const Printer *p, Reader *list) {
    for (uint32_t left = reader_u16(list); left > 0 && !list->overrun; left--) {
        print_class_name(p, reader_u16(list));
        if (left > 1) text_add(p->out, ", ");
    }
}

void print_class_declaration(const Printer *p) {
    const ClassFile *file = p->file;
    bool is_interface = (file->access & ACC_INTERFACE) != 0;
    const char *before_interfaces = is_interface ? " extends " : " implements ";
    print_line(p, "%s", "");
    print_modifiers(p, DECLARED_CLASS, file->access);
    text_add(p->out, is_interface ? "interface " : "class ");
    add_symbol(p->out, file->name);

    SCOPED_TEXT(generic);
    SCOPED_TEXT(unshown);
    Signature s = signature_in(file, file->attributes);
    add_type_parameters(&generic, &s);
    if (!is_interface) text_add(&generic, " extends ");
    add_type(is_interface ? &unshown : &generic, &s);
    for (const char *word = before_interfaces; *s.at != '\0'; word = ", ") {
        text_add(&generic, "%s", word);
        add_type(&generic, &s);
    }
    if (!s.is_malformed) return text_add(p->out, "%s", text_string(&generic));

    if (file->super_name != NULL && file->super_name != SYMBOL("java/lang/Object")) {
        text_add(p->out, " extends ");
        add_symbol(p->out, file->super_name);
    }
    for (uint32_t i = 0; i < file->interface_count; i++) {
        text_add(p->out, "%s", i == 0 ? before_interfaces : ",");
        add_symbol(p->out, file->interface_names[i]);
    }
}

static void add_throws(const Printer *p, const MemberInfo *method, Signature *s) {
    Reader declared = reader_of(attribute_find(p->file, method->attributes, ATTRIBUTE_Exceptions));
    if (declared.at == NULL) return;
    text_add(p->out, " throws ");
    if (*s->at != '^') return print_class_names(p, &declared);
    while (take(s, '^')) {
        add_type(p->out, s);
        if (*s->at == '^') text_add(p->out, ", ");
    }
}

static void add_method(const Printer *p, const MemberInfo *method, Signature *s) {
    if (add_type_parameters(p->out, s)) text_add(p->out, " ");
    if (!take(s, '(')) give_up(s);
    SCOPED_TEXT(parameters);
    SCOPED_TEXT(result);
    add_types_until(&parameters, s, ')');
    add_type(&result, s);
    if (method->name == SYMBOL("<clinit>")) return text_add(p->out, "{}");
    bool is_constructor = method->name == SYMBOL("<init>");
    if (!is_constructor) text_add(p->out, "%s ", text_string(&result));
    add_symbol(p->out, is_constructor ? p->file->name : method->name);
    bool has_dots = (method->access & ACC_VARARGS) != 0 && parameters.count > 2 &&
                    parameters.items[parameters.count - 1] == ']';
    text_add(p->out, "(%.*s%s)", (int)parameters.count - 2 * has_dots, text_string(&parameters),
             has_dots ? "..." : "");
    add_throws(p, method, s);
}

// Returns whether the signature was well formed.
static bool add_member(const Printer *p, Declared what, const MemberInfo *member, Signature s) {
    if (what == DECLARED_METHOD) {
        add_method(p, member, &s);
    } else {
        add_type(p->out, &s);
        text_add(p->out, " ");
        add_symbol(p->out, member->name);
    }
    return !s.is_malformed;
}

void print_member_declaration(const Printer *p, Declared what, const MemberInfo *member) {
    print_line(p, "%s", "");
    print_modifiers(p, what, member->access);
    if (what == DECLARED_METHOD && (p->file->access & ACC_INTERFACE) != 0 &&
        (member->access & (ACC_ABSTRACT | ACC_STATIC | ACC_PRIVATE)) == 0) {
        text_add(p->out, "default ");
    }
    size_t start = p->out->count;
    if (!add_member(p, what, member, signature_in(p->file, member->attributes))) {
        p->out->count = start;
        add_member(p, what, member, (Signature){.at = member->descriptor->text});
    }
    text_add(p->out, ";");
    Printer detail = indented(p);
    print_line(&detail, "descriptor: ");
    notation_text(p->out, QUOTE_JAVA, member->descriptor->text, member->descriptor->length);
}
