#include "core/runtime/constraints.h"

#include <string.h>

#include "core/runtime/exceptions.h"

// The loaders that must agree on one name form a set, kept as a tree of nodes whose root says which class
// they agree on.
//
// Each loader finds its nodes in its own `constraints` table. A class is known here by its defining
// loader's serial number, which with the name identifies it and, unlike its address, cannot dangle.
typedef struct Agreement {
    struct Agreement *parent;
    uint64_t definer; // 0 while none of the loaders has the class.
    bool is_joint;
} Agreement;

static Agreement *root_of(Agreement *node) {
    while (node->parent != NULL) node = node->parent;
    return node;
}

static uint64_t definer_seen_by(const Loader *loader, const Symbol *name) {
    const Class *class = table_get(&loader->dictionary, name);
    if (class != NULL) return class->loader->serial;
    Agreement *node = table_get(&loader->constraints, name);
    return node == NULL ? 0 : root_of(node)->definer;
}

// A loader that has the class needs no node: it can never change its mind.
static Agreement *set_for(Loader *loader, const Symbol *name, Arena *arena) {
    if (table_get(&loader->dictionary, name) != NULL) return NULL;
    Agreement *node = table_get(&loader->constraints, name);
    if (node == NULL) table_put(&loader->constraints, name, node = ARENA_NEW(arena, Agreement, 1));
    return root_of(node);
}

static bool agree(Loader *first, Loader *second, const Symbol *name) {
    uint64_t first_definer = definer_seen_by(first, name);
    uint64_t second_definer = definer_seen_by(second, name);
    if (first_definer != 0 && second_definer != 0) return first_definer == second_definer;
    Agreement *first_set = set_for(first, name, &first->arena);
    Agreement *second_set = set_for(second, name, &second->arena);
    uint64_t definer = first_definer | second_definer;
    if (definer != 0) {
        if (first_set != NULL) first_set->definer = definer;
        if (second_set != NULL) second_set->definer = definer;
    } else if (first_set != second_set && first_set != NULL && second_set != NULL) {
        // A node that joins two loaders must outlive either, so it is the boot loader's. One such node
        // serves any number of loaders that come and go.
        Agreement *joint = first_set->is_joint ? first_set : second_set->is_joint ? second_set : NULL;
        if (joint == NULL) {
            joint = ARENA_NEW(&boot_loader->arena, Agreement, 1);
            joint->is_joint = true;
        }
        if (first_set != joint) first_set->parent = joint;
        if (second_set != joint) second_set->parent = joint;
    }
    return true;
}

static void throw_violation(Thread *thread, const Class *user, const Class *holder, const Symbol *member,
                            const Symbol *type) {
    SCOPED_TEXT(message);
    class_print_name(&message, user);
    text_add(&message, " and ");
    class_print_name(&message, holder);
    text_add(&message, " have different Class objects for the type ");
    descriptor_print_name(&message, type->text);
    text_add(&message, " used in the signature of %s (", member->text);
    describe_class_home(&message, user, holder, true);
    throw_new(thread, "java/lang/LinkageError", "loader constraint violation: the class loaders of %s)",
              message.items);
}

bool constraints_impose(Thread *thread, const Class *user, const Class *holder, const Symbol *member,
                        const Symbol *descriptor) {
    if (user->loader == holder->loader) return true;
    for (const char *type = descriptor->text; (type = strchr(type, 'L')) != NULL;
         type = descriptor_skip(type)) {
        // Only the JDK's own loaders may define these, so all loaders agree on them.
        if (strncmp(type, "Ljava/", strlen("Ljava/")) == 0) continue;
        const Symbol *name = descriptor_class_name(type);
        pthread_mutex_lock(&metadata_lock);
        bool agreed = agree(user->loader, holder->loader, name);
        pthread_mutex_unlock(&metadata_lock);
        if (agreed) continue;
        throw_violation(thread, user, holder, member, name);
        return false;
    }
    return true;
}

bool constraints_admit(Loader *loader, const Class *class) {
    Agreement *node = table_get(&loader->constraints, class->name);
    if (node == NULL) return true;
    Agreement *set = root_of(node);
    if (set->definer == 0) set->definer = class->loader->serial;
    return set->definer == class->loader->serial;
}
