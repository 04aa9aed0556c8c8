// How types travel along branches, to handlers and through subroutines.
#include "tests/unit/verify_world.h"

// Frame types and items of a StackMapTable (JVMS 4.7.4). The first two are added to an offset.
enum { SAME = 0, ONE_ITEM = 64, CHOP_ONE = 250, APPEND_ONE = 252, FULL = 255 };
enum { ITEM_TOP = 0, ITEM_INT = 1, ITEM_FLOAT = 2, ITEM_OBJECT = 7, ITEM_UNINITIALIZED = 8 };

// Stores an int, and reads it at index 6, which is a branch target.
#define BRANCH BYTES(BC_iconst_0, BC_istore_0, BC_iconst_0, BC_ifeq, U2(3), BC_iload_0, BC_return)

static void every_path_must_suit_the_declared_frame(void **state) {
    (void)state;
    assert_verifies(builder_new(61), .code = BRANCH, .frames = BYTES(U2(1), APPEND_ONE, U2(6), ITEM_INT));
    assert_unverifiable(builder_new(61), "Expecting a stackmap frame at branch target 6", .code = BRANCH);
    assert_unverifiable(builder_new(61), "Inconsistent stackmap", .code = BRANCH,
                        .frames = BYTES(U2(1), APPEND_ONE, U2(6), ITEM_FLOAT));
    assert_unverifiable(builder_new(61), "the stack has 0 words", .code = BRANCH,
                        .frames = BYTES(U2(1), ONE_ITEM + 6, ITEM_INT));
    assert_unverifiable(builder_new(61), "Bad local", .code = BRANCH, .frames = BYTES(U2(1), SAME + 6));
}

static void a_frame_cannot_split_a_long_on_the_stack(void **state) {
    (void)state;
    assert_unverifiable(builder_new(61), "splits a long", .code = BYTES(BC_lconst_0, BC_return),
                        .frames = BYTES(U2(1), FULL, U2(1), U2(0), U2(2), ITEM_TOP, ITEM_TOP));
}

static void dead_code_needs_a_frame_only_when_checked(void **state) {
    (void)state;
    assert_unverifiable(builder_new(61), "Expecting a stack map frame", .code = BYTES(BC_return, BC_iadd));
    assert_verifies(builder_new(49), .code = BYTES(BC_return, BC_iadd));
}

static void a_malformed_stack_map_is_a_format_error(void **state) {
    (void)state;
    const Bytes tables[] = {
        BYTES(U2(1)),
        BYTES(U2(0), 0),
        BYTES(U2(1), 200, U2(6)),
        BYTES(U2(1), CHOP_ONE, U2(6)),
        BYTES(U2(1), ONE_ITEM + 6, 9),
        BYTES(U2(1), ONE_ITEM + 6, ITEM_OBJECT, U2(0)),
        BYTES(U2(1), ONE_ITEM + 6, ITEM_UNINITIALIZED, U2(0)),
        BYTES(U2(1), FULL, U2(6), U2(2), ITEM_INT, ITEM_INT, U2(0)),
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        MethodPlan plan = {.max_locals = 1, .code = BRANCH, .frames = tables[i]};
        assert_true(world_rejects(builder_new(61), "ClassFormatError", "StackMapTable format error", plan));
    }
}

static void only_version_50_falls_back_on_inference(void **state) {
    (void)state;
    assert_verifies(builder_new(50), .code = BRANCH);
    assert_false(world_verify_method(builder_new(51), (MethodPlan){.code = BRANCH}));
    assert_unverifiable(builder_new(50), "underflow", .code = BYTES(BC_pop, BC_return));
    assert_true(world_rejects(builder_new(50), "ClassFormatError", "StackMapTable",
                              (MethodPlan){.code = BRANCH, .frames = BYTES(U2(1))}));
}

static void a_frame_cannot_forget_that_this_is_uninitialised(void **state) {
    (void)state;
    assert_unverifiable(builder_new(61), "this is uninitialized", .name = "<init>", .is_instance = true,
                        .code = BYTES(BC_goto, U2(3), BC_return), .frames = BYTES(U2(1), CHOP_ONE, U2(3)));
}

