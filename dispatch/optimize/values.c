// Parsing the instructions that compute, load and store.

#include "dispatch/ops/variants.h"
#include "dispatch/optimize/parser.h"

Node *current_node(Parser *p) {
    const Op *op = &p->scope->op;
    Node *node = node_new(p->graph, NODE_INSTRUCTION, op->read_count);
    node->opcode = op_without_poll(op->opcode);
    for (uint32_t i = 0; i < op->read_count; i++) {
        Node *value = p->path->slots[op->reads[i]];
        node->inputs[i] = value != NULL ? value : graph_number(p->graph, 0);
    }
    for (uint32_t i = 1; i < MIN(op_info[op->opcode].words, COUNT_OF(node->words)); i++)
        node->words[i] = ((const uint64_t *)op->at)[i];
    // Equal instructions must be equal in every bit.
    const FamilyInfo *family = op_family(op->opcode);
    uint32_t slot_bits = 16 * (family->writes + family->reads);
    node->words[1] = slot_bits >= 64 ? 0 : node->words[1] >> slot_bits << slot_bits;
    if (op_has(op->opcode, BRANCHES)) AS(Branch, node)->distance = 0;
    return node;
}

static void set_range(Node *node, int32_t low, int32_t high) {
    node->low = low;
    node->high = high;
}

static void set_storage(Node *node, Storage storage) {
    node->is_reference = storage == STORAGE_REF;
    if (storage == STORAGE_BOOLEAN) set_range(node, 0, 1);
    if (storage == STORAGE_BYTE) set_range(node, INT8_MIN, INT8_MAX);
    if (storage == STORAGE_CHAR) set_range(node, 0, UINT16_MAX);
    if (storage == STORAGE_SHORT) set_range(node, INT16_MIN, INT16_MAX);
}

void node_set_type(Node *node, BasicType type) {
    set_storage(node, storage_of(type));
}

// What an instruction's kind alone says of its result.
static void describe_result(Parser *p, Node *node) {
    Fact fact = {.block = p->path->block, .is_exact = true, .is_not_null = true};
    switch (op_info[node->opcode].family) {
    case FAMILY_get_field:
    case FAMILY_get_static:
    case FAMILY_get_element:
    case FAMILY_get_raw: return set_storage(node, op_storage(node->opcode));
    case FAMILY_compare_raw:
        return set_storage(node, op_info[node->opcode].variant[0] == GIVES_FOUND ? op_storage(node->opcode)
                                                                                 : STORAGE_BOOLEAN);
    case FAMILY_get_character:
        return set_range(node, 0, op_storage(node->opcode) == STORAGE_CHAR ? UINT16_MAX : UINT8_MAX);
    case FAMILY_instance_of: return set_range(node, 0, 1);
    case FAMILY_length:
    case FAMILY_check_index: return set_range(node, 0, INT32_MAX);
    case FAMILY_unary:
        if (node->opcode >= OP_i2b && node->opcode <= OP_i2s)
            set_storage(node, STORAGE_BYTE + (node->opcode - OP_i2b));
        return;
    case FAMILY_binary_constant:
        if (node->opcode == OP_iand_constant && AS(BinaryConstant, node)->rhs >= 0)
            set_range(node, 0, AS(BinaryConstant, node)->rhs);
        return;
    case FAMILY_get_class: fact.class = class_of(*class_primitive_array(TYPE_INT)->mirror); break;
    case FAMILY_current_thread: fact.is_exact = false; break;
    default:
        if (!op_has(node->opcode, CREATES)) return;
        fact.class = class_in(heap_base, AS(New, node)->class_id);
        break;
    }
    node->is_reference = true;
    node_learn(p->graph, node, fact);
}

// If an inlined method begins by using its receiver, that instruction can make the call's check for null.
static State *take_over_null_check(Parser *p, const Node *node, const Node *object) {
    Node *check = p->path->block->last;
    if (op_has(node->opcode, FAILS) || check == NULL || check->opcode != OP_require_object ||
        check->inputs[0] != object)
        return NULL;
    block_remove(check);
    return check->state;
}

