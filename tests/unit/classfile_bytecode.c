// Decoding instructions, and reading descriptors.
#include "tests/unit/classfile_builder.h"

static bool decodes(Bytes bytes, uint32_t bci, Decoded *decoded) {
    return bytecode_decode(&(CodeInfo){.bytecode = bytes.start, .length = bytes.length}, bci, decoded);
}

static void short_and_wide_spellings_decode_to_the_general_form(void **state) {
    (void)state;
    const struct {
        Bytes bytes;
        Decoded expected;
    } cases[] = {
        {BYTES(BC_iconst_m1), {BC_sipush, .value = -1}},
        {BYTES(BC_bipush, 0x80), {BC_sipush, .value = -128}},
        {BYTES(BC_dload_3), {BC_dload, .index = 3}},
        {BYTES(BC_astore_2), {BC_astore, .index = 2}},
        {BYTES(BC_ldc2_w, U2(300)), {BC_ldc, .index = 300}},
        {BYTES(BC_iinc, 200, 0xFF), {BC_iinc, .index = 200, .value = -1}},
        {BYTES(BC_wide, BC_iinc, U2(300), U2(-1000)), {BC_iinc, .index = 300, .value = -1000}},
        {BYTES(BC_wide, BC_ret, U2(300)), {BC_ret, .index = 300}},
        {BYTES(BC_goto_w, U4(70000)), {BC_goto, .target = 70000}},
        {BYTES(BC_multianewarray, U2(9), 3), {BC_multianewarray, .index = 9, .value = 3}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Decoded decoded;
        Bytes bytes = cases[i].bytes;
        assert_true(decodes(bytes, 0, &decoded));
        assert_int_equal(decoded.code, cases[i].expected.code);
        assert_int_equal(decoded.index, cases[i].expected.index);
        assert_int_equal(decoded.value, cases[i].expected.value);
        assert_int_equal(decoded.target, cases[i].expected.target);
        assert_int_equal(decoded.next, bytes.length);
        assert_false(decodes((Bytes){bytes.start, bytes.length - 1}, 0, &decoded));
    }
}

static void switches_are_aligned_and_their_targets_absolute(void **state) {
    (void)state;
    Decoded decoded;
    Bytes table = BYTES(BC_nop, BC_tableswitch, 0, 0, U4(9), U4(INT32_MAX - 1), U4(INT32_MAX), U4(4), U4(-1));
    assert_true(decodes(table, 1, &decoded));
    assert_int_equal(decoded.target, 10);
    assert_int_equal(decoded.case_count, 2);
    assert_int_equal(bytecode_case(&decoded, 1).key, INT32_MAX);
    assert_int_equal(bytecode_case(&decoded, 1).target, 0);
    Bytes lookup = BYTES(BC_lookupswitch, 0, 0, 0, U4(9), U4(1), U4(-5), U4(7));
    assert_true(decodes(lookup, 0, &decoded));
    assert_int_equal(bytecode_case(&decoded, 0).key, -5);
    assert_int_equal(decoded.next, lookup.length);
}

static void illegal_instructions_do_not_decode(void **state) {
    (void)state;
    Decoded decoded;
    assert_false(decodes(BYTES(BYTECODE_COUNT), 0, &decoded));
    assert_false(decodes(BYTES(BC_wide, BC_iadd, 0, 0), 0, &decoded));
    assert_false(decodes(BYTES(BC_invokeinterface, U2(1), 1, 1), 0, &decoded));
    assert_false(decodes(BYTES(BC_invokedynamic, U2(1), 1, 0), 0, &decoded));
    assert_false(decodes(BYTES(BC_tableswitch, 0, 0, 0, U4(0), U4(INT32_MIN), U4(INT32_MAX)), 0, &decoded));
    assert_false(decodes(BYTES(BC_tableswitch, 0, 0, 0, U4(0), U4(1), U4(0)), 0, &decoded));
    assert_false(decodes(BYTES(BC_lookupswitch, 0, 0, 0, U4(0), U4(-1)), 0, &decoded));
}

static void effects_count_values_and_widen_narrow_types(void **state) {
    (void)state;
    Builder *b = builder_new(61);
    uint16_t method = builder_method_ref(b, "a", "m", "(J[D)Z");
    assert_true(builder_parse(b));
    StackEffect call = bytecode_effect(&b->file.pool, &(Decoded){BC_invokevirtual, .index = method});
    assert_int_equal(call.pops, 3);
    assert_int_equal(call.pushes, TYPE_INT);
    StackEffect store = bytecode_effect(&b->file.pool, &(Decoded){.code = BC_dastore});
    assert_int_equal(store.pops, 3);
    assert_int_equal(store.pushes, TYPE_VOID);
}

static void a_parenthesis_in_a_class_name_does_not_end_the_parameters(void **state) {
    (void)state;
    const Symbol *method = SYMBOL("(I[[Lp/a)b;J)Lp/c;");
    assert_int_equal(descriptor_parameter_count(method), 3);
    assert_ptr_equal(descriptor_class_name(descriptor_return_type(method)), SYMBOL("p/c"));
    assert_ptr_equal(descriptor_class_name(method->text + 2), SYMBOL("[[Lp/a)b;"));
    SCOPED_TEXT(text);
    descriptor_print_parameters(&text, method);
    assert_string_equal(text_string(&text), "int, p.a)b[][], long");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BUILDER_TEST(short_and_wide_spellings_decode_to_the_general_form),
        BUILDER_TEST(switches_are_aligned_and_their_targets_absolute),
        BUILDER_TEST(illegal_instructions_do_not_decode),
        BUILDER_TEST(effects_count_values_and_widen_narrow_types),
        BUILDER_TEST(a_parenthesis_in_a_class_name_does_not_end_the_parameters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
