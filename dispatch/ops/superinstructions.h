// The superinstructions. choose-superinstructions writes this file.
#pragma once

// clang-format off
#define SUPERINSTRUCTIONS(X) \
    FUSED_3(X, check_index, get_element_byte, iand_constant) \
    FUSED_3(X, check_index, get_field_32, get_element_32) \
    FUSED_2(X, constant, call_intrinsic_5) \
    FUSED_2(X, constant, constant) \
    FUSED_2(X, constant, get_field_32) \
    FUSED_2(X, constant, jump) \
    FUSED_2(X, constant, put_field_32) \
    FUSED_2(X, constant, return_narrow) \
    FUSED_2(X, constant, return_narrow_code_patch) \
    FUSED_2(X, constant, return_narrow_global_flag) \
    FUSED_2(X, constant, return_narrow_guard_page) \
    FUSED_2(X, constant, return_narrow_thread_flag) \
    FUSED_2(X, count, get_field_32) \
    FUSED_2(X, count_to_limit, get_field_32) \
    FUSED_2(X, count_to_limit, note_receiver) \
    FUSED_2(X, dadd, dmul) \
    FUSED_3(X, dadd, dmul, wide_constant) \
    FUSED_2(X, dadd, get_field_64) \
    FUSED_2(X, dadd, put_field_64) \
    FUSED_4(X, dadd, put_field_64, get_field_64, get_field_64) \
    FUSED_2(X, dmul, dadd) \
    FUSED_4(X, dmul, dadd, get_field_64, dmul) \
    FUSED_2(X, dmul, dmul) \
    FUSED_2(X, dmul, get_field_64) \
    FUSED_4(X, dmul, get_field_64, dmul, dadd) \
    FUSED_2(X, dmul, wide_constant) \
    FUSED_2(X, dsub, dmul) \
    FUSED_3(X, dsub, get_field_64, dmul) \
    FUSED_2(X, fadd, get_field_32) \
    FUSED_2(X, fadd, put_field_32) \
    FUSED_4(X, fadd, put_field_32, get_field_32, get_field_32) \
    FUSED_2(X, fmul, fadd) \
    FUSED_4(X, fmul, fadd, get_field_32, fmul) \
    FUSED_2(X, fmul, get_field_32) \
    FUSED_4(X, fmul, get_field_32, fmul, fadd) \
    FUSED_2(X, fsub, fmul) \
    FUSED_3(X, fsub, get_field_32, fmul) \
    FUSED_2(X, get_element_32, get_element_32) \
    FUSED_2(X, get_element_32, get_field_32) \
    FUSED_2(X, get_element_32, iadd) \
    FUSED_2(X, get_element_32, iadd_constant) \
    FUSED_4(X, get_element_32, iadd, get_element_32, iadd) \
    FUSED_2(X, get_element_32, iand_constant) \
    FUSED_3(X, get_element_32, iand_constant, iushr) \
    FUSED_2(X, get_element_32, if_constant_eq) \
    FUSED_3(X, get_element_32, if_not_type_exact, get_field_32) \
    FUSED_2(X, get_element_byte, iand_constant) \
    FUSED_2(X, get_element_byte, if_constant_eq) \
    FUSED_4(X, get_element_byte, if_constant_eq, iadd_constant, if_constant_ge) \
    FUSED_4(X, get_element_byte, if_constant_eq, iadd_constant, if_constant_ge_code_patch) \
    FUSED_4(X, get_element_byte, if_constant_eq, iadd_constant, if_constant_ge_global_flag) \
    FUSED_4(X, get_element_byte, if_constant_eq, iadd_constant, if_constant_ge_guard_page) \
    FUSED_4(X, get_element_byte, if_constant_eq, iadd_constant, if_constant_ge_thread_flag) \
    FUSED_2(X, get_element_byte, if_constant_ne) \
    FUSED_2(X, get_element_byte, if_ne) \
    FUSED_4(X, get_field_32, check_index, get_field_32, get_element_32) \
    FUSED_2(X, get_field_32, constant) \
    FUSED_2(X, get_field_32, fmul) \
    FUSED_4(X, get_field_32, fmul, fadd, get_field_32) \
    FUSED_4(X, get_field_32, fmul, get_field_32, fmul) \
    FUSED_2(X, get_field_32, fsub) \
    FUSED_2(X, get_field_32, get_element_32) \
    FUSED_4(X, get_field_32, get_element_32, iand_constant, iand_constant) \
    FUSED_2(X, get_field_32, get_element_char) \
    FUSED_2(X, get_field_32, get_field_32) \
    FUSED_4(X, get_field_32, get_field_32, fmul, fadd) \
    FUSED_4(X, get_field_32, get_field_32, fmul, get_field_32) \
    FUSED_3(X, get_field_32, get_field_32, get_element_32) \
    FUSED_3(X, get_field_32, get_field_32, get_field_32) \
    FUSED_4(X, get_field_32, get_field_32, get_field_32, get_field_32) \
    FUSED_4(X, get_field_32, get_field_32, get_field_32, if_ne) \
    FUSED_4(X, get_field_32, get_field_32, get_field_32, if_ne_code_patch) \
    FUSED_4(X, get_field_32, get_field_32, get_field_32, if_ne_global_flag) \
    FUSED_4(X, get_field_32, get_field_32, get_field_32, if_ne_guard_page) \
    FUSED_4(X, get_field_32, get_field_32, get_field_32, if_ne_thread_flag) \
    FUSED_3(X, get_field_32, get_field_32, length) \
    FUSED_2(X, get_field_32, iadd_constant) \
    FUSED_4(X, get_field_32, iadd_constant, put_field_32, get_field_32) \
    FUSED_4(X, get_field_32, idiv_constant, get_element_32, iand_constant) \
    FUSED_2(X, get_field_32, if_assumption_fails) \
    FUSED_2(X, get_field_32, if_constant_eq) \
    FUSED_4(X, get_field_32, if_constant_eq, if_not_type_exact, get_field_32) \
    FUSED_4(X, get_field_32, if_constant_eq, length, if_constant_le) \
    FUSED_2(X, get_field_32, if_constant_ne) \
    FUSED_2(X, get_field_32, if_eq) \
    FUSED_2(X, get_field_32, if_ge) \
    FUSED_3(X, get_field_32, if_ge, get_field_32) \
    FUSED_2(X, get_field_32, if_ne) \
    FUSED_2(X, get_field_32, if_not_type_exact) \
    FUSED_3(X, get_field_32, if_not_type_exact, get_field_32) \
    FUSED_4(X, get_field_32, if_not_type_exact, get_field_32, if_constant_eq) \
    FUSED_2(X, get_field_32, imul) \
    FUSED_2(X, get_field_32, isub_constant) \
    FUSED_2(X, get_field_32, length) \
    FUSED_4(X, get_field_32, length, get_field_byte, ishr) \
    FUSED_4(X, get_field_32, length, if_ge, iadd_constant) \
    FUSED_2(X, get_field_32, note_receiver) \
    FUSED_2(X, get_field_32, put_field_32) \
    FUSED_4(X, get_field_32, put_field_32, get_field_32, put_field_32) \
    FUSED_2(X, get_field_32, put_field_ref) \
    FUSED_2(X, get_field_32, put_field_ref_card) \
    FUSED_2(X, get_field_32, put_field_ref_field) \
    FUSED_2(X, get_field_32, put_field_ref_object) \
    FUSED_2(X, get_field_32, put_field_ref_snapshot) \
    FUSED_2(X, get_field_32, require_object) \
    FUSED_2(X, get_field_32, return_value) \
    FUSED_2(X, get_field_32, return_value_code_patch) \
    FUSED_2(X, get_field_32, return_value_global_flag) \
    FUSED_2(X, get_field_32, return_value_guard_page) \
    FUSED_2(X, get_field_32, return_value_thread_flag) \
    FUSED_2(X, get_field_64, dmul) \
    FUSED_4(X, get_field_64, dmul, dadd, get_field_64) \
    FUSED_4(X, get_field_64, dmul, get_field_64, dmul) \
    FUSED_2(X, get_field_64, dsub) \
    FUSED_4(X, get_field_64, get_field_64, dmul, dadd) \
    FUSED_4(X, get_field_64, get_field_64, dmul, get_field_64) \
    FUSED_2(X, get_field_64, if_dcmpg_lt) \
    FUSED_3(X, get_field_64, new_bump, put_field_64) \
    FUSED_3(X, get_field_64, new_free_list, put_field_64) \
    FUSED_2(X, get_field_boolean, if_constant_ne) \
    FUSED_2(X, get_field_byte, if_constant_ne) \
    FUSED_4(X, get_field_byte, if_constant_ne, get_field_32, length) \
    FUSED_3(X, get_field_byte, if_ne, get_field_32) \
    FUSED_2(X, get_static_32, if_eq) \
    FUSED_2(X, get_volatile_raw_ref_card, require_type_shallow) \
    FUSED_2(X, get_volatile_raw_ref_field, require_type_shallow) \
    FUSED_2(X, get_volatile_raw_ref_object, require_type_shallow) \
    FUSED_2(X, get_volatile_raw_ref_snapshot, require_type_shallow) \
    FUSED_2(X, get_volatile_raw_ref, require_type_shallow) \
    FUSED_3(X, i2b, put_element_byte, iadd_constant) \
    FUSED_3(X, i2d, dmul, dadd) \
    FUSED_2(X, i2l, land) \
    FUSED_2(X, i2l, lshl_constant) \
    FUSED_2(X, iadd_constant, check_index) \
    FUSED_4(X, iadd_constant, check_index, i2l, ladd_constant) \
    FUSED_2(X, iadd_constant, get_element_32) \
    FUSED_4(X, iadd_constant, get_element_32, i2l, land) \
    FUSED_2(X, iadd_constant, get_field_32) \
    FUSED_2(X, iadd_constant, iadd) \
    FUSED_2(X, iadd_constant, iadd_constant) \
    FUSED_2(X, iadd_constant, if_constant_ge) \
    FUSED_2(X, iadd_constant, if_constant_ge_code_patch) \
    FUSED_2(X, iadd_constant, if_constant_ge_global_flag) \
    FUSED_2(X, iadd_constant, if_constant_ge_guard_page) \
    FUSED_2(X, iadd_constant, if_constant_ge_thread_flag) \
    FUSED_2(X, iadd_constant, if_constant_lt) \
    FUSED_2(X, iadd_constant, if_constant_lt_code_patch) \
    FUSED_2(X, iadd_constant, if_constant_lt_global_flag) \
    FUSED_2(X, iadd_constant, if_constant_lt_guard_page) \
    FUSED_2(X, iadd_constant, if_constant_lt_thread_flag) \
    FUSED_2(X, iadd_constant, if_lt) \
    FUSED_2(X, iadd_constant, if_lt_code_patch) \
    FUSED_2(X, iadd_constant, if_lt_global_flag) \
    FUSED_2(X, iadd_constant, if_lt_guard_page) \
    FUSED_2(X, iadd_constant, if_lt_thread_flag) \
    FUSED_2(X, iadd_constant, jump) \
    FUSED_2(X, iadd_constant, put_element_32) \
    FUSED_4(X, iadd_constant, put_element_short, iadd_constant, if_gt) \
    FUSED_2(X, iadd_constant, put_field_32) \
    FUSED_4(X, iadd_constant, put_field_32, put_field_32, get_element_32) \
    FUSED_2(X, iadd, get_element_32) \
    FUSED_4(X, iadd, get_element_byte, iand_constant, iadd) \
    FUSED_4(X, iadd, get_element_byte, iand_constant, if_gt) \
    FUSED_2(X, iadd, get_field_32) \
    FUSED_4(X, iadd, get_field_32, get_element_32, iand_constant) \
    FUSED_2(X, iadd, iadd_constant) \
    FUSED_2(X, iadd, if_ge) \
    FUSED_2(X, iadd, isub_constant) \
    FUSED_2(X, iand_constant, iadd) \
    FUSED_2(X, iand_constant, if_constant_eq) \
    FUSED_2(X, iand_constant, if_constant_ne) \
    FUSED_2(X, iand, get_element_32) \
    FUSED_3(X, idiv_constant, iadd, get_field_32) \
    FUSED_2(X, if_assumption_fails, get_field_32) \
    FUSED_2(X, if_constant_eq, count) \
    FUSED_2(X, if_constant_eq, get_field_32) \
    FUSED_4(X, if_constant_eq, get_field_32, get_field_32, get_element_32) \
    FUSED_4(X, if_constant_eq, get_field_32, if_ne, get_field_32) \
    FUSED_2(X, if_constant_eq, iadd_constant) \
    FUSED_2(X, if_constant_eq, if_constant_eq) \
    FUSED_2(X, if_constant_eq, if_not_type_exact) \
    FUSED_2(X, if_constant_eq, length) \
    FUSED_2(X, if_constant_le, constant) \
    FUSED_2(X, if_constant_le, isub_constant) \
    FUSED_2(X, if_constant_lt, get_field_32) \
    FUSED_2(X, if_constant_lt, if_constant_le) \
    FUSED_2(X, if_constant_ne, constant) \
    FUSED_3(X, if_constant_ne, constant, jump) \
    FUSED_2(X, if_constant_ne, count) \
    FUSED_2(X, if_constant_ne, get_field_32) \
    FUSED_2(X, if_constant_ne, if_constant_eq) \
    FUSED_4(X, if_eq, get_element_32, iadd_constant, put_element_32) \
    FUSED_2(X, if_eq, if_not_type_exact) \
    FUSED_4(X, if_eq, if_not_type_exact, get_field_byte, get_field_byte) \
    FUSED_2(X, if_ge, get_field_32) \
    FUSED_4(X, if_ge, get_field_32, length, if_ge) \
    FUSED_2(X, if_ge, iadd_constant) \
    FUSED_3(X, if_ge, move, jump) \
    FUSED_3(X, if_ge, move, jump_code_patch) \
    FUSED_3(X, if_ge, move, jump_global_flag) \
    FUSED_3(X, if_ge, move, jump_guard_page) \
    FUSED_3(X, if_ge, move, jump_thread_flag) \
    FUSED_2(X, if_ne, get_field_32) \
    FUSED_3(X, if_ne, get_field_32, get_field_32) \
    FUSED_4(X, if_ne, get_field_32, get_field_32, equal_text) \
    FUSED_2(X, if_not_type_exact, get_field_32) \
    FUSED_4(X, if_not_type_exact, get_field_32, get_field_32, get_field_32) \
    FUSED_4(X, if_not_type_exact, get_field_32, get_field_32, if_eq) \
    FUSED_3(X, if_not_type_exact, get_field_32, if_constant_eq) \
    FUSED_2(X, if_not_type_exact, get_field_byte) \
    FUSED_2(X, if_not_type_exact, if_constant_eq) \
    FUSED_4(X, imul_constant, get_element_byte, iand_constant, iadd) \
    FUSED_2(X, imul, idiv_constant) \
    FUSED_2(X, irem, get_element_32) \
    FUSED_4(X, ishl_constant, iushr_constant, ior, imul_constant) \
    FUSED_4(X, ishl, iand, if_constant_ne, constant) \
    FUSED_2(X, ishl, ior) \
    FUSED_4(X, isub_constant, get_field_32, if_not_type_exact, get_field_32) \
    FUSED_4(X, isub_constant, if_constant_eq, if_not_type_exact, get_field_32) \
    FUSED_2(X, iushr_constant, ior) \
    FUSED_2(X, iushr_constant, ixor) \
    FUSED_4(X, iushr_constant, ixor, iand, get_element_32) \
    FUSED_3(X, ixor, iadd_constant, if_lt) \
    FUSED_3(X, ixor, iadd_constant, if_lt_code_patch) \
    FUSED_3(X, ixor, iadd_constant, if_lt_global_flag) \
    FUSED_3(X, ixor, iadd_constant, if_lt_guard_page) \
    FUSED_3(X, ixor, iadd_constant, if_lt_thread_flag) \
    FUSED_4(X, ladd, l2i, put_element_32, if_constant_gt) \
    FUSED_4(X, ladd, l2i, put_element_32, if_constant_gt_code_patch) \
    FUSED_4(X, ladd, l2i, put_element_32, if_constant_gt_global_flag) \
    FUSED_4(X, ladd, l2i, put_element_32, if_constant_gt_guard_page) \
    FUSED_4(X, ladd, l2i, put_element_32, if_constant_gt_thread_flag) \
    FUSED_2(X, ladd, lushr_constant) \
    FUSED_2(X, length, check_index) \
    FUSED_3(X, length, get_field_byte, ishr) \
    FUSED_2(X, length, if_constant_le) \
    FUSED_2(X, length, if_ge) \
    FUSED_2(X, length, if_lt) \
    FUSED_2(X, length, if_lt_code_patch) \
    FUSED_2(X, length, if_lt_global_flag) \
    FUSED_2(X, length, if_lt_guard_page) \
    FUSED_2(X, length, if_lt_thread_flag) \
    FUSED_2(X, lsub, lshr_constant) \
    FUSED_2(X, move, jump) \
    FUSED_2(X, move, jump_code_patch) \
    FUSED_2(X, move, jump_global_flag) \
    FUSED_2(X, move, jump_guard_page) \
    FUSED_2(X, move, jump_thread_flag) \
    FUSED_2(X, new_bump, put_field_ref) \
    FUSED_2(X, new_bump, put_field_ref_card) \
    FUSED_2(X, new_bump, put_field_ref_field) \
    FUSED_2(X, new_bump, put_field_ref_object) \
    FUSED_2(X, new_bump, put_field_ref_snapshot) \
    FUSED_2(X, new_free_list, put_field_ref) \
    FUSED_2(X, new_free_list, put_field_ref_card) \
    FUSED_2(X, new_free_list, put_field_ref_field) \
    FUSED_2(X, new_free_list, put_field_ref_object) \
    FUSED_2(X, new_free_list, put_field_ref_snapshot) \
    FUSED_2(X, note_receiver, call_direct_1) \
    FUSED_2(X, note_receiver, call_direct_2) \
    FUSED_2(X, note_receiver, call_interface_1) \
    FUSED_2(X, note_receiver, call_interface_2) \
    FUSED_2(X, note_receiver, call_virtual_1) \
    FUSED_2(X, note_receiver, call_virtual_2) \
    FUSED_2(X, put_element_32, iadd_constant) \
    FUSED_3(X, put_element_32, iadd_constant, if_lt) \
    FUSED_3(X, put_element_32, iadd_constant, if_lt_code_patch) \
    FUSED_3(X, put_element_32, iadd_constant, if_lt_global_flag) \
    FUSED_3(X, put_element_32, iadd_constant, if_lt_guard_page) \
    FUSED_3(X, put_element_32, iadd_constant, if_lt_thread_flag) \
    FUSED_2(X, put_element_32, if_constant_gt) \
    FUSED_2(X, put_element_32, if_constant_gt_code_patch) \
    FUSED_2(X, put_element_32, if_constant_gt_global_flag) \
    FUSED_2(X, put_element_32, if_constant_gt_guard_page) \
    FUSED_2(X, put_element_32, if_constant_gt_thread_flag) \
    FUSED_2(X, put_element_32, jump) \
    FUSED_2(X, put_element_byte, iadd_constant) \
    FUSED_3(X, put_element_byte, iadd_constant, if_lt) \
    FUSED_3(X, put_element_byte, iadd_constant, if_lt_code_patch) \
    FUSED_3(X, put_element_byte, iadd_constant, if_lt_global_flag) \
    FUSED_3(X, put_element_byte, iadd_constant, if_lt_guard_page) \
    FUSED_3(X, put_element_byte, iadd_constant, if_lt_thread_flag) \
    FUSED_2(X, put_element_ref_card, iadd_constant) \
    FUSED_2(X, put_element_ref_field, iadd_constant) \
    FUSED_2(X, put_element_ref_object, iadd_constant) \
    FUSED_2(X, put_element_ref_snapshot, iadd_constant) \
    FUSED_2(X, put_element_ref, iadd_constant) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_card, if_constant_eq) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_card, if_constant_eq_code_patch) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_card, if_constant_eq_global_flag) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_card, if_constant_eq_guard_page) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_card, if_constant_eq_thread_flag) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_field, if_constant_eq) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_field, if_constant_eq_code_patch) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_field, if_constant_eq_global_flag) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_field, if_constant_eq_guard_page) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_field, if_constant_eq_thread_flag) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_object, if_constant_eq) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_object, if_constant_eq_code_patch) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_object, if_constant_eq_global_flag) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_object, if_constant_eq_guard_page) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_object, if_constant_eq_thread_flag) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_snapshot, if_constant_eq) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_snapshot, if_constant_eq_code_patch) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_snapshot, if_constant_eq_global_flag) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_snapshot, if_constant_eq_guard_page) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref_snapshot, if_constant_eq_thread_flag) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref, if_constant_eq) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref, if_constant_eq_code_patch) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref, if_constant_eq_global_flag) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref, if_constant_eq_guard_page) \
    FUSED_4(X, put_field_32, get_element_32, put_field_ref, if_constant_eq_thread_flag) \
    FUSED_2(X, put_field_32, get_field_32) \
    FUSED_2(X, put_field_32, put_field_32) \
    FUSED_2(X, put_field_32, put_field_ref) \
    FUSED_2(X, put_field_32, put_field_ref_card) \
    FUSED_2(X, put_field_32, put_field_ref_field) \
    FUSED_2(X, put_field_32, put_field_ref_object) \
    FUSED_2(X, put_field_32, put_field_ref_snapshot) \
    FUSED_2(X, put_field_32, return_value) \
    FUSED_2(X, put_field_32, return_value_code_patch) \
    FUSED_2(X, put_field_32, return_value_global_flag) \
    FUSED_2(X, put_field_32, return_value_guard_page) \
    FUSED_2(X, put_field_32, return_value_thread_flag) \
    FUSED_2(X, put_field_32, return_void) \
    FUSED_2(X, put_field_32, return_void_code_patch) \
    FUSED_2(X, put_field_32, return_void_global_flag) \
    FUSED_2(X, put_field_32, return_void_guard_page) \
    FUSED_2(X, put_field_32, return_void_thread_flag) \
    FUSED_2(X, put_field_ref_card, constant) \
    FUSED_2(X, put_field_ref_card, get_field_32) \
    FUSED_2(X, put_field_ref_card, if_constant_eq) \
    FUSED_2(X, put_field_ref_card, put_field_ref_card) \
    FUSED_2(X, put_field_ref_field, constant) \
    FUSED_2(X, put_field_ref_field, get_field_32) \
    FUSED_2(X, put_field_ref_field, if_constant_eq) \
    FUSED_2(X, put_field_ref_field, put_field_ref_field) \
    FUSED_2(X, put_field_ref_object, constant) \
    FUSED_2(X, put_field_ref_object, get_field_32) \
    FUSED_2(X, put_field_ref_object, if_constant_eq) \
    FUSED_2(X, put_field_ref_object, put_field_ref_object) \
    FUSED_2(X, put_field_ref_snapshot, constant) \
    FUSED_2(X, put_field_ref_snapshot, get_field_32) \
    FUSED_2(X, put_field_ref_snapshot, if_constant_eq) \
    FUSED_2(X, put_field_ref_snapshot, put_field_ref_snapshot) \
    FUSED_2(X, put_field_ref, constant) \
    FUSED_2(X, put_field_ref, get_field_32) \
    FUSED_2(X, put_field_ref, if_constant_eq) \
    FUSED_2(X, put_field_ref, put_field_ref) \
    FUSED_3(X, require_type_secondary, if_not_type_exact, get_field_32) \
    FUSED_2(X, require_type_shallow, get_field_32) \
    FUSED_3(X, wide_constant, dadd, dmul) \
    FUSED_2(X, wide_constant, dmul)
// clang-format on
