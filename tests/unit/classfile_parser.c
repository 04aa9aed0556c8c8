// What the parser finds in a well-formed class file, and how it refuses one that it cannot read.
#include "core/classfile/attribute.h"
#include "tests/unit/classfile_builder.h"

static Builder *sample_class(void) {
    Builder *b = builder_new(61);
    builder_interface(b, "java/lang/Runnable");
    builder_attribute(b, "ConstantValue", BYTES(U2(builder_constant(b, CONSTANT_LONG, BYTES(U4(1), U4(2))))));
    builder_field(b, ACC_STATIC | ACC_NATIVE, "limit", "J");
    builder_method(b, (MethodPlan){.max_stack = 3,
                                   .code = BYTES(BC_nop, BC_nop, BC_nop, BC_return),
                                   .handlers = BYTES(U2(0), U2(2), U2(3), U2(0)),
                                   .lines = BYTES(U2(2), U2(3), U2(20), U2(1), U2(10))});
    builder_attribute(b, "SourceFile", BYTES(U2(builder_utf8(b, "Test.java"))));
    return b;
}

static void finds_names_members_and_attributes(void **state) {
    (void)state;
    Builder *b = sample_class();
    assert_true(builder_parse(b));
    const ClassFile *file = &b->file;
    assert_ptr_equal(file->name, SYMBOL("Test"));
    assert_ptr_equal(file->super_name, SYMBOL("java/lang/Object"));
    assert_ptr_equal(file->interface_names[0], SYMBOL("java/lang/Runnable"));
    assert_int_equal(file->fields[0].access, ACC_STATIC);
    assert_int_equal(pool_number(&file->pool, file->fields[0].constant_value), 0x100000002);
    assert_int_equal(pool_tag(&file->pool, file->fields[0].constant_value + 1), CONSTANT_NONE);
    Bytes source = attribute_find(file, file->attributes, ATTRIBUTE_SourceFile);
    assert_string_equal(pool_utf8(&file->pool, read_u16(source.start))->text, "Test.java");
    assert_ptr_equal(classfile_skip_attributes(file->attributes), b->file_bytes.items + b->file_bytes.count);
}

static void finds_code_handlers_and_unordered_lines(void **state) {
    (void)state;
    Builder *b = sample_class();
    assert_true(builder_parse(b));
    const MemberInfo *method = &b->file.methods[0];
    CodeInfo code = classfile_code(method);
    assert_int_equal(code.length, 4);
    assert_int_equal(code.max_stack, 3);
    assert_int_equal(classfile_handler(&code, 0).target, 3);
    assert_int_equal(classfile_line_number(&b->file, method, 0), -1);
    assert_int_equal(classfile_line_number(&b->file, method, 2), 10);
    assert_int_equal(classfile_line_number(&b->file, method, 3), 20);
}

static void every_prefix_is_truncated_even_if_trusted(void **state) {
    (void)state;
    Builder *b = sample_class();
    Bytes whole = builder_write_file(b);
    for (uint32_t length = 0; length < whole.length; length++) {
        for (int trusted = 0; trusted < 2; trusted++) {
            assert_false(
                builder_parse_bytes(b, (Bytes){whole.start, length}, (ParseOptions){.trusted = trusted}));
            assert_true(builder_rejected_with(b, "ClassFormatError", "Truncated class file"));
        }
    }
}

static void refuses_extra_bytes_and_bad_magic(void **state) {
    (void)state;
    Builder *b = sample_class();
    Bytes whole = builder_write_file(b);
    assert_false(builder_parse_bytes(b, (Bytes){whole.start, whole.length + 1}, (ParseOptions){0}));
    assert_true(builder_rejected_with(b, "ClassFormatError", "Extra bytes at the end of class file Test"));
    assert_false(builder_parse_bytes(b, BYTES(U4(7), U4(61)), (ParseOptions){0}));
    assert_true(
        builder_rejected_with(b, "ClassFormatError", "Incompatible magic value 7 in class file Test"));
}

