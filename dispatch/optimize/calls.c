// Parsing a call: finding its target, and then inlining that, putting an instruction in its place, or calling
// it.

#include "core/model/loader.h"
#include "dispatch/ops/variants.h"
#include "dispatch/optimize/inlining.h"
#include "dispatch/optimize/parser.h"

// A class that is less than this share of a call's receivers gets no test of its own.
#define LEAST_RECEIVER_SHARE 0.2F

typedef struct Invocation {
    CallTarget target;
    Node **arguments;
    uint32_t count;
} Invocation;

// The paths that have come out of the call, with its result in their frames.
typedef struct Outcomes {
    Path *paths;
} Outcomes;

static void finish(Parser *p, Outcomes *outcomes, Node *result) {
    if (p->path == NULL) return;
    p->path->slots[*p->scope->op.result] = result;
    if (!path_take_shortcut(p, p->scope->op.next)) {
        p->path->next = outcomes->paths;
        outcomes->paths = p->path;
    }
    p->path = NULL;
}

static Node *add_call(Parser *p, const Invocation *call) {
    const CallTarget *target = &call->target;
    uint32_t count = call->count - (target->kind == CALL_LINKED);
    bool is_intrinsic = target->kind <= CALL_DIRECT && target->method->intrinsic != NULL;
    if (is_intrinsic && target->kind == CALL_DIRECT) parser_require_object(p, call->arguments[0]);
    Node *node = node_instruction(p->graph, call_opcode(is_intrinsic ? CALL_INTRINSIC : target->kind, count),
                                  count, call->arguments);
    prepare_call(AS(Call, node), target);
    graph_keep_class(p->graph, target->method->holder);
    node_set_type(parser_add(p, node, false), target->method->result);
    return node;
}

static void inline_call(Parser *p, const Invocation *call, const Estimates *estimates, Outcomes *outcomes) {
    const Code *code = estimates->outline->code;
    Scope *caller = p->scope;
    Scope scope = {
        .caller = caller, .outline = estimates->outline, .estimates = *estimates, .depth = caller->depth + 1};
    scope.offset = (uint16_t)(caller->offset + caller->outline->code->slot_count + HEADER_SLOTS);
    scope.caller_state = state_to_return(p);
    scope.caller_throw_state = outline_region(caller->outline, caller->op.word)->caught != NULL
                                   ? scope.caller_state
                                   : state_to_throw(p);
    Node **caller_slots = p->path->slots;
    p->path->slots = memcpy((void *)GRAPH_NEW(p->graph, Node *, code->slot_count), (void *)call->arguments,
                            call->count * sizeof(Node *));
    p->graph->inlined_count++;
    graph_keep_class(p->graph, code->method->holder);
    parse_scope(p, &scope);

    size_t frame_bytes = caller->outline->code->slot_count * sizeof(Node *);
    for (Path *path = scope.returns, *next = NULL; path != NULL; path = next) {
        next = path->next;
        path->slots = next == NULL
                          ? caller_slots
                          : memcpy(graph_allocate(p->graph, frame_bytes), (void *)caller_slots, frame_bytes);
        p->path = path;
        finish(p, outcomes, path->result);
    }
}

// These four return NULL, having added nothing, if the short cut does not apply.

static Node *use_operation(Parser *p, const Native *native, Node *const *operands) {
    Opcode opcode = operation_opcode(native->opcode);
    if (p->is_cautious && op_has(opcode, FAILS)) return NULL;
    return parser_add(p, node_instruction(p->graph, opcode, op_family(opcode)->reads, operands), true);
}

static Node *use_operation_on_class(Parser *p, const Native *native, Node *const *operands) {
    Class *class = is_object(operands[0]) ? class_of_mirror((Ref)operands[0]->bits) : NULL;
    if (class != NULL && native->opcode == OP_new_array_bump) class = class->array_class;
    if (class == NULL) return NULL;
    Node *node = node_instruction(p->graph, native->opcode, op_family(native->opcode)->reads, operands + 1);
    AS(Typed, node)->class_id = class->id;
    if (native->opcode == OP_new_bump) {
        node->opcode = prepare_new(AS(New, node), class);
        if (node->opcode == OP_new_slowly || !class_is_initialized(class) || class->shape == SHAPE_MIRROR)
            return NULL;
    } else if (native->opcode == OP_new_array_bump) {
        if (p->is_cautious || operands[1]->high < 0) return NULL;
        node->opcode = allocating_opcode(OP_new_array_bump);
        parser_guard(p, node_instruction(p->graph, OP_if_constant_lt, 1, operands + 1));
        if (p->path == NULL) return node;
    }
    graph_keep_class(p->graph, class);
    return parser_add(p, node, false);
}