Node *parser_add(Parser *p, Node *node, bool traps) {
    Node *known = simplify(p, node);
    if (known == NULL && op_has(node->opcode, PURE)) known = graph_find_value(p->graph, node, p->path->block);
    if (known == NULL && op_has(node->opcode, LOADS)) known = memory_recall(p, node);
    if (known != NULL) return known;

    uint32_t dereferenced = op_family(node->opcode)->dereferences;
    Node *object = dereferenced == 0 ? NULL : node->inputs[dereferenced - 1];
    bool may_be_null = object != NULL && !node_facts(object, p->path->block).is_not_null;
    if (object != NULL) node->state = take_over_null_check(p, node, object);
    if (object != NULL && !may_be_null && node->state == NULL) node->flags |= OPCODE_NOT_NULL;
    if (may_be_null || op_has(node->opcode, FAILS))
        node->state = traps ? state_to_resume(p) : state_to_throw(p);
    block_insert(p->path->block, node, NULL);
    p->graph->instruction_count++;

    if (may_be_null) node_learn(p->graph, object, (Fact){p->path->block, .is_not_null = true});
    if (op_has(node->opcode, PURE)) graph_enter_value(p->graph, node);
    describe_result(p, node);
    memory_note(p, node);
    return node;
}

void parser_require_object(Parser *p, Node *object) {
    if (!node_facts(object, p->path->block).is_not_null)
        parser_add(p, node_instruction(p->graph, OP_require_object, 1, &object), false);
}

Node *type_test(Parser *p, Opcode first, Node *object, Class *class, bool is_exact) {
    is_exact |= (class->access & ACC_FINAL) != 0 && class->shape != SHAPE_REFERENCE_ARRAY;
    TypeTest test = is_exact                      ? TEST_EXACT
                    : class->depth < DISPLAY_SIZE ? TEST_SHALLOW
                    : class_is_array(class)       ? TEST_ANY
                                                  : TEST_SECONDARY;
    Node *node = node_instruction(p->graph, first + test, 1, &object);
    AS(TypeBranch, node)->class_id = class->id;
    AS(TypeBranch, node)->depth = test == TEST_SECONDARY ? class_id_hash(class->id) : class->depth;
    return node;
}

static Node *parse_cast(Parser *p, Node *object, Class *class) {
    if (is_number(object) || has_class(p, object, class) == YES) return object;
    parser_add(p, type_test(p, OP_require_type_exact, object, class, false), false);
    node_learn(p->graph, object, (Fact){p->path->block, class, .is_exact = false});
    return object;
}

// A type test is resolved by the first object that it meets. Until then it has seen only null.
static Node *parse_type_test(Parser *p, Node *node) {
    ClassId id = AS(Typed, node)->class_id;
    if (id != 0)
        return node->opcode == OP_check_cast ? parse_cast(p, node->inputs[0], class_in(heap_base, id))
                                             : parser_add(p, node, false);
    parser_guard(p, node_instruction(p->graph, OP_if_constant_ne, 1, node->inputs));
    return graph_number(p->graph, 0);
}

// A lock is recorded for the baseline frame that would hold it. Every real callee must lie above that.
static void place_lock(Parser *p, Node *node) {
    AS(Lock, node)->frame = p->scope->offset;
    p->graph->slot_count = MAX(p->graph->slot_count, p->scope->offset);
}

void parse_value_instruction(Parser *p) {
    const Op *op = &p->scope->op;
    Node **slots = p->path->slots;
    Node *value = NULL;
    switch (op_info[op->opcode].family) {
    case FAMILY_nop: return;
    case FAMILY_bare_poll:
        // Back edges get their polls when they are emitted, and an inlined method has no entry.
        if (p->scope->caller == NULL &&
            op->word <= op_info[OP_try_intrinsic].words + op_info[OP_count_to_limit].words &&
            poll_placement == POLL_AT_ENTRIES)
            parser_add(p, node_instruction(p->graph, op->opcode, 0, NULL), false);
        return;
    case FAMILY_move: value = slots[op->reads[0]]; break;
    case FAMILY_moves: {
        const Moves *list = op->at;
        for (uint32_t i = 0; i < list->count; i++) slots[list->moves[i].dst] = slots[list->moves[i].src];
        return;
    }
    case FAMILY_constant: value = graph_number(p->graph, ((const Constant *)op->at)->bits); break;
    case FAMILY_wide_constant: value = graph_number(p->graph, ((const WideConstant *)op->at)->bits); break;
    case FAMILY_check_cast:
    case FAMILY_instance_of: value = parse_type_test(p, current_node(p)); break;
    default:
        value = current_node(p);
        if (op->opcode == OP_lock || op->opcode == OP_unlock_method) place_lock(p, value);
        value = parser_add(p, value, false);
        break;
    }
    if (op->result != NULL) slots[*op->result] = value;
}
