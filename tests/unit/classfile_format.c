// The format checks of JVMS 4.8.
#include "tests/unit/classfile_builder.h"

#define assert_malformed(builder, words) \
    assert_true(!builder_parse(builder) && builder_rejected_with(builder, "ClassFormatError", words))

static bool takes_text(uint16_t version, const char *text) {
    Builder *b = builder_new(version);
    builder_utf8(b, text);
    return builder_parse(b);
}

static void text_is_modified_utf8(void **state) {
    (void)state;
    assert_true(takes_text(61, "a long run of plain text \xC0\x80 \xC3\xA9 \xED\xA0\xBD"));
    assert_false(takes_text(61, "a long run\x80of plain text"));
    assert_false(takes_text(61, "\xF0\x9F\x98\x80"));
    assert_false(takes_text(61, "\xE2\x82"));
    assert_false(takes_text(48, "\xC1\x81"));
    assert_true(takes_text(47, "\xC1\x81"));
    Builder *b = builder_new(61);
    builder_constant(b, CONSTANT_UTF8, BYTES(U2(9), 'a', 'b', 'c', 0, 'e', 'f', 'g', 'h', 'i'));
    assert_malformed(b, "Illegal UTF8 string");
}

static bool takes_member(uint16_t version, const char *owner, const char *name, const char *descriptor) {
    Builder *b = builder_new(version);
    (descriptor[0] == '(' ? builder_method_ref : builder_field_ref)(b, owner, name, descriptor);
    return builder_parse(b);
}

static void names_may_hold_all_but_a_few_characters(void **state) {
    (void)state;
    assert_true(takes_member(49, "a-b/1", "<x>", "La)b;"));
    assert_true(takes_member(48, "package-info", "1x", "I"));
    assert_false(takes_member(48, "a/", "x", "I"));
    const char *const classes[] = {"", "a.b", "a//b", "/a", "a/", "a;", "[", "[V", "[La"};
    for (size_t i = 0; i < COUNT_OF(classes); i++) assert_false(takes_member(61, classes[i], "x", "I"));
    assert_false(takes_member(61, "a", "x/y", "I"));
    assert_false(takes_member(61, "a", "<x>", "()V"));
    assert_false(takes_member(61, "a", "<clinit>", "()V"));
    assert_false(takes_member(61, "a", "<init>", "()I"));
}

static void descriptors_are_whole_and_bounded(void **state) {
    (void)state;
    const char *const descriptors[] = {"", "V", "II", "L;", "(", "()", "(V)V", "()VV", "()[V", "(La)V"};
    for (size_t i = 0; i < COUNT_OF(descriptors); i++)
        assert_false(takes_member(61, "a", "x", descriptors[i]));
    SCOPED_TEXT(deep);
    for (int i = 0; i < 256; i++) text_add(&deep, "[");
    text_add(&deep, "I");
    assert_false(takes_member(61, "a", "x", deep.items));
    assert_true(takes_member(61, "a", "x", deep.items + 1));
}

static void pool_entries_point_to_the_right_kinds(void **state) {
    (void)state;
    Builder *b = builder_new(61);
    builder_constant(b, CONSTANT_STRING, BYTES(U2(builder_class(b, "a"))));
    assert_malformed(b, "Invalid constant pool index 2");
    b = builder_new(61);
    builder_constant(b, CONSTANT_FIELD,
                     BYTES(U2(builder_class(b, "a")), U2(builder_name_and_type(b, "x", "()V"))));
    assert_malformed(b, "Illegal field signature \"()V\"");
    b = builder_new(61);
    builder_constant(b, CONSTANT_METHOD_HANDLE,
                     BYTES(REF_INVOKE_VIRTUAL, U2(builder_method_ref(b, "a", "<init>", "()V"))));
    assert_malformed(b, "Bad method handle");
    b = builder_new(61);
    builder_constant(b, CONSTANT_INVOKE_DYNAMIC, BYTES(U2(0), U2(builder_name_and_type(b, "x", "()V"))));
    assert_malformed(b, "Missing BootstrapMethods");
    b = builder_new(50);
    builder_constant(b, CONSTANT_METHOD_TYPE, BYTES(U2(builder_utf8(b, "()V"))));
    assert_malformed(b, "Unknown constant tag 16");
}

static bool takes_method(uint16_t version, uint16_t class_access, uint16_t access) {
    Builder *b = builder_new(version);
    b->access = class_access;
    if (!(access & (ACC_ABSTRACT | ACC_NATIVE))) builder_code(b, (MethodPlan){.code = BYTES(BC_return)});
    builder_declare(b, access, "run", "()V");
    return builder_parse(b);
}

static void access_flags_must_agree(void **state) {
    (void)state;
    const uint16_t interface = ACC_INTERFACE | ACC_ABSTRACT;
    assert_false(takes_method(61, ACC_ABSTRACT | ACC_FINAL, 0));
    assert_false(takes_method(61, 0, ACC_PUBLIC | ACC_PRIVATE));
    assert_false(takes_method(61, 0, ACC_ABSTRACT | ACC_STATIC));
    assert_false(takes_method(60, 0, ACC_ABSTRACT | ACC_STRICT));
    assert_true(takes_method(61, 0, ACC_ABSTRACT | ACC_STRICT));
    assert_false(takes_method(51, interface, ACC_PUBLIC));
    assert_true(takes_method(52, interface, ACC_PUBLIC));
    assert_true(takes_method(48, interface | ACC_SUPER, ACC_PUBLIC | ACC_ABSTRACT));
    assert_false(takes_method(49, interface | ACC_SUPER, ACC_PUBLIC | ACC_ABSTRACT));
    Builder *b = builder_new(61);
    builder_field(b, ACC_FINAL | ACC_VOLATILE, "x", "I");
    assert_malformed(b, "Illegal field modifiers");
}