static Node *run_intrinsic(Parser *p, const Native *native, const Invocation *call) {
    Slot arguments[2];
    for (uint32_t i = 0; i < call->count; i++) {
        if (!is_constant(call->arguments[i])) return NULL;
        arguments[i].bits = call->arguments[i]->bits;
    }
    if (!native->intrinsic(p->thread, arguments)) return NULL;
    return call->target.method->result == TYPE_REFERENCE ? graph_object(p->graph, arguments[0].as_ref)
                                                         : graph_number(p->graph, arguments[0].bits);
}

static Node *find_caller(Parser *p) {
    for (const Scope *scope = p->scope->caller; scope != NULL; scope = scope->caller) {
        const Method *method = scope->outline->code->method;
        if (!method_is_plumbing(method)) return graph_object(p->graph, *method->holder->mirror);
    }
    return NULL;
}

static Node *take_shortcut(Parser *p, const Native *native, const Invocation *call) {
    if ((call->target.method->access & ACC_STATIC) == 0) parser_require_object(p, call->arguments[0]);
    switch (native->shortcut) {
    case SHORTCUT_OPERATION: return use_operation(p, native, call->arguments + native->first_operand);
    case SHORTCUT_ON_CLASS: return use_operation_on_class(p, native, call->arguments + native->first_operand);
    case SHORTCUT_PURE: return run_intrinsic(p, native, call);
    case SHORTCUT_CALLER: return find_caller(p);
    case SHORTCUT_IS_CONSTANT: return graph_number(p->graph, is_constant(call->arguments[0]));
    default: return NULL;
    }
}

// Whether anything would come of knowing that a call goes to this method.
static bool is_worth_knowing(Parser *p, const Method *method, float share) {
    return native_find(method)->shortcut != SHORTCUT_NONE ||
           inlining_accepts(p, method, share, &(Estimates){0});
}

static void invoke(Parser *p, Invocation call, Outcomes *outcomes);

static void invoke_exactly(Parser *p, Invocation call, Method *method, Outcomes *outcomes) {
    call.target = (CallTarget){.kind = (method->access & ACC_STATIC) != 0 ? CALL_STATIC : CALL_DIRECT,
                               .method = method};
    if (p->path != NULL) invoke(p, call, outcomes);
}

static Method *member_method(Ref member) {
    return *(Method **)object_field(field_get(member, layout.member_method), layout.resolved_target);
}

// With a constant method handle or MemberName, a linker's target is known.
static bool see_through_linker(Parser *p, Invocation call, Outcomes *outcomes) {
    Linker linker = call.target.method->linker;
    const Node *key = call.arguments[linker == LINKER_BASIC ? 0 : --call.count];
    if (!is_object(key)) return false;
    Ref member = (Ref)key->bits;
    Method *method = member_method(linker == LINKER_BASIC
                                       ? field_get(field_get(member, layout.handle_form), layout.form_entry)
                                       : member);
    if (linker != LINKER_VIRTUAL) {
        invoke_exactly(p, call, method, outcomes);
    } else if (method->vtable_index != NOT_IN_VTABLE) {
        call.target = (CallTarget){.kind = CALL_VIRTUAL, .method = method};
        invoke(p, call, outcomes);
    } else {
        Fact receiver = node_facts(call.arguments[0], p->path->block);
        method = receiver.is_exact ? class_dispatch(receiver.class, method) : NULL;
        if (method == NULL) return false;
        invoke_exactly(p, call, method, outcomes);
    }
    return true;
}

// NULL if the class has not been called in this way, or could not be.
static Method *target_for(const CallTarget *target, const Class *class) {
    if (target->kind == CALL_INTERFACE)
        return class_interface_target(class, class_interface_key(target->interface, target->method));
    return class_is_subtype(class, target->method->holder) ? class->vtable[target->method->vtable_index]
                                                           : NULL;
}

// Goes on only while no class overrides the method.
static void assume_not_overridden(Parser *p, Method *method, Node *receiver) {
    vector_push(&p->graph->assumptions, method);
    if (receiver->id < p->path->checked_below) return;
    Node *guard = node_instruction(p->graph, OP_if_assumption_fails, 1, &receiver);
    AS(AssumptionBranch, guard)->bar = p->bar;
    parser_guard(p, guard);
    node_learn(p->graph, receiver, (Fact){p->path->block, .is_not_null = true});
    p->path->checked_below = guard->id;
}

// Code must not keep a class alive that could otherwise be unloaded. A profile does not, so it may be stale.
static Class *profiled_class(const Parser *p, ClassId id) {
    Class *class = class_with_id(id);
    if (class == NULL || load_acquire(&class->state) < CLASS_INITIALIZING) return NULL;
    if (!class->unloadable) return class;
    for (const Scope *scope = p->scope; scope != NULL; scope = scope->caller) {
        if (scope->outline->code->method->holder->owner == class->owner) return class;
    }
    return NULL;
}

