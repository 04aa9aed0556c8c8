#include "dispatch/optimize/compilation.h"

#include <fnmatch.h>
#include <stdio.h>

#include "core/base/options.h"
#include "core/base/os.h"
#include "dispatch/dispatch.h"
#include "dispatch/optimize/parser.h"
#include "dispatch/optimize/passes.h"
#include "dispatch/optimize/tiering.h"
#include "dispatch/optimize/versions.h"

enum {
    LARGEST_METHOD = 12000, // In instructions that have run.
    // Each version costs time in proportion to its whole method, and every loop may ask for its own.
    MOST_VERSIONS = 128,
};

struct Compilation {
    const Code *baseline;
    Version *version; // NULL if there is nothing to make.
    bool is_copy;
    int64_t nanos; // The CPU time that it has taken so far.
    Graph graph;
};

void compilation_log(const Code *baseline, uint32_t entry, const char *format, ...) {
    if (!options.print_compilation) return;
    SCOPED_TEXT(line);
    method_print_name(&line, baseline->method);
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
    method_print_name(&text, code->method);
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

bool compilation_optimizes(const Code *baseline) {
    return translation >= TRANSLATE_INLINE && !history_of(baseline)->is_refused;
}

static void plan_version(Compilation *c, uint32_t entry, bool is_copy) {
    c->version = memory_allocate(sizeof(Version));
    c->version->entry = entry;
    c->is_copy = is_copy;
}

static void read_graph(Compilation *c, Thread *thread, uint32_t entry) {
    History *history = history_of(c->baseline);
    if (history->versions >= MOST_VERSIONS) {
        history->is_refused = true;
        return compilation_log(c->baseline, entry, "optimised too often");
    }
    const Outline *whole = history_outline(c->baseline, &c->graph.arena);
    if (whole == NULL) return;
    const Outline *outline = entry == 0 ? whole : outline_make(c->baseline, entry, false, &c->graph.arena);
    if (outline->is_irreducible) {
        if (!tiering_pass_outwards(whole, entry)) plan_version(c, entry, true);
        return;
    }
    Estimates estimates = estimates_make(&c->graph, outline);
    if (entry == 0) history->warm_size = estimates.warm_size;
    if (estimates.warm_size > LARGEST_METHOD) {
        history->is_refused = true;
        return compilation_log(c->baseline, entry, "too large to optimise");
    }
    plan_version(c, entry, false);
    parse_graph(&c->graph, thread, &estimates, entry, history->retirements, &c->version->bar);
    if (graph_must_stop(&c->graph)) return;
    graph_clean(&c->graph);
    graph_add_roots(&c->graph);
}

static void dispose(Compilation *c) {
    tiering_totals.nanos += c->nanos;
    graph_free(&c->graph);
    free(c);
}

Compilation *compilation_begin(Thread *thread, const Code *baseline, uint32_t entry,
                               const _Atomic bool *must_stop) {
    int64_t start = clock_nanos(CLOCK_THREAD_CPUTIME_ID);
    Compilation *c = memory_allocate(sizeof(Compilation));
    c->baseline = baseline;
    c->graph.method = baseline->method;
    c->graph.arena.is_private = true;
    c->graph.must_stop = must_stop;
    if (version_at(baseline->method, entry) == NULL)
        compilation_optimizes(baseline) ? read_graph(c, thread, entry) : plan_version(c, entry, true);
    c->nanos = clock_nanos(CLOCK_THREAD_CPUTIME_ID) - start;
    if (!c->graph.has_stopped) return c;
    free(c->version);
    dispose(c);
    return NULL;
}

// What the optimiser does not take, the JIT compiles from a copy of the baseline code, just as it is but for
// its counters.
static Builder copy_baseline(Compilation *c) {
    Builder builder = builder_copy(c->baseline);
    vector_each(opcode, &builder.opcodes) {
        c->graph.instruction_count += *opcode != 0;
        if (*opcode == OP_count_to_limit) *opcode = OP_count;
    }
    return builder;
}

static Builder emit_graph(Graph *graph) {
    if (engine->compiler != NULL) graph_prove_bounds(graph);
    graph_place(graph, engine->compiler != NULL);
    graph_allocate_slots(graph);
    return graph_emit(graph);
}

static void note_installed(const Compilation *c) {
    const Version *version = c->version;
    const Graph *graph = &c->graph;
    history_of(c->baseline)->versions++;
    tiering_totals.optimized++;
    tiering_totals.compiled += version->code->machine != NULL;
    tiering_totals.loops += version->entry != 0;
    if (version->entry == 0) history_of(c->baseline)->optimized_size = graph->instruction_count;
    compilation_log(c->baseline, version->entry, "%s%s, %u instructions with %u calls inlined, in %.0f us",
                    version->code->machine != NULL ? "compiled" : "optimised",
                    version->entry != 0 ? " for entry at this loop" : "", graph->instruction_count,
                    graph->inlined_count, (double)c->nanos / NANOS_PER_MICRO);
    if (options.print_code != NULL) print_code(version->code);
}

void compilation_finish(Compilation *c) {
    if (c->version != NULL) {
        int64_t start = clock_nanos(CLOCK_THREAD_CPUTIME_ID);
        Builder builder = c->is_copy ? copy_baseline(c) : emit_graph(&c->graph);
        bool is_installed = version_install(c->version, &c->graph, &builder);
        builder_free(&builder);
        c->nanos += clock_nanos(CLOCK_THREAD_CPUTIME_ID) - start;
        if (is_installed) note_installed(c);
    }
    atomic_flag_clear(&history_of(c->baseline)->is_being_optimized);
    dispose(c);
}