static void takes_only_the_versions_of_the_host(void **state) {
    (void)state;
    static const struct {
        uint16_t major, minor;
        bool preview;
        const char *refusal;
    } CASES[] = {
        {45, 3, false, NULL},
        {55, 9, false, NULL},
        {65, 0xFFFF, true, NULL},
        {44, 0, false, "invalid major version"},
        {66, 0, false,
         "(class file version 66.0), this version of the Java Runtime only recognizes class file versions up "
         "to 65.0"},
        {56, 1, false, "invalid non-zero minor version"},
        {65, 0xFFFF, false, "Preview features are not enabled for Test"},
        {64, 0xFFFF, true, "only recognizes preview features for class file version 65.65535"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Builder *b = builder_new(CASES[i].major);
        b->minor_version = CASES[i].minor;
        ParseOptions options = {.newest_version = 65, .preview_enabled = CASES[i].preview};
        assert_int_equal(builder_parse_bytes(b, builder_write_file(b), options), CASES[i].refusal == NULL);
        if (CASES[i].refusal != NULL)
            assert_true(builder_rejected_with(b, "UnsupportedClassVersionError", CASES[i].refusal));
    }
}

static void a_module_descriptor_is_not_a_class(void **state) {
    (void)state;
    Builder *b = builder_new(53);
    b->access = ACC_MODULE;
    builder_constant(b, CONSTANT_MODULE, BYTES(U2(builder_utf8(b, "m"))));
    assert_false(builder_parse(b));
    assert_true(builder_rejected_with(b, "NoClassDefFoundError", "ACC_MODULE is set"));
}

static void normalises_the_flags_of_old_files(void **state) {
    (void)state;
    Builder *b = builder_new(49);
    b->access = ACC_INTERFACE;
    builder_method(b, (MethodPlan){.name = "<clinit>", .is_instance = true, .code = BYTES(BC_return)});
    assert_true(builder_parse(b));
    assert_int_equal(b->file.access, ACC_INTERFACE | ACC_ABSTRACT);
    assert_int_equal(b->file.methods[0].access, ACC_STATIC);
}

static void ignores_an_attribute_newer_than_the_file(void **state) {
    (void)state;
    Builder *b = builder_new(54);
    builder_attribute(b, "NestHost", BYTES(1, 2, 3));
    assert_true(builder_parse(b));
    assert_null(attribute_find(&b->file, b->file.attributes, ATTRIBUTE_NestHost).start);
}

static void reads_marks_only_from_privileged_classes(void **state) {
    (void)state;
    Builder *b = builder_new(61);
    uint16_t other = builder_utf8(b, "LOther;");
    uint16_t hidden = builder_utf8(b, "Ljdk/internal/vm/annotation/Hidden;");
    // The first annotation has an array that holds an enum constant and another annotation.
    builder_attribute(b, "RuntimeVisibleAnnotations",
                      BYTES(U2(2), U2(other), U2(1), U2(other), '[', U2(2), 'e', U4(0), '@', U2(other), U2(0),
                            U2(hidden), U2(0)));
    builder_declare(b, ACC_NATIVE, "run", "()V");
    Bytes bytes = builder_write_file(b);
    assert_true(builder_parse_bytes(b, bytes, (ParseOptions){.privileged = true}));
    assert_int_equal(b->file.methods[0].marks, MARK_HIDDEN);
    assert_true(builder_parse_bytes(b, bytes, (ParseOptions){0}));
    assert_int_equal(b->file.methods[0].marks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BUILDER_TEST(finds_names_members_and_attributes),
        BUILDER_TEST(finds_code_handlers_and_unordered_lines),
        BUILDER_TEST(every_prefix_is_truncated_even_if_trusted),
        BUILDER_TEST(refuses_extra_bytes_and_bad_magic),
        BUILDER_TEST(takes_only_the_versions_of_the_host),
        BUILDER_TEST(a_module_descriptor_is_not_a_class),
        BUILDER_TEST(normalises_the_flags_of_old_files),
        BUILDER_TEST(ignores_an_attribute_newer_than_the_file),
        BUILDER_TEST(reads_marks_only_from_privileged_classes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
