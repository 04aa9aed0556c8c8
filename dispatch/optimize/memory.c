// Loads that need not be made: of fields that never change, and of places that have just been read or
// written.

#include <string.h>

#include "core/model/loader.h"
#include "dispatch/ops/variants.h"
#include "dispatch/optimize/parser.h"

static bool is_stable(const Field *field) {
    return (field->info->marks & MARK_STABLE) != 0;
}

// Reflection may change other final fields of instances. System's streams are changed by native code.
static bool is_truly_final(const Field *field) {
    const Class *holder = field->holder;
    if ((field->access & ACC_FINAL) == 0) return false;
    if (field->address != NULL)
        return class_is_initialized(holder) && holder->name != SYMBOL("java/lang/System");
    return field_is_trusted(field);
}

// A call site's target is declared final, but the VM changes it. That is rare, so the present one is worth
// a guard.
static Node *call_site_target(Parser *p, const Node *load) {
    if (p->is_cautious) return NULL;
    Node *target = evaluate(p, load);
    Node *now = node_instruction(p->graph, load->opcode, 1, load->inputs);
    now->words[1] = load->words[1];
    now->flags = OPCODE_NOT_NULL;
    now->is_reference = true;
    block_insert(p->path->block, now, NULL);
    parser_guard(p, node_instruction(p->graph, OP_if_ne, 2, (Node *[]){now, target}));
    return target;
}

static Node *constant_field(Parser *p, const Node *load) {
    const Code *code = p->scope->outline->code;
    Decoded source = op_site(code, &p->scope->op) != NULL ? current_bytecode(p) : (Decoded){.code = BC_ldc};
    const Field *field =
        source.code == BC_ldc ? NULL : resolve_field(p->thread, code->method, source.index, source.code);
    if (field != NULL && field->name == SYMBOL("target") &&
        field->holder->name == SYMBOL("java/lang/invoke/CallSite"))
        return call_site_target(p, load);
    if (field != NULL && !is_truly_final(field) && !is_stable(field)) return NULL;
    Node *value = evaluate(p, load);
    // A stable field is constant only once it is set.
    if (value->bits == 0 && field != NULL &&
        !(is_truly_final(field) && (field->address != NULL || !is_stable(field))))
        return NULL;
    if (!is_object(value)) return value;
    if (field != NULL && is_stable(field))
        value->stable_levels = (uint8_t)strspn(field->descriptor->text, "[");
    if (load->input_count == 0) value->root = AS(const StaticAccess, load)->address;
    return value;
}

static Node *constant_element(Parser *p, const Node *load) {
    const Node *array = load->inputs[0];
    const Node *index = load->inputs[1];
    if (array->stable_levels == 0 || !is_number(index) ||
        index->bits >= (uint64_t)array_length((Ref)array->bits))
        return NULL;
    Node *value = evaluate(p, load);
    if (is_object(value)) value->stable_levels = MAX(value->stable_levels, array->stable_levels - 1);
    return value->bits != 0 ? value : NULL;
}

static bool is_same_load(const Node *first, const Node *second) {
    return first->opcode == second->opcode && first->words[1] == second->words[1] &&
           first->words[2] == second->words[2] &&
           (first->input_count < 1 || first->inputs[0] == second->inputs[0]) &&
           (first->input_count < 2 || first->inputs[1] == second->inputs[1]);
}

Node *memory_recall(Parser *p, const Node *load) {
    Node *value = NULL;
    if (is_instruction(load, FAMILY_get_static) ||
        (is_instruction(load, FAMILY_get_field) && is_object(load->inputs[0]))) {
        value = constant_field(p, load);
    } else if (is_instruction(load, FAMILY_get_element) && is_object(load->inputs[0])) {
        value = constant_element(p, load);
    }
    for (uint32_t i = 0; value == NULL && i < p->path->load_count; i++) {
        if (is_same_load(p->path->loads[i].load, load)) value = p->path->loads[i].value;
    }
    return value;
}

// When there is no room, the oldest is forgotten.
static void remember(Path *path, const Node *load, Node *value) {
    if (path->load_count == REMEMBERED_LOADS)
        memmove(path->loads, path->loads + 1, --path->load_count * sizeof(Remembered));
    path->loads[path->load_count++] = (Remembered){load, value};
}

// The load of the place that a store writes to.
static Node *load_for(Parser *p, const Node *store) {
    Family family = op_info[store->opcode].family;
    Storage storage = op_storage(store->opcode);
    Opcode first = family == FAMILY_put_field    ? OP_get_field_boolean
                   : family == FAMILY_put_static ? OP_get_static_boolean
                                                 : OP_get_element_boolean;
    Node *load = node_instruction(p->graph, first + storage, store->input_count - 1, store->inputs + 1);
    load->words[1] = store->words[1];
    load->words[2] = store->words[2];
    return load;
}

// Fields of different objects can be the same place only at the same offset, and elements only in arrays of
// the same size of element. A string's characters are elements of a byte[].
static bool may_overlap(const Node *load, const Node *written) {
    if (is_instruction(load, FAMILY_get_character)) return written->opcode == OP_get_element_byte;
    if (op_info[load->opcode].family != op_info[written->opcode].family) return false;
    if (is_instruction(load, FAMILY_get_element))
        return op_storage(load->opcode) == op_storage(written->opcode);
    return load->words[1] == written->words[1] && load->words[2] == written->words[2];
}

static void note_store(Parser *p, const Node *store) {
    Path *path = p->path;
    const Node *written = load_for(p, store);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < path->load_count; i++) {
        if (!may_overlap(path->loads[i].load, written)) path->loads[kept++] = path->loads[i];
    }
    path->load_count = kept;
    // A narrower store cuts its value down.
    if (op_storage(store->opcode) >= STORAGE_32) remember(path, written, store->inputs[0]);
}

void memory_note(Parser *p, Node *node) {
    if (op_has(node->opcode, CLOBBERS) || op_is_volatile(node->opcode) ||
        node->opcode == OP_put_utf16_character) {
        p->path->load_count = 0;
    } else if (op_has(node->opcode, STORES)) {
        note_store(p, node);
    } else if (op_has(node->opcode, LOADS)) {
        remember(p->path, node, node);
    }
}

void memory_merge(Path *into, const Path *other) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < into->load_count; i++) {
        bool is_shared = false;
        for (uint32_t k = 0; k < other->load_count; k++)
            is_shared |= other->loads[k].load == into->loads[i].load;
        if (is_shared) into->loads[kept++] = into->loads[i];
    }
    into->load_count = kept;
}
