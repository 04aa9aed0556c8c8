#include "dispatch/optimize/tiering.h"

#include "core/base/options.h"
#include "core/base/os.h"
#include "dispatch/dispatch.h"
#include "dispatch/optimize/background.h"
#include "dispatch/optimize/compilation.h"
#include "dispatch/optimize/versions.h"
#include "dispatch/slow_paths.h"

enum {
    CALL_LIMIT = 400,
    LOOP_LIMIT = 12000,
    // A loop this warm makes its method hot, so that the next call need not wait for the loop's own limit.
    WARM_LOOP_FRACTION = 6,
    // After a retirement, this fraction of the limit is enough to bring the profile up to date.
    RETRY_FRACTION = 4,
    // A version is retired after this many traps. The number doubles with each retirement of its method.
    TRAP_LIMIT = 40,
    // A loop that cannot be entered in optimised code waits so many times its limit for one around it to be.
    TANGLED_PATIENCE = 20,
};

TieringTotals tiering_totals;

static uint32_t limit_or(size_t chosen, uint32_t otherwise) {
    return chosen != 0 ? (uint32_t)MIN(chosen, INT32_MAX) : otherwise;
}

uint32_t tiering_call_limit(void) {
    return limit_or(options.call_threshold, options.compile_all ? 1 : CALL_LIMIT);
}

static uint32_t hot_loop_limit(void) {
    return limit_or(options.loop_threshold, options.compile_all ? 1 : LOOP_LIMIT);
}

uint32_t tiering_loop_limit(void) {
    return hot_loop_limit() / WARM_LOOP_FRACTION;
}

static Counter *counter_at(const Code *baseline, uint32_t entry) {
    return (Counter *)&baseline->instructions[code_site(baseline, &baseline->instructions[entry])->end] - 1;
}

static void wait_for(Counter *counter, uint32_t more) {
    uint32_t count = profile_read(&counter->count);
    __atomic_store_n(&counter->limit, count + MIN(more, UINT32_MAX - count), __ATOMIC_RELAXED);
}

void tiering_note_retirement(Code *baseline, uint32_t entry, const char *reason) {
    history_of(baseline)->retirements++;
    wait_for(counter_at(baseline, entry),
             (entry == 0 ? tiering_call_limit() : tiering_loop_limit()) / RETRY_FRACTION);
    tiering_totals.retired++;
    compilation_log(baseline, entry, "retired, because %s", reason);
}

// Seen from an inner loop with several ways out, the loop around it has several ways in, which the optimiser
// cannot follow. From the head of the outer loop all is well, so that need not wait until it is hot itself.
bool tiering_pass_outwards(const Outline *outline, uint32_t entry) {
    const Code *baseline = outline->code;
    Counter *own = counter_at(baseline, entry);
    if (profile_read(&own->count) / TANGLED_PATIENCE >= hot_loop_limit() && engine->compiler != NULL)
        return false;
    history_of(baseline)->has_tangled_loop = true;
    for (const Region *region = outline->regions; region->first < entry; region++) {
        if (region->loop_writes != NULL && opcode_at(baseline, region->first) == OP_count_to_limit)
            wait_for(counter_at(baseline, region->first), 0);
    }
    wait_for(own, (uint32_t)MIN((uint64_t)hot_loop_limit() * TANGLED_PATIENCE, UINT32_MAX));
    return true;
}

static void compile_here(Thread *thread, const Code *baseline, uint32_t entry) {
    int64_t start = clock_now();
    compilation_finish(compilation_begin(thread, baseline, entry, NULL));
    tiering_totals.foreground_nanos += clock_now() - start;
}

// NULL if there is no such code yet. One copy of the baseline code serves all its entries.
static const Code *better_code(Thread *thread, const Code *baseline, uint32_t entry) {
    bool optimizes = compilation_optimizes(baseline);
    if (!optimizes) entry = 0;
    const Code *code = version_at(baseline->method, entry);
    if (code != NULL && !optimizes && code->states != NULL) return NULL;
    if (code != NULL || (!optimizes && engine->compiler == NULL)) return code;
    if (!atomic_flag_test_and_set(&history_of(baseline)->is_being_optimized)) {
        versions_reclaim(thread);
        background_is_used() ? background_request(baseline, entry) : compile_here(thread, baseline, entry);
    } else if (background_take_back(baseline, entry)) {
        compile_here(thread, baseline, entry);
    }
    return version_at(baseline->method, entry);
}

// Optimised code expects its arguments, or the live slots of a loop, just where the baseline code has them.
// So going over to it is only a jump.
void slow_hot(Thread *thread) {
    Counter *counter = (Counter *)thread->pc;
    const Code *baseline = code_baseline(frame_header(thread->fp)->method);
    Counter *calls = counter_at(baseline, 0);
    uint32_t entry = counter == calls ? 0 : (uint32_t)(thread->pc - baseline->instructions);
    const Code *code = NULL;
    uint32_t count = profile_read(&counter->count);
    if (entry != 0 && count < hot_loop_limit() &&
        !(baseline->history != NULL && baseline->history->has_tangled_loop)) {
        wait_for(calls, 0);
        wait_for(counter, hot_loop_limit() - count);
    } else {
        code = better_code(thread, baseline, entry);
        if (code == NULL && profile_read(&counter->limit) <= count) wait_for(counter, tiering_call_limit());
    }
    if (engine->compiler != NULL)
        frame_header(thread->fp)->resume = (const void *)engine->compiler->return_to_interpreter;
    thread->pc = code == NULL ? (const Instruction *)(counter + 1)
                              : &code->instructions[code->states == NULL ? entry : 0];
}

void slow_trap(Thread *thread) {
    const Code *code = code_containing(frame_header(thread->fp)->method, thread->pc);
    const FrameState *state = &code->states[code_site(code, thread->pc)->state];
    uint32_t retirements = history_of(code_baseline(code->method))->retirements;
    uint32_t limit = MIN(TRAP_LIMIT, tiering_call_limit());
    if (options.print_compilation && code->version->traps == 0) {
        SCOPED_TEXT(place);
        method_print_name(&place, state->baseline->method);
        Op op = op_at(state->baseline, state->word);
        text_add(&place, ", at ");
        op_print(&place, &op);
        compilation_log(code_baseline(code->method), code->version->entry, "deoptimised in %s", place.items);
    }
    if (++code->version->traps >= limit << MIN(retirements, 20))
        version_retire(code->version, "it trapped too often");
    deoptimize(thread, code, state);
}
