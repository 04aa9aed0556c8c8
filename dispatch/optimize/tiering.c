#include "dispatch/optimize/tiering.h"

#include <fnmatch.h>
#include <stdio.h>

#include "core/base/options.h"
#include "core/base/os.h"
#include "dispatch/dispatch.h"
#include "dispatch/optimize/parser.h"
#include "dispatch/optimize/passes.h"
#include "dispatch/optimize/versions.h"
#include "dispatch/slow_paths.h"

enum {
    CALL_LIMIT = 800,
    LOOP_LIMIT = 12000,
    // A loop this warm makes its method hot, so that the next call need not wait for the loop's own limit.
    WARM_LOOP_FRACTION = 6,
    // After a retirement, this fraction of the limit is enough to bring the profile up to date.
    RETRY_FRACTION = 4,
    // A version is retired after this many traps. The number doubles with each retirement of its method.
    TRAP_LIMIT = 40,
    // A loop that cannot be entered in optimised code waits so many times its limit for one around it to be.
    TANGLED_PATIENCE = 20,
    LARGEST_METHOD = 12000, // In instructions that have run.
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

static void name_method(Text *text, const Method *method) {
    class_print_name(text, method->holder);
    text_add(text, ".%s", method->name->text);
}

PRINTF_LIKE(3) static void log_event(const Code *baseline, uint32_t entry, const char *format, ...) {
    if (!options.print_compilation) return;
    SCOPED_TEXT(line);
    name_method(&line, baseline->method);
    if (entry != 0) text_add(&line, " @ %u", code_site(baseline, &baseline->instructions[entry])->bci);
    text_add(&line, ": ");
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&line, format, arguments);
    va_end(arguments);
    printf("[%.3fs] %s\n", (double)clock_uptime() / NANOS_PER_SECOND, line.items);
    fflush(stdout);
}

static void print_code(const Code *code) {
    SCOPED_TEXT(text);
    name_method(&text, code->method);
    if (fnmatch(options.print_code, text.items, FNM_NOESCAPE) != 0) return;
    text_add(&text, "%s, %u slots:\n", code->method->descriptor->text, code->slot_count);
    for (Op op = {0}; op.next < code->length;) {
        op = op_at(code, op.next);
        text_add(&text, "%6u  ", op.word);
        op_print(&text, &op);
        text_add(&text, "\n");
    }
    if (code->machine != NULL) engine->compiler->print(&text, code);
    puts(text.items);
    fflush(stdout);
}

void tiering_note_retirement(Code *baseline, uint32_t entry, const char *reason) {
    history_of(baseline)->retirements++;
    wait_for(counter_at(baseline, entry),
             (entry == 0 ? tiering_call_limit() : tiering_loop_limit()) / RETRY_FRACTION);
    tiering_totals.retired++;
    log_event(baseline, entry, "retired, because %s", reason);
}

static void install(Version *version, const Graph *graph, Builder *builder, int64_t start) {
    const Code *baseline = code_baseline(graph->method);
    uint32_t entry = version->entry;
    if (version_install(version, graph, builder)) {
        tiering_totals.optimized++;
        tiering_totals.compiled += version->code->machine != NULL;
        tiering_totals.loops += entry != 0;
        if (entry == 0) history_of(baseline)->optimized_size = graph->instruction_count;
        log_event(baseline, entry, "%s%s, %u instructions with %u calls inlined, in %.0f us",
                  version->code->machine != NULL ? "compiled" : "optimised",
                  entry != 0 ? " for entry at this loop" : "", graph->instruction_count, graph->inlined_count,
                  (double)(clock_now() - start) / NANOS_PER_MICRO);
        if (options.print_code != NULL) print_code(version->code);
    }
    builder_free(builder);
}

// What the optimiser does not take, the JIT compiles from a copy of the baseline code, just as it is but for
// its counters.
static void compile_copy(const Code *baseline, uint32_t entry) {
    int64_t start = clock_now();
    Graph graph = {.method = baseline->method, .arena = PRIVATE_ARENA};
    Builder builder = builder_copy(baseline);
    vector_each(opcode, &builder.opcodes) {
        graph.instruction_count += *opcode != 0;
        if (*opcode == OP_count_to_limit) *opcode = OP_count;
    }
    Version *version = memory_allocate(sizeof(Version));
    version->entry = entry;
    install(version, &graph, &builder, start);
}

// Seen from an inner loop with several ways out, the loop around it has several ways in, which the optimiser
// cannot follow. From the head of the outer loop all is well, so that need not wait until it is hot itself.
static void pass_outwards(const Code *baseline, uint32_t entry) {
    History *history = history_of(baseline);
    Counter *own = counter_at(baseline, entry);
    if (own->count / TANGLED_PATIENCE >= hot_loop_limit() && engine->compiler != NULL)
        return compile_copy(baseline, entry);
    history->has_tangled_loop = true;
    for (const Region *region = history->outline->regions; region->first < entry; region++) {
        if (region->loop_writes != NULL && baseline->opcodes[region->first] == OP_count_to_limit)
            wait_for(counter_at(baseline, region->first), 0);
    }
    wait_for(own, (uint32_t)MIN((uint64_t)hot_loop_limit() * TANGLED_PATIENCE, UINT32_MAX));
}

static void optimize(Thread *thread, const Code *baseline, uint32_t entry) {
    int64_t start = clock_now();
    History *history = history_of(baseline);
    Graph graph = {.method = baseline->method, .arena = PRIVATE_ARENA};
    const Outline *outline =
        entry == 0 ? history->outline : outline_make(baseline, entry, false, &graph.arena);
    if (outline->is_irreducible) {
        pass_outwards(baseline, entry);
    } else if (estimates_make(&graph, outline).warm_size > LARGEST_METHOD) {
        history->is_refused = true;
        log_event(baseline, entry, "too large to optimise");
    } else {
        Version *version = memory_allocate(sizeof(Version));
        version->entry = entry;
        parse_graph(&graph, thread, outline, entry, history->retirements, &version->bar);
        graph_clean(&graph);
        if (engine->compiler != NULL) graph_prove_bounds(&graph);
        graph_place(&graph, engine->compiler != NULL);
        graph_allocate_slots(&graph);
        Builder builder = graph_emit(&graph);
        install(version, &graph, &builder, start);
    }
    graph_free(&graph);
}

// NULL if there is no such code yet. One copy of the baseline code serves all its entries.
static const Code *better_code(Thread *thread, const Code *baseline, uint32_t entry) {
    History *history = history_of(baseline);
    bool optimizes = translation >= TRANSLATE_INLINE && !history->is_refused;
    if (!optimizes) entry = 0;
    const Code *code = version_at(baseline->method, entry);
    if (code != NULL && !optimizes && code->states != NULL) return NULL;
    if (code != NULL || (!optimizes && engine->compiler == NULL) ||
        atomic_flag_test_and_set(&history->is_being_optimized))
        return code;
    versions_reclaim(thread);
    int64_t start = clock_now();
    if (version_at(baseline->method, entry) == NULL)
        optimizes ? optimize(thread, baseline, entry) : compile_copy(baseline, 0);
    tiering_totals.nanos += clock_now() - start;
    atomic_flag_clear(&history->is_being_optimized);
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
        name_method(&place, state->baseline->method);
        Op op = op_at(state->baseline, state->word);
        text_add(&place, ", at ");
        op_print(&place, &op);
        log_event(code_baseline(code->method), code->version->entry, "deoptimised in %s", place.items);
    }
    if (++code->version->traps >= limit << MIN(retirements, 20))
        version_retire(code->version, "it trapped too often");
    deoptimize(thread, code, state);
}
