package support.generator;

import java.util.ArrayList;
import java.util.List;

/** The kinds in the locals and on the operand stack at one point of a generated method. */
final class Frame {
    /** Null marks a slot that may not be read, which includes the second slot of a long or a double. */
    final Kind[] locals;
    final List<Kind> stack;

    Frame(int localCount) {
        locals = new Kind[localCount];
        stack = new ArrayList<>();
    }

    Frame(Frame original) {
        locals = original.locals.clone();
        stack = new ArrayList<>(original.stack);
    }

    Kind top() {
        return stack.get(stack.size() - 1);
    }

    Kind pop() {
        return stack.remove(stack.size() - 1);
    }

    int stackSlots() {
        int slots = 0;
        for (Kind kind : stack) slots += kind.slots();
        return slots;
    }

    /** Tells whether the value in one slot would be damaged by a store of this kind into another. */
    boolean overlaps(int occupied, int slot, Kind kind) {
        Kind held = locals[occupied];
        return held != null && occupied < slot + kind.slots() && slot < occupied + held.slots();
    }

    void store(int slot, Kind kind) {
        for (int i = 0; i < locals.length; i++) {
            if (overlaps(i, slot, kind)) locals[i] = null;
        }
        locals[slot] = kind;
    }

    String toStackMap() {
        StringBuilder text = new StringBuilder(".frame");
        for (int slot = 0; slot < locals.length; slot += locals[slot] == null ? 1 : locals[slot].slots()) {
            text.append(' ').append(locals[slot] == null ? "top" : locals[slot].name());
        }
        text.append(" |");
        for (Kind kind : stack) text.append(' ').append(kind.name());
        return text.toString();
    }
}
