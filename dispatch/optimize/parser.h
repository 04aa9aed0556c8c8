// Reading baseline code into a graph, and optimising it on the way.
//
// The parser runs through the code as an interpreter would, with nodes in the slots in place of values. It
// folds what is constant, reuses what has been computed, and steps into callees. What the profile says has
// never happened it does not follow: it leaves a guard or a trap, which goes back to the baseline code.
#pragma once

#include "core/model/upcalls.h"
#include "dispatch/optimize/estimates.h"

// `entry` is 0 or the head of a loop. `retirements` counts the method's earlier versions.
void parse_graph(Graph *graph, Thread *thread, const Estimates *estimates, uint32_t entry,
                 uint32_t retirements, const _Atomic Ref *bar);

// The rest is shared by the parser's files.

enum { REMEMBERED_LOADS = 12 };

// A load that need not be made again, and the value that it would give.
typedef struct Remembered {
    const Node *load;
    Node *value;
} Remembered;

// An open end of the control flow: a block that is still being added to, and the frame as it stands there.
typedef struct Path {
    GraphBlock *block;
    Node **slots;
    float frequency;
    uint32_t
        checked_below; // Objects in nodes with lower ids existed while the assumptions were known to hold.
    uint32_t load_count;
    Remembered loads[REMEMBERED_LOADS];
    Node *result; // Of a path that has returned from an inlined method.
    struct Path *next;
} Path;

// One method being parsed: the outermost, or one that is inlined.
typedef struct Scope {
    struct Scope *caller;
    const Outline *outline;
    Estimates estimates;
    uint32_t depth;
    uint16_t offset;
    State *caller_state;       // The caller's frame at the call, in full,
    State *caller_throw_state; // and as much of it as an exception needs.
    Path **arrivals;           // By rank, the paths that wait at each region.
    GraphBlock **loops;        // By rank, the blocks of loops' heads.
    Path *returns;

    Op op;                            // The instruction being parsed.
    const ReceiverProfile *receivers; // The profile just before it, or NULL.
} Scope;

typedef struct Parser {
    Graph *graph;
    Thread *thread;
    Scope *scope;
    Path *path; // NULL where the code cannot be reached.
    uint32_t retirements;
    bool is_cautious; // After many of those, it leaves out the speculations that no profile would correct.
    const _Atomic Ref *bar;
    uint32_t closed_count;
} Parser;

// parse.c: control flow.

// Parses a method from `p->path`, whose slots hold its arguments. It leaves no path but `scope->returns`.
void parse_scope(Parser *p, Scope *scope);
// Ends the path's block with a branch, and goes on where that is not taken. Returns the other path.
Path *path_branch(Parser *p, Node *branch, float chance);
// Makes one path of a list of those that are about to run the instruction at `word`. It may be empty.
Path *path_merge(Parser *p, Path *paths, uint32_t word);
// Takes the path past the instruction at `word`, if that is a return or a branch whose outcome is known.
bool path_take_shortcut(Parser *p, uint32_t word);
// Ends the path with a trap.
void parser_trap(Parser *p);
// Goes on only where the branch is not taken, and traps otherwise.
void parser_guard(Parser *p, Node *branch);

// states.c: the baseline frames at the current instruction.

// Enough to run the instruction again, enough to throw from it, and enough to return to it.
State *state_to_resume(Parser *p);
State *state_to_throw(Parser *p);
State *state_to_return(Parser *p);
// Enough to go on at another instruction, and only where that is.
State *state_to_enter(Parser *p, uint32_t word);
State *state_for_walks(Parser *p, uint32_t word);
// The bytecode that the current instruction came from. It is a site.
Decoded current_bytecode(const Parser *p);

// values.c: instructions that compute, load and store.

// The current instruction as a node, with any poll taken out.
Node *current_node(Parser *p);
// Adds an instruction to the path, unless its value is at hand. If it fails it throws, or else traps.
Node *parser_add(Parser *p, Node *node, bool traps);
void parser_require_object(Parser *p, Node *object);
void parse_value_instruction(Parser *p);
// A test of an object's type. `first` is the first of a family of TYPE_TESTS.
Node *type_test(Parser *p, Opcode first, Node *object, Class *class, bool is_exact);
void node_set_type(Node *node, BasicType type);

// simplify.c: what can be worked out in advance.

// Returns the node's value if that exists already. Otherwise it may turn the node into a cheaper one.
Node *simplify(Parser *p, Node *node);
// Runs an instruction whose inputs are constants, and which does not fail on them.
Node *evaluate(Parser *p, const Node *node);
// An int, cut down to a narrower type.
Node *narrow(Parser *p, Node *value, BasicType type);

// division.c

// NULL, having added nothing, unless the node is a division or a remainder that can be done so.
Node *divide_by_multiplying(Parser *p, const Node *node);

// conditions.c: branches.

typedef enum Answer { NO, YES, UNKNOWN } Answer;

// Whether a branch is taken. It too may be turned into a cheaper one.
Answer branch_decide(Parser *p, Node *branch);
void branch_learn(Parser *p, const Node *branch, bool taken);
Opcode branch_negated(Opcode opcode);
// Whether an object, if it is not null, is an instance of the class.
Answer has_class(const Parser *p, const Node *object, const Class *class);

// memory.c: loads that are known already.

// The value of a load, if it is a constant or has been seen; otherwise NULL.
Node *memory_recall(Parser *p, const Node *load);
// Notes what an instruction that has been added does to memory.
void memory_note(Parser *p, Node *node);
void memory_merge(Path *into, const Path *other);

// calls.c

void parse_call(Parser *p);
