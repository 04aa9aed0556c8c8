// The control flow inside a stencil, and the registers that are live along it.

#include "dispatch/jit/extractor/extractor.h"

enum { X86_RETURN = 0xC3 };

static bool is_exit(int target) {
    return target >= EXIT_ONWARD;
}

static bool is_plain_jump(const Step *step) {
    return !step->is_removed && is_opcode(&step->part.x86, X86_JUMP);
}

// A jump that another can make in its place. The ways out of the method are more than jumps.
static bool is_short_cut(const Step *step) {
    return is_plain_jump(step) && step->target < EXIT_ELSEWHERE;
}

// The first step at or after an index that has not been removed, or `count`.
static int next_step(const Draft *draft, int index) {
    while (!is_exit(index) && index < draft->count && draft->steps[index].is_removed) index++;
    return index;
}

int step_successors(const Draft *draft, int index, int successors[2]) {
    const Step *step = &draft->steps[index];
    int count = 0;
    if (step->target != NO_STEP) successors[count++] = next_step(draft, step->target);
    if (step->fault_target != NO_STEP) successors[count++] = next_step(draft, step->fault_target);
    int next = next_step(draft, index + 1);
    if (!is_plain_jump(step) && !is_opcode(&step->part.x86, X86_RETURN) && next < draft->count)
        successors[count++] = next;
    return count;
}

// The steps and exits that a walk has come to.
typedef struct Walk {
    const Draft *draft;
    bool seen[UINT8_MAX + 1];
} Walk;

// Marks all that can come after a step, but nothing beyond one that kills a register in `barrier`.
static void walk_from(Walk *walk, int index, RegisterSet barrier) {
    int successors[2];
    for (int i = step_successors(walk->draft, index, successors); i-- > 0;) {
        int next = successors[i];
        if (walk->seen[next]) continue;
        walk->seen[next] = true;
        if (!is_exit(next) &&
            (barrier == 0 || (step_effects(&walk->draft->steps[next]).kills & barrier) == 0))
            walk_from(walk, next, barrier);
    }
}

static bool is_read_after(const Draft *draft, int index, RegisterSet reg, bool by_exits) {
    Walk walk = {.draft = draft};
    walk_from(&walk, index, reg);
    for (int i = 0; i < draft->count; i++) {
        if (walk.seen[i] && (step_effects(&draft->steps[i]).reads & reg) != 0) return true;
    }
    for (int exit = EXIT_ONWARD; by_exits && exit <= EXIT_RETURNING; exit++) {
        if (walk.seen[exit]) return true;
    }
    return false;
}

bool draft_reads_at_start(const Draft *draft, RegisterSet reg) {
    // The first step is an empty one.
    return is_read_after(draft, 0, reg, false);
}

bool draft_is_live_after(const Draft *draft, int index, RegisterSet reg) {
    RegisterSet kept = ONLY(R13) | ONLY(R14) | ONLY(R15);
    for (size_t i = 0; i < MOST_OPERANDS; i++)
        kept |= ONLY(operand_registers[i][0]) | ONLY(operand_registers[i][1]);
    if (draft->result != RESULT_NONE) kept |= ONLY(result_registers[draft->result != RESULT_BITS]);
    return is_read_after(draft, index, reg, (kept & reg) != 0);
}

bool draft_needs_after_writing(const Draft *draft, Register operand, Register result) {
    for (int i = 0; i < draft->count; i++) {
        if (draft->steps[i].is_removed || (step_effects(&draft->steps[i]).writes & ONLY(result)) == 0)
            continue;
        Walk walk = {.draft = draft};
        walk_from(&walk, i, 0);
        if (walk.seen[EXIT_SLOWLY] || is_read_after(draft, i, ONLY(operand), false)) return true;
    }
    return false;
}

static int final_target(const Draft *draft, int target) {
    while (target != NO_STEP && !is_exit(target) && is_short_cut(&draft->steps[next_step(draft, target)]))
        target = draft->steps[next_step(draft, target)].target;
    return target;
}

int draft_ways_into(const Draft *draft, int index) {
    int ways = index == next_step(draft, 0);
    for (int i = 0; i < draft->count; i++) {
        int successors[2];
        for (int k = draft->steps[i].is_removed ? 0 : step_successors(draft, i, successors); k-- > 0;)
            ways += successors[k] == index;
    }
    return ways;
}

// A conditional jump over a plain one is the opposite condition. So is one to the next instruction of the
// program, where the plain jump can be left out instead.
static bool join_jumps(Draft *draft, int index) {
    Step *step = &draft->steps[index];
    int second = next_step(draft, index + 1);
    if (step->target == NO_STEP) return false;
    if (next_step(draft, step->target) == second) return step->is_removed = true;
    if (step->part.x86.escape == 0 || second == draft->count || !is_short_cut(&draft->steps[second]) ||
        draft_ways_into(draft, second) > 1)
        return false;
    Step *jump = &draft->steps[second];
    bool skips_it = next_step(draft, step->target) == next_step(draft, second + 1);
    if (!skips_it && (step->target != EXIT_ONWARD || jump->target == EXIT_ONWARD)) return false;
    int other = step->target;
    step->part.x86.opcode ^= 1;
    step->target = jump->target;
    jump->target = other;
    return true;
}

// It computes something in registers, and so may be removed if that is not used.
static bool has_no_effect(const X86 *x) {
    if (x->form == FORM_MEMORY || x->form == FORM_GLOBAL) return is_opcode(x, X86_LEA);
    return x->form != FORM_JUMP && x->form != FORM_PLAIN && !(x->escape == 0 && x->opcode == 0xF7) &&
           x->opcode != 0xAE && !is_call(x);
}

static bool is_unused(const Draft *draft, int index) {
    if (!has_no_effect(&draft->steps[index].part.x86)) return false;
    for (RegisterSet left = step_effects(&draft->steps[index]).writes; left != 0; left &= left - 1) {
        if (draft_is_live_after(draft, index, left & -left)) return false;
    }
    return true;
}

void draft_tidy(Draft *draft) {
    for (bool again = true; again;) {
        again = false;
        for (Step *step = draft->steps; step < draft->steps + draft->count; step++) {
            if (step->is_removed) continue;
            step->target = final_target(draft, step->target);
            step->fault_target = final_target(draft, step->fault_target);
        }
        Walk reached = {.draft = draft};
        reached.seen[next_step(draft, 0)] = true;
        walk_from(&reached, next_step(draft, 0), 0);
        for (int i = 0; i < draft->count; i++) draft->steps[i].is_removed |= !reached.seen[i];
        for (int i = draft->count; i-- > 0;) {
            if (draft->steps[i].is_removed) continue;
            draft->steps[i].is_removed = is_unused(draft, i);
            again |= draft->steps[i].is_removed || join_jumps(draft, i);
        }
    }
}