static void nothing_is_declared_twice(void **state) {
    (void)state;
    Builder *b = builder_new(61);
    builder_field(b, 0, "x", "I");
    builder_field(b, 0, "x", "J");
    builder_field(b, ACC_STATIC, "x", "I");
    assert_malformed(b, "Duplicate field name \"x\" with signature \"I\"");
    b = builder_new(61);
    builder_interface(b, "a");
    builder_interface(b, "a");
    assert_malformed(b, "Duplicate interface name");
    b = builder_new(61);
    builder_code(b, (MethodPlan){.code = BYTES(BC_return)});
    builder_method(b, (MethodPlan){.code = BYTES(BC_return)});
    assert_malformed(b, "Multiple 'Code' attributes");
}

static void this_counts_among_the_255_parameter_words(void **state) {
    (void)state;
    SCOPED_TEXT(descriptor);
    text_add(&descriptor, "(I");
    for (int i = 0; i < 127; i++) text_add(&descriptor, "J");
    text_add(&descriptor, ")V");
    Builder *b = builder_new(61);
    builder_declare(b, ACC_NATIVE | ACC_STATIC, "run", descriptor.items);
    assert_true(builder_parse(b));
    b = builder_new(61);
    builder_declare(b, ACC_NATIVE, "run", descriptor.items);
    assert_malformed(b, "Too many arguments");
}

static void code_and_its_tables_stay_in_range(void **state) {
    (void)state;
    Builder *b = builder_new(61);
    builder_declare(b, 0, "run", "()V");
    assert_malformed(b, "Absent Code attribute");
    builder_method(b = builder_new(61), (MethodPlan){0});
    assert_malformed(b, "Invalid method Code length 0");
    Bytes code = BYTES(BC_return);
    builder_method(b = builder_new(61), (MethodPlan){.descriptor = "(J)V", .max_locals = 1, .code = code});
    assert_malformed(b, "Arguments can't fit into locals");
    builder_method(b = builder_new(61),
                   (MethodPlan){.code = code, .handlers = BYTES(U2(0), U2(2), U2(0), U2(0))});
    assert_malformed(b, "Illegal exception table range");
    builder_method(b = builder_new(61), (MethodPlan){.code = code, .lines = BYTES(U2(2), U2(0), U2(1))});
    assert_malformed(b, "Wrong LineNumberTable attribute length 6");
    b = builder_new(61);
    Bytes variables = BYTES(U2(1), U2(0), U2(1), U2(builder_utf8(b, "x")), U2(builder_utf8(b, "J")), U2(7));
    builder_method(b, (MethodPlan){.code = code, .variables = variables});
    assert_malformed(b, "Invalid index 7 in LocalVariableTable");
}

static void attributes_of_a_class_point_to_the_right_kinds(void **state) {
    (void)state;
    const struct {
        const char *name;
        Bytes body; // Index 1 is a Utf8 entry and index 2 a Class.
    } cases[] = {
        {"SourceFile", BYTES(U2(2))},
        {"Signature", BYTES(U2(0))},
        {"NestHost", BYTES(U2(1))},
        {"NestMembers", BYTES(U2(2), U2(2), U2(1))},
        {"PermittedSubclasses", BYTES(U2(1), U2(99))},
        {"EnclosingMethod", BYTES(U2(2), U2(2))},
        {"InnerClasses", BYTES(U2(1), U2(2), U2(1), U2(0), U2(0))},
        {"BootstrapMethods", BYTES(U2(1), U2(2), U2(0))},
        {"Record", BYTES(U2(1), U2(1), U2(2), U2(0))},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Builder *b = builder_new(61);
        builder_class(b, "a");
        builder_attribute(b, cases[i].name, cases[i].body);
        assert_malformed(b, "Invalid constant pool index");
    }
}

static void a_constant_value_matters_only_on_a_static_field(void **state) {
    (void)state;
    for (int is_static = 0; is_static < 2; is_static++) {
        Builder *b = builder_new(61);
        builder_attribute(b, "ConstantValue", BYTES(U2(builder_constant(b, CONSTANT_INTEGER, BYTES(U4(1))))));
        builder_field(b, is_static ? ACC_STATIC : 0, "x", "J");
        assert_int_equal(builder_parse(b), !is_static);
    }
}

static void a_trusted_class_skips_the_checks(void **state) {
    (void)state;
    Builder *b = builder_new(61);
    builder_field(b, 0, "not.a.name", "I");
    Bytes bytes = builder_write_file(b);
    assert_false(builder_parse_bytes(b, bytes, (ParseOptions){0}));
    assert_true(builder_parse_bytes(b, bytes, (ParseOptions){.trusted = true}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BUILDER_TEST(text_is_modified_utf8),
        BUILDER_TEST(names_may_hold_all_but_a_few_characters),
        BUILDER_TEST(descriptors_are_whole_and_bounded),
        BUILDER_TEST(pool_entries_point_to_the_right_kinds),
        BUILDER_TEST(access_flags_must_agree),
        BUILDER_TEST(nothing_is_declared_twice),
        BUILDER_TEST(this_counts_among_the_255_parameter_words),
        BUILDER_TEST(code_and_its_tables_stay_in_range),
        BUILDER_TEST(attributes_of_a_class_point_to_the_right_kinds),
        BUILDER_TEST(a_constant_value_matters_only_on_a_static_field),
        BUILDER_TEST(a_trusted_class_skips_the_checks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