static void a_handler_sees_the_locals_before_each_instruction_in_its_range(void **state) {
    (void)state;
    for (uint16_t version = 49; version <= 51; version += 2) {
        for (int end = 2; end <= 3; end++) {
            MethodPlan plan = {
                .descriptor = "(I)V",
                .code = BYTES(BC_fconst_0, BC_fstore_0, BC_return, BC_iload_0, BC_return),
                .handlers = BYTES(U2(0), U2(end), U2(3), U2(0)),
                .frames = BYTES(U2(1), ONE_ITEM + 3, ITEM_TOP),
            };
            assert_int_equal(world_verify_method(builder_new(version), plan), end == 2);
        }
    }
}

static void a_handler_cannot_retry_a_failed_constructor(void **state) {
    (void)state;
    Builder *b = builder_new(49);
    uint16_t constructor = builder_method_ref(b, "Cat", "<init>", "()V");
    assert_unverifiable(b, "Bad local",
                        .code = BYTES(BC_new, U2(builder_class(b, "Cat")), BC_astore_0, BC_aload_0,
                                      BC_invokespecial, U2(constructor), BC_return, BC_aload_0,
                                      BC_invokespecial, U2(constructor), BC_return),
                        .handlers = BYTES(U2(5), U2(8), U2(9), U2(0)));
}

static void inference_merges_to_the_nearest_common_class(void **state) {
    (void)state;
    Bytes either = BYTES(BC_aload_0, BC_iconst_0, BC_ifeq, U2(5), BC_pop, BC_aload_1, BC_areturn);
    assert_verifies(builder_new(49), .descriptor = "(LCat;LDog;)LAnimal;", .code = either);
    assert_string_equal(world_loaded(), "Cat Dog ");
    assert_verifies(builder_new(49), .descriptor = "([LCat;[LDog;)[LAnimal;", .code = either);
    assert_verifies(builder_new(49), .descriptor = "([[I[LDog;)[Ljava/lang/Object;", .code = either);
    assert_verifies(builder_new(49), .descriptor = "(LPet;LAbsent;)LPet;", .code = either);
    assert_unverifiable(builder_new(49), "'Animal' is not assignable to 'Cat'",
                        .descriptor = "(LCat;LDog;)LCat;", .code = either);
}

static void inference_needs_stacks_to_agree(void **state) {
    (void)state;
    assert_unverifiable(builder_new(49), "Inconsistent stack height",
                        .code = BYTES(BC_iconst_0, BC_goto, U2(-1)));
    assert_unverifiable(builder_new(49), "Mismatched stack types",
                        .code = BYTES(BC_iconst_0, BC_i2f, BC_goto, U2(-1)));
}

static void inference_follows_a_loop_round_again(void **state) {
    (void)state;
    assert_unverifiable(builder_new(49), "Bad local", .descriptor = "(I)V",
                        .code = BYTES(BC_iload_0, BC_i2f, BC_fstore_0, BC_goto, U2(-3)));
}

// Calls the subroutine at index 15 with an int in local 0 and then with a float, and reads each afterwards.
#define TWO_CALLS                                                                                         \
    BC_iconst_0, BC_istore_0, BC_jsr, U2(13), BC_iload_0, BC_i2f, BC_fstore_0, BC_jsr, U2(7), BC_fload_0, \
        BC_pop, BC_nop, BC_return

static void a_subroutine_preserves_the_locals_that_it_leaves_alone(void **state) {
    (void)state;
    assert_verifies(builder_new(49), .code = BYTES(TWO_CALLS, BC_astore_1, BC_ret, 1));
    assert_verifies(builder_new(50), .code = BYTES(TWO_CALLS, BC_astore_1, BC_ret, 1));
    assert_unverifiable(builder_new(51), "subroutines are not allowed",
                        .code = BYTES(TWO_CALLS, BC_astore_1, BC_ret, 1));
    assert_unverifiable(builder_new(49), "@11: fload_0",
                        .code = BYTES(TWO_CALLS, BC_astore_1, BC_iconst_0, BC_istore_0, BC_ret, 1));
}

