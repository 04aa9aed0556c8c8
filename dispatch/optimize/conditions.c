// Deciding branches in advance, and learning from the ones that remain.

#include "dispatch/ops/branches.h"
#include "dispatch/ops/variants.h"
#include "dispatch/optimize/parser.h"

static Condition condition_of(Opcode opcode) {
    Family family = op_info[opcode].family;
    return op_info[opcode].variant[family == FAMILY_branch_on_comparison || family == FAMILY_branch_on_type];
}

Opcode branch_negated(Opcode opcode) {
    Family family = op_info[opcode].family;
    int stride = op_can_poll(opcode)               ? POLL_KIND_COUNT
                 : family == FAMILY_branch_on_type ? OP_if_not_type_exact - OP_if_type_exact
                                                   : 1;
    return (Opcode)(opcode +
                    ((int)condition_negated(condition_of(opcode)) - (int)condition_of(opcode)) * stride);
}

static Answer answer_of(bool yes) {
    return yes ? YES : NO;
}

// Whether a branch for equality or its opposite is taken.
static Answer taken_if(const Node *branch, Answer equal) {
    return equal == UNKNOWN ? UNKNOWN : answer_of((equal == YES) == (condition_of(branch->opcode) == IF_EQ));
}

Answer has_class(const Parser *p, const Node *object, const Class *class) {
    Fact known = node_facts(object, p->path->block);
    if (class->super == NULL && !class_is_interface(class)) return YES;
    if (known.class != NULL && class_is_subtype(known.class, class)) return YES;
    return known.is_exact ? NO : UNKNOWN;
}

static Answer decide_type(const Parser *p, const Node *branch) {
    const Node *object = branch->inputs[0];
    const Class *class = class_in(heap_base, AS(const TypeBranch, branch)->class_id);
    Fact known = node_facts(object, p->path->block);
    Answer answer = is_number(object) ? NO : has_class(p, object, class);
    if (answer == YES && op_info[branch->opcode].variant[0] == TEST_EXACT)
        answer = known.is_exact ? answer_of(known.class == class) : UNKNOWN;
    return taken_if(branch, answer == YES && !known.is_not_null ? UNKNOWN : answer);
}

static Answer decide_on_constant(const Parser *p, const Node *branch) {
    const Node *value = branch->inputs[0];
    int32_t constant = AS(const Branch, branch)->constant;
    Condition condition = condition_of(branch->opcode);
    bool at_low = holds(condition, value->low, constant);
    if (condition > IF_NE || value->low == value->high)
        return at_low == holds(condition, value->high, constant) ? answer_of(at_low) : UNKNOWN;
    bool differs = constant < value->low || constant > value->high ||
                   (constant == 0 && node_facts(value, p->path->block).is_not_null);
    return differs ? taken_if(branch, NO) : UNKNOWN;
}

static bool is_short_number(const Node *node) {
    return is_number(node) && (int32_t)node->bits == (int16_t)node->bits;
}

static void take_constant_operand(Node *branch) {
    uint32_t swaps = is_short_number(branch->inputs[0]);
    if (!swaps && !is_short_number(branch->inputs[1])) return;
    Condition condition = condition_of(branch->opcode);
    branch->opcode = branch_opcode(OP_if_constant_eq, swaps ? condition_mirrored(condition) : condition);
    AS(Branch, branch)->constant = (int16_t)branch->inputs[1 - swaps]->bits;
    branch->inputs[0] = branch->inputs[swaps];
    branch->input_count = 1;
}

// A branch on the result of instanceof, or of a comparison of longs or the like, can do that work itself.
static void take_over_test(Parser *p, Node *branch) {
    const Node *test = branch->inputs[0];
    Condition condition = condition_of(branch->opcode);
    if (test->kind != NODE_INSTRUCTION || AS(Branch, branch)->constant != 0) return;
    Node *whole = NULL;
    if (test->opcode == OP_instance_of && condition <= IF_NE) {
        Class *class = class_in(heap_base, AS(const Typed, test)->class_id);
        whole = type_test(p, condition == IF_NE ? OP_if_type_exact : OP_if_not_type_exact, test->inputs[0],
                          class, false);
    } else if (test->opcode >= OP_lcmp && test->opcode <= OP_dcmpg) {
        whole = node_instruction(
            p->graph, (Opcode)(OP_if_lcmp_eq + (test->opcode - OP_lcmp) * (IF_LE + 1) + (int)condition), 2,
            test->inputs);
    }
    if (whole != NULL) *branch = *whole;
}

// A branch and its negation stand in the table of values as the same one.
static Node table_form(const Node *branch, bool taken) {
    Node entry = *branch;
    bool is_negated = (condition_of(branch->opcode) & 1) != 0;
    if (is_negated) entry.opcode = branch_negated(branch->opcode);
    entry.outcome = taken != is_negated;
    return entry;
}

static bool has_condition(const Node *branch) {
    return branch->opcode != OP_if_assumption_fails && branch->opcode != OP_if_stressed;
}

Answer branch_decide(Parser *p, Node *branch) {
    if (!has_condition(branch)) return UNKNOWN;
    if (branch->input_count == 2 && is_constant(branch->inputs[0]) && is_constant(branch->inputs[1]))
        return answer_of(evaluate(p, branch)->bits != 0);
    if (is_instruction(branch, FAMILY_branch)) {
        if (branch->inputs[0] == branch->inputs[1])
            return answer_of(holds(condition_of(branch->opcode), 0, 0));
        take_constant_operand(branch);
    }
    if (is_instruction(branch, FAMILY_branch_on_constant)) take_over_test(p, branch);
    Answer answer = is_instruction(branch, FAMILY_branch_on_constant) ? decide_on_constant(p, branch)
                    : is_instruction(branch, FAMILY_branch_on_type)   ? decide_type(p, branch)
                                                                      : UNKNOWN;
    if (answer != UNKNOWN) return answer;
    Node wanted = table_form(branch, true);
    const Node *known = graph_find_value(p->graph, &wanted, p->path->block);
    return known == NULL ? UNKNOWN : answer_of(known->outcome == wanted.outcome);
}

void branch_learn(Parser *p, const Node *branch, bool taken) {
    if (!has_condition(branch)) return;
    Node *entry = GRAPH_NEW(p->graph, Node, 1);
    *entry = table_form(branch, taken);
    entry->block = p->path->block;
    graph_enter_value(p->graph, entry);

    Fact fact = {.block = p->path->block, .is_not_null = true};
    if (is_instruction(branch, FAMILY_branch_on_type) && entry->outcome) {
        fact.class = class_in(heap_base, AS(const TypeBranch, branch)->class_id);
        fact.is_exact = op_info[branch->opcode].variant[0] == TEST_EXACT;
        node_learn(p->graph, branch->inputs[0], fact);
    } else if (entry->opcode == OP_if_constant_eq && AS(const Branch, branch)->constant == 0 &&
               !entry->outcome) {
        node_learn(p->graph, branch->inputs[0], fact);
    }
}
