// The rules for single instructions. Every test runs under both type inference and type checking.
#include "tests/unit/verify_world.h"

static uint16_t version;

static Builder *fresh(void) {
    return builder_new(version);
}

static void a_rejection_names_the_method_the_index_and_the_reason(void **state) {
    (void)state;
    Builder *b = fresh();
    assert_unverifiable(b, "Test.run()V @2: iadd",
                        .code = BYTES(BC_iconst_0, BC_fconst_0, BC_iadd, BC_return));
    assert_true(builder_rejected_with(b, "VerifyError", "Type float is not assignable to integer"));
}

static void the_stack_and_the_code_have_bounds(void **state) {
    (void)state;
    assert_unverifiable(fresh(), "underflow", .code = BYTES(BC_pop, BC_return));
    assert_unverifiable(fresh(), "overflow", .max_stack = 1, .code = BYTES(BC_lconst_0, BC_return));
    assert_unverifiable(fresh(), "end", .code = BYTES(BC_nop));
    assert_unverifiable(fresh(), "Illegal target", .code = BYTES(BC_goto, U2(1), BC_return));
}

static void static_constraints_hold_in_unreachable_code(void **state) {
    (void)state;
    assert_unverifiable(fresh(), "Bad instruction", .code = BYTES(BC_return, 0xFF));
    assert_unverifiable(fresh(), "Illegal local variable", .code = BYTES(BC_return, BC_lload, 7));
    assert_unverifiable(fresh(), "constant pool entry 99", .code = BYTES(BC_return, BC_getstatic, U2(99)));
    assert_unverifiable(fresh(), "Illegal array type", .code = BYTES(BC_return, BC_newarray, 3));
    assert_unverifiable(
        fresh(), "increasing order",
        .code = BYTES(BC_return, BC_lookupswitch, 0, 0, U4(0), U4(2), U4(5), U4(0), U4(5), U4(0)));
    Builder *b = fresh();
    assert_unverifiable(
        b, "Wrong size",
        .code = BYTES(BC_return, BC_ldc2_w, U2(builder_constant(b, CONSTANT_INTEGER, BYTES(U4(1))))));
    b = fresh();
    assert_unverifiable(b, "Illegal dimension",
                        .code = BYTES(BC_return, BC_multianewarray, U2(builder_class(b, "[I")), 2));
    b = fresh();
    assert_unverifiable(
        b, "args count",
        .code = BYTES(BC_return, BC_invokeinterface, U2(builder_interface_ref(b, "Pet", "m", "(J)V")), 2, 0));
}

static void a_two_word_value_cannot_be_parted(void **state) {
    (void)state;
    assert_verifies(fresh(), .code = BYTES(BC_lconst_0, BC_iconst_0, BC_dup_x2, BC_pop, BC_dup2_x1, BC_dup2,
                                           BC_lcmp, BC_swap, BC_pop2, BC_lneg, BC_return));
    assert_unverifiable(fresh(), "Bad type", .code = BYTES(BC_lconst_0, BC_pop, BC_return));
    assert_unverifiable(fresh(), "Bad type", .code = BYTES(BC_lconst_0, BC_swap, BC_return));
    assert_unverifiable(fresh(), "Bad type", .code = BYTES(BC_lconst_0, BC_dup_x1, BC_return));
    assert_unverifiable(fresh(), "Bad type", .code = BYTES(BC_lconst_0, BC_iconst_0, BC_dup2_x1, BC_return));
    assert_unverifiable(fresh(), "Bad local", .descriptor = "(J)V",
                        .code = BYTES(BC_iconst_0, BC_istore_1, BC_lload_0, BC_return));
    assert_unverifiable(fresh(), "Bad local", .descriptor = "(II)V",
                        .code = BYTES(BC_lconst_0, BC_lstore_0, BC_iload_1, BC_return));
}