static void a_store_in_an_inner_subroutine_reaches_the_outer_caller(void **state) {
    (void)state;
    assert_unverifiable(builder_new(49), "@5: iload_0",
                        .code = BYTES(TWO_CALLS, BC_astore_1, BC_jsr, U2(5), BC_ret, 1, BC_astore_2,
                                      BC_aconst_null, BC_astore_0, BC_ret, 2));
}

static void a_subroutine_can_break_its_callers_long(void **state) {
    (void)state;
    assert_unverifiable(builder_new(49), "@3: lload_0", .descriptor = "(J)V",
                        .code = BYTES(BC_jsr, U2(5), BC_lload_0, BC_return, BC_astore_1, BC_ret, 1));
}

static void a_subroutine_may_be_abandoned_or_return_past_its_caller(void **state) {
    (void)state;
    assert_verifies(builder_new(49), .code = BYTES(BC_jsr, U2(3), BC_pop, BC_goto, U2(-4)));
    assert_verifies(builder_new(49),
                    .code = BYTES(BC_jsr, U2(4), BC_return, BC_astore_0, BC_jsr, U2(3), BC_pop, BC_ret, 0));
}

static void a_return_address_serves_for_one_return_and_nothing_else(void **state) {
    (void)state;
    assert_unverifiable(builder_new(49), "Illegal return",
                        .code = BYTES(BC_jsr, U2(5), BC_ret, 0, BC_astore_0, BC_ret, 0));
    assert_unverifiable(builder_new(49), "Bad local",
                        .code = BYTES(BC_jsr, U2(3), BC_astore_0, BC_aload_0, BC_return));
    assert_unverifiable(builder_new(49), "returnAddress", .descriptor = "(I)V", .code = BYTES(BC_ret, 0));
    assert_unverifiable(builder_new(49), "Recursive",
                        .code = BYTES(BC_jsr, U2(3), BC_astore_0, BC_jsr, U2(-1)));
    assert_unverifiable(builder_new(49), "Falling off",
                        .code = BYTES(BC_goto, U2(6), BC_astore_0, BC_ret, 0, BC_jsr, U2(-3)));
}

static void a_method_cannot_claim_unbounded_memory(void **state) {
    (void)state;
    // The last local is in use, and every jump starts a block whose frame holds them all.
    SCOPED_TEXT(code);
    text_add_bytes(&code, (const char *)(const uint8_t[]){BC_iconst_0, BC_wide, BC_istore, U2(0xFFFE)}, 5);
    for (int i = 0; i < 20000; i++) text_add_bytes(&code, (const char *)(const uint8_t[]){BC_goto, U2(3)}, 3);
    text_add(&code, "%c", BC_return);
    assert_unverifiable(builder_new(49), "too complex", .max_locals = 0xFFFF,
                        .code = {(const uint8_t *)code.items, (uint32_t)code.count});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BUILDER_TEST(every_path_must_suit_the_declared_frame),
        BUILDER_TEST(a_frame_cannot_split_a_long_on_the_stack),
        BUILDER_TEST(dead_code_needs_a_frame_only_when_checked),
        BUILDER_TEST(a_malformed_stack_map_is_a_format_error),
        BUILDER_TEST(only_version_50_falls_back_on_inference),
        BUILDER_TEST(a_frame_cannot_forget_that_this_is_uninitialised),
        BUILDER_TEST(a_handler_sees_the_locals_before_each_instruction_in_its_range),
        BUILDER_TEST(a_handler_cannot_retry_a_failed_constructor),
        BUILDER_TEST(inference_merges_to_the_nearest_common_class),
        BUILDER_TEST(inference_needs_stacks_to_agree),
        BUILDER_TEST(inference_follows_a_loop_round_again),
        BUILDER_TEST(a_subroutine_preserves_the_locals_that_it_leaves_alone),
        BUILDER_TEST(a_store_in_an_inner_subroutine_reaches_the_outer_caller),
        BUILDER_TEST(a_subroutine_can_break_its_callers_long),
        BUILDER_TEST(a_subroutine_may_be_abandoned_or_return_past_its_caller),
        BUILDER_TEST(a_return_address_serves_for_one_return_and_nothing_else),
        BUILDER_TEST(a_method_cannot_claim_unbounded_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
