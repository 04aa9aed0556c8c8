// The messages of NullPointerException, in the wording that HotSpot gives for such code.
#include "core/classfile/null_message.h"
#include "tests/unit/classfile_builder.h"

// The message for the instruction at `bci`, or "" if there is none.
static const char *explain(Builder *b, uint32_t bci, MethodPlan plan) {
    builder_method(b, plan);
    assert_true(builder_parse(b));
    SCOPED_TEXT(message);
    bool explained = null_message(&message, &b->file, &b->file.methods[0], bci);
    assert_int_equal(explained, message.count > 0);
    return symbol_of(text_string(&message))->text;
}

static void a_parameter_is_a_local_once_it_is_assigned(void **state) {
    (void)state;
    MethodPlan plan = {.descriptor = "(J[J)V",
                       .code = BYTES(BC_aload_2, BC_iconst_0, BC_lload_0, BC_lastore, BC_return)};
    assert_string_equal(explain(builder_new(61), 3, plan),
                        "Cannot store to long array because \"<parameter2>\" is null");
    plan.code = BYTES(BC_aconst_null, BC_astore_2, BC_aload_2, BC_athrow);
    assert_string_equal(explain(builder_new(61), 3, plan),
                        "Cannot throw exception because \"<local2>\" is null");
}

static void a_local_takes_the_name_that_is_in_scope(void **state) {
    (void)state;
    Builder *b = builder_new(61);
    uint16_t type = builder_utf8(b, "[I");
    MethodPlan plan = {
        .code = BYTES(BC_aconst_null, BC_astore_0, BC_aload_0, BC_arraylength, BC_return),
        .variables = BYTES(U2(2), U2(0), U2(1), U2(builder_utf8(b, "earlier")), U2(type), U2(0), U2(2), U2(3),
                           U2(builder_utf8(b, "counts")), U2(type), U2(0)),
    };
    assert_string_equal(explain(b, 3, plan), "Cannot read the array length because \"counts\" is null");
}

static void a_path_runs_through_fields_elements_copies_and_casts(void **state) {
    (void)state;
    Builder *b = builder_new(61);
    MethodPlan plan = {
        .is_instance = true,
        .code = BYTES(BC_aload_0, BC_getfield, U2(builder_field_ref(b, "Test", "rows", "[LTest;")),
                      BC_getstatic, U2(builder_field_ref(b, "p/Q", "at", "I")), BC_aaload, BC_checkcast,
                      U2(builder_class(b, "Test")), BC_dup, BC_monitorenter, BC_return),
    };
    assert_string_equal(explain(b, 12, plan),
                        "Cannot enter synchronized block because \"this.rows[p.Q.at]\" is null");
}

static void a_long_path_loses_its_start(void **state) {
    (void)state;
    Builder *b = builder_new(61);
    uint16_t next = builder_field_ref(b, "Test", "n", "LTest;");
#define STEP BC_getfield, U2(next)
    MethodPlan plan = {.is_instance = true,
                       .code = BYTES(BC_aload_0, STEP, STEP, STEP, STEP, STEP, STEP, STEP, BC_return)};
    assert_string_equal(explain(b, 19, plan), "Cannot read field \"n\" because \"n.n.n.n.n\" is null");
}

static void unknown_parts_have_placeholders(void **state) {
    (void)state;
    Builder *b = builder_new(61);
    MethodPlan plan = {.code = BYTES(BC_iconst_1, BC_anewarray, U2(builder_class(b, "[B")), BC_iconst_0,
                                     BC_ineg, BC_aaload, BC_iconst_0, BC_baload, BC_return)};
    assert_string_equal(explain(b, 8, plan),
                        "Cannot load from byte/boolean array because \"<array>[...]\" is null");
}

static void methods_are_spelled_with_familiar_names_shortened(void **state) {
    (void)state;
    Builder *b = builder_new(61);
    uint16_t source = builder_method_ref(b, "java/lang/StringBuilder", "of", "()Ljava/lang/String;");
    uint16_t call =
        builder_method_ref(b, "java/lang/String", "m", "(Ljava/lang/StringBuffer;[Ljava/util/List;)V");
    MethodPlan plan = {.code = BYTES(BC_invokestatic, U2(source), BC_aconst_null, BC_aconst_null,
                                     BC_invokevirtual, U2(call), BC_return)};
    assert_string_equal(explain(b, 5, plan),
                        "Cannot invoke \"String.m(StringBuffer, java.util.List[])\" because "
                        "the return value of \"java.lang.StringBuilder.of()\" is null");
}

static void two_possible_origins_give_no_cause(void **state) {
    (void)state;
    MethodPlan plan = {.code = BYTES(BC_iconst_0, BC_ifeq, U2(7), BC_aconst_null, BC_goto, U2(4),
                                     BC_aconst_null, BC_athrow)};
    assert_string_equal(explain(builder_new(49), 9, plan), "Cannot throw exception");
}

static void an_exception_that_the_program_made_has_no_message(void **state) {
    (void)state;
    Builder *b = builder_new(61);
    const char *name = "java/lang/NullPointerException";
    MethodPlan plan = {.code = BYTES(BC_new, U2(builder_class(b, name)), BC_dup, BC_invokespecial,
                                     U2(builder_method_ref(b, name, "<init>", "()V")), BC_athrow)};
    assert_string_equal(explain(b, 4, plan), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BUILDER_TEST(a_parameter_is_a_local_once_it_is_assigned),
        BUILDER_TEST(a_local_takes_the_name_that_is_in_scope),
        BUILDER_TEST(a_path_runs_through_fields_elements_copies_and_casts),
        BUILDER_TEST(a_long_path_loses_its_start),
        BUILDER_TEST(unknown_parts_have_placeholders),
        BUILDER_TEST(methods_are_spelled_with_familiar_names_shortened),
        BUILDER_TEST(two_possible_origins_give_no_cause),
        BUILDER_TEST(an_exception_that_the_program_made_has_no_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