static void array_instructions_know_their_elements(void **state) {
    (void)state;
    Bytes load_byte = BYTES(BC_aload_0, BC_iconst_0, BC_baload, BC_return);
    assert_verifies(fresh(), .descriptor = "([Z)V", .code = load_byte);
    assert_unverifiable(fresh(), "'[C' is not assignable to '[B'", .descriptor = "([C)V", .code = load_byte);
    Bytes load_reference = BYTES(BC_aload_0, BC_iconst_0, BC_aaload, BC_areturn);
    assert_verifies(fresh(), .descriptor = "([[I)[I", .code = load_reference);
    assert_unverifiable(fresh(), "Bad type", .descriptor = "([I)[I", .code = load_reference);
    assert_unverifiable(fresh(), "arraylength", .descriptor = "(LCat;)V",
                        .code = BYTES(BC_aload_0, BC_arraylength, BC_return));
}

static void a_return_suits_the_descriptor(void **state) {
    (void)state;
    assert_verifies(fresh(), .descriptor = "()Z", .code = BYTES(BC_iconst_2, BC_ireturn));
    assert_unverifiable(fresh(), "Bad return type", .descriptor = "()J",
                        .code = BYTES(BC_iconst_0, BC_ireturn));
    assert_unverifiable(fresh(), "expects a return value", .descriptor = "()I", .code = BYTES(BC_return));
    assert_unverifiable(fresh(), "does not expect", .code = BYTES(BC_aconst_null, BC_areturn));
}

