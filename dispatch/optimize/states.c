// Recording the baseline frames that the instruction being parsed stands for.

#include "dispatch/optimize/parser.h"

// `live` may be NULL.
static State *state_new(Parser *p, uint32_t word, const uint64_t *live, State *caller) {
    const Outline *outline = p->scope->outline;
    State *state = GRAPH_NEW(p->graph, State, 1);
    *state = (State){.baseline = outline->code, .caller = caller, .word = word, .offset = p->scope->offset};
    if (live == NULL) return state;
    size_t most = 0;
    for (uint32_t i = 0; i < outline->set_words; i++) most += (size_t)__builtin_popcountll(live[i]);
    state->bindings = GRAPH_NEW(p->graph, Binding, most);
    set_each(slot, live, outline->set_words) {
        // A rebuilt frame starts out as zeroes.
        Node *value = p->path->slots[slot];
        if (value == NULL || (is_number(value) && value->bits == 0)) continue;
        state->bindings[state->binding_count++] = (Binding){(uint16_t)slot, value};
    }
    return state;
}

State *state_to_enter(Parser *p, uint32_t word) {
    return state_new(p, word, outline_live(p->scope->outline, word), p->scope->caller_state);
}

// A call resumes at its profile, which must learn of the receiver that the guard refused.
State *state_to_resume(Parser *p) {
    const Scope *scope = p->scope;
    return state_to_enter(p,
                          scope->op.word - (scope->receivers != NULL ? op_info[OP_note_receiver].words : 0));
}

State *state_to_throw(Parser *p) {
    const Scope *scope = p->scope;
    const uint64_t *caught = outline_region(scope->outline, scope->op.word)->caught;
    State *state = state_new(p, scope->op.word, caught,
                             caught != NULL ? scope->caller_state : scope->caller_throw_state);
    state->catches = caught != NULL || (state->caller != NULL && state->caller->catches);
    return state;
}

State *state_to_return(Parser *p) {
    const Scope *scope = p->scope;
    const Outline *outline = scope->outline;
    uint64_t *live = GRAPH_NEW(p->graph, uint64_t, outline->set_words);
    set_copy(live, outline_live(outline, scope->op.next), outline->set_words);
    set_remove(live, *scope->op.result);
    const uint64_t *caught = outline_region(outline, scope->op.word)->caught;
    if (caught != NULL) set_add_all(live, caught, outline->set_words);
    State *state = state_new(p, scope->op.word, live, scope->caller_state);
    state->catches = caught != NULL || (state->caller != NULL && state->caller->catches);
    return state;
}

static State *without_bindings(Parser *p, const State *state) {
    if (state == NULL) return NULL;
    State *bare = GRAPH_NEW(p->graph, State, 1);
    *bare = (State){.baseline = state->baseline,
                    .caller = without_bindings(p, state->caller),
                    .word = state->word,
                    .offset = state->offset};
    return bare;
}

State *state_for_walks(Parser *p, uint32_t word) {
    return state_new(p, word, NULL, without_bindings(p, p->scope->caller_state));
}

Decoded current_bytecode(const Parser *p) {
    const Code *code = p->scope->outline->code;
    CodeInfo source = classfile_code(code->method->info);
    Decoded decoded;
    bytecode_decode(&source, code_site(code, p->scope->op.at)->bci, &decoded);
    return decoded;
}