// Tests for the receiver's usual classes, the commoner first. It leaves a path only if others have been seen.
static void invoke_by_profile(Parser *p, Invocation call, Outcomes *outcomes) {
    const ReceiverProfile *live = p->scope->receivers;
    ReceiverProfile profile = {.others = profile_read(&live->others)};
    for (uint32_t row = 0; row < 2; row++) {
        profile.classes[row] = profile_read(&live->classes[row]);
        profile.counts[row] = profile_read(&live->counts[row]);
    }
    float left = (float)profile.counts[0] + (float)profile.counts[1] + (float)profile.others;
    float total = left;
    for (uint32_t turn = 0; turn < 2 && p->path != NULL; turn++) {
        uint32_t row = turn ^ (profile.counts[1] > profile.counts[0]);
        float count = (float)profile.counts[row];
        Class *class = count > LEAST_RECEIVER_SHARE * total ? profiled_class(p, profile.classes[row]) : NULL;
        Method *method = class == NULL ? NULL : target_for(&call.target, class);
        if (method == NULL || !is_worth_knowing(p, method, count / left)) continue;
        bool is_last = profile.others == 0 && (turn == 0 ? profile.counts[1 - row] == 0 : left < total);
        Node *test = type_test(p, OP_if_not_type_exact, call.arguments[0], class, true);
        Path *rest = NULL;
        if (is_last) {
            parser_guard(p, test);
        } else {
            rest = path_branch(p, test, 1 - count / left);
        }
        invoke_exactly(p, call, method, outcomes);
        p->path = rest;
        left -= count;
    }
}

static void invoke_dispatched(Parser *p, Invocation call, Outcomes *outcomes) {
    Node *receiver = call.arguments[0];
    Fact known = node_facts(receiver, p->path->block);
    Method *method = known.class != NULL && !class_is_interface(known.class)
                         ? target_for(&call.target, known.class)
                         : NULL;
    if (method != NULL && known.is_exact) return invoke_exactly(p, call, method, outcomes);
    if (call.target.kind == CALL_VIRTUAL) {
        method = method != NULL ? method : call.target.method;
        if ((method->access & ACC_FINAL) != 0) return invoke_exactly(p, call, method, outcomes);
        bool is_alone = (method->hierarchy & METHOD_OVERRIDDEN) == 0 && (method->access & ACC_ABSTRACT) == 0;
        if (is_alone && (receiver->id < p->path->checked_below || is_worth_knowing(p, method, 1))) {
            assume_not_overridden(p, method, receiver);
            return invoke_exactly(p, call, method, outcomes);
        }
    }
    // Behind a linker the profile is that of the method handle.
    if (p->scope->receivers != NULL && p->path->slots[p->scope->receivers->src] == receiver)
        invoke_by_profile(p, call, outcomes);
    if (p->path != NULL) finish(p, outcomes, add_call(p, &call));
}

// The library keeps each branch of a method handle from being inlined until it has run 30 times. The profile
// cannot tell that it has not, because handles share their code. A trap lets a later version inline it.
static bool is_untried_handle(const Parser *p, const Method *method) {
    enum { MARKS = MARK_LAMBDA_FORM | MARK_DONT_INLINE, MOST_RETIREMENTS = 3 };
    return (method->marks & MARKS) == MARKS && p->retirements < MOST_RETIREMENTS;
}

static void invoke(Parser *p, Invocation call, Outcomes *outcomes) {
    const Method *method = call.target.method;
    if (call.target.kind == CALL_VIRTUAL || call.target.kind == CALL_INTERFACE)
        return invoke_dispatched(p, call, outcomes);
    if (method->linker != LINKER_NONE && see_through_linker(p, call, outcomes)) return;
    const Native *native = native_find(method);
    Node *result = native->shortcut != SHORTCUT_NONE ? take_shortcut(p, native, &call) : NULL;
    if (result != NULL) return finish(p, outcomes, result);
    if (is_untried_handle(p, method)) return parser_trap(p);
    Estimates estimates;
    if (!inlining_accepts(p, method, 1, &estimates)) return finish(p, outcomes, add_call(p, &call));
    if (call.target.kind == CALL_DIRECT) parser_require_object(p, call.arguments[0]);
    inline_call(p, &call, &estimates, outcomes);
}

void parse_call(Parser *p) {
    const Op *op = &p->scope->op;
    Decoded source = current_bytecode(p);
    Invocation call = {.arguments = GRAPH_NEW(p->graph, Node *, op->read_count + 1), .count = op->read_count};
    // The instruction has been resolved, so this only looks up the answer.
    CHECK(resolve_call(p->thread, p->scope->outline->code->method, &source, &call.target));
    for (uint32_t i = 0; i < call.count; i++) call.arguments[i] = p->path->slots[op->reads[i]];
    if (call.target.kind == CALL_LINKED) {
        Node *appendix = call.arguments[call.count++] = graph_object(p->graph, *call.target.linked->appendix);
        if (is_object(appendix)) appendix->root = call.target.linked->appendix;
    }
    Outcomes outcomes = {0};
    invoke(p, call, &outcomes);
    p->path = path_merge(p, outcomes.paths, op->next);
}