static void assignment_loads_only_the_classes_that_decide_it(void **state) {
    (void)state;
    static const struct {
        const char *descriptor;
        bool assignable;
        const char *loaded;
    } CASES[] = {
        {"(LAbsent;)LAbsent;", true, ""},
        {"(LAbsent;)Ljava/lang/Object;", true, ""},
        {"([[LAbsent;)[Ljava/lang/Object;", true, ""},
        {"(LAbsent;)LPet;", true, "Pet "},
        {"([LCat;)[LAnimal;", true, "Animal Cat "},
        {"(LCat;)LDog;", false, "Dog Cat "},
        {"([I)LPet;", false, "Pet "},
        {"([I)[Ljava/lang/Object;", false, ""},
        {"([B)[I", false, ""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        MethodPlan plan = {.descriptor = CASES[i].descriptor, .code = BYTES(BC_aload_0, BC_areturn)};
        assert_int_equal(world_verify_method(fresh(), plan), CASES[i].assignable);
        assert_string_equal(world_loaded(), CASES[i].loaded);
    }
}

static void a_failure_to_load_is_left_to_the_loader(void **state) {
    (void)state;
    Builder *b = fresh();
    assert_false(world_verify_method(
        b, (MethodPlan){.descriptor = "(LCat;)LAbsent;", .code = BYTES(BC_aload_0, BC_areturn)}));
    assert_null(b->rejection.error_class);
    assert_string_equal(world_loaded(), "Absent ");
}

// These expect a builder `b`.
#define NEW(name) BC_new, U2(builder_class(b, name))
#define INIT(name) BC_invokespecial, U2(builder_method_ref(b, name, "<init>", "()V"))

static void an_object_is_initialised_once_before_use(void **state) {
    (void)state;
    Builder *b = fresh();
    assert_verifies(b, .descriptor = "()LCat;",
                    .code = BYTES(NEW("Cat"), BC_dup, BC_astore_0, INIT("Cat"), BC_aload_0, BC_areturn));
    b = fresh();
    assert_unverifiable(b, "uninitialized 0", .descriptor = "()LCat;", .code = BYTES(NEW("Cat"), BC_areturn));
    b = fresh();
    assert_unverifiable(b, "wrong <init>", .code = BYTES(NEW("Cat"), INIT("Animal"), BC_return));
    b = fresh();
    assert_unverifiable(b, "invoking <init>",
                        .code = BYTES(NEW("Cat"), BC_dup, INIT("Cat"), INIT("Cat"), BC_return));
}

#define CONSTRUCTOR .name = "<init>", .is_instance = true

static void a_constructor_calls_super_and_may_first_set_its_own_fields(void **state) {
    (void)state;
    assert_unverifiable(fresh(), "must call super()", CONSTRUCTOR, .code = BYTES(BC_return));
    Builder *b = fresh();
    assert_unverifiable(b, "Bad <init> method call", CONSTRUCTOR,
                        .code = BYTES(BC_aload_0, INIT("Cat"), BC_return));
    for (int declared = 0; declared < 2; declared++) {
        b = fresh();
        if (declared) builder_field(b, 0, "x", "I");
        Bytes code = BYTES(BC_aload_0, BC_iconst_0, BC_putfield, U2(builder_field_ref(b, "Test", "x", "I")),
                           BC_aload_0, INIT("java/lang/Object"), BC_return);
        assert_int_equal(world_verify_method(b, (MethodPlan){CONSTRUCTOR, .code = code}), declared);
    }
}

static Builder *heir(void) {
    Builder *b = fresh();
    b->super_name = "far/Base";
    return b;
}

static void protected_members_are_reached_only_through_this_class(void **state) {
    (void)state;
#define READ_SECRET \
    BYTES(BC_aload_0, BC_getfield, U2(builder_field_ref(b, "far/Base", "secret", "I")), BC_return)
#define CLONE                           \
    BYTES(BC_aload_0, BC_invokevirtual, \
          U2(builder_method_ref(b, "java/lang/Object", "clone", "()Ljava/lang/Object;")), BC_return)
    Builder *b = heir();
    assert_verifies(b, .descriptor = "(LTest;)V", .code = READ_SECRET);
    b = heir();
    assert_unverifiable(b, "protected", .descriptor = "(Lfar/Base;)V", .code = READ_SECRET);
    b = heir();
    assert_unverifiable(b, "protected", .code = BYTES(NEW("far/Base"), INIT("far/Base"), BC_return));
    b = heir();
    assert_unverifiable(b, "protected", .descriptor = "(LCat;)V", .code = CLONE);
    b = heir();
    assert_verifies(b, .descriptor = "([I)V", .code = CLONE);
}

static void invokespecial_reaches_only_supertypes(void **state) {
    (void)state;
    Builder *b = fresh();
    assert_unverifiable(
        b, "Bad invokespecial", .is_instance = true,
        .code = BYTES(BC_aload_0, BC_invokespecial, U2(builder_method_ref(b, "Cat", "m", "()V")), BC_return));
    b = heir();
    assert_unverifiable(b, "not assignable to 'Test'", .descriptor = "(Lfar/Base;)V",
                        .code = BYTES(BC_aload_0, BC_invokespecial,
                                      U2(builder_method_ref(b, "far/Base", "m", "()V")), BC_return));
}

static void only_throwables_are_thrown_and_caught(void **state) {
    (void)state;
    assert_unverifiable(fresh(), "Throwable", .descriptor = "(LCat;)V", .code = BYTES(BC_aload_0, BC_athrow));
    Builder *b = fresh();
    assert_unverifiable(b, "Catch type", .code = BYTES(BC_return),
                        .handlers = BYTES(U2(0), U2(1), U2(0), U2(builder_class(b, "Cat"))));
    MethodPlan split = {.code = BYTES(BC_bipush, 0, BC_return),
                        .handlers = BYTES(U2(1), U2(2), U2(2), U2(0))};
    assert_true(world_rejects(fresh(), "ClassFormatError", "Illegal exception table range", split));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BUILDER_TEST(a_rejection_names_the_method_the_index_and_the_reason),
        BUILDER_TEST(the_stack_and_the_code_have_bounds),
        BUILDER_TEST(static_constraints_hold_in_unreachable_code),
        BUILDER_TEST(a_two_word_value_cannot_be_parted),
        BUILDER_TEST(array_instructions_know_their_elements),
        BUILDER_TEST(a_return_suits_the_descriptor),
        BUILDER_TEST(assignment_loads_only_the_classes_that_decide_it),
        BUILDER_TEST(a_failure_to_load_is_left_to_the_loader),
        BUILDER_TEST(an_object_is_initialised_once_before_use),
        BUILDER_TEST(a_constructor_calls_super_and_may_first_set_its_own_fields),
        BUILDER_TEST(protected_members_are_reached_only_through_this_class),
        BUILDER_TEST(invokespecial_reaches_only_supertypes),
        BUILDER_TEST(only_throwables_are_thrown_and_caught),
    };
    version = 49;
    int failures = cmocka_run_group_tests_name("type inference", tests, NULL, NULL);
    version = 61;
    return failures + cmocka_run_group_tests_name("type checking", tests, NULL, NULL);
}
