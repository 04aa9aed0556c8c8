package support.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import support.Edges;

/**
 * Emits random code without branches, and follows its effect on the frame. It favours what is hard for a
 * translator that defers loads: values left on the stack while the local they came from is overwritten.
 */
final class StraightCode {
    /** Random stores use the slots below this one, which holds the checksum. Loop counters follow it. */
    static final int CHECKSUM = 12;
    static final String CONSTRUCT_CELL = "invokespecial " + Kind.CELL.name() + ".<init>(I)V";
    private static final int DEEPEST_STACK = 9;

    final StringBuilder text = new StringBuilder();
    Frame frame;
    /** The locals whose kinds must not change, because an enclosing handler reads them. */
    Frame pinned;
    /** The number of values at the bottom of the stack that must be left alone. */
    int floor;
    int maxStack;

    private final SplittableRandom random;
    private int lastLoaded;

    StraightCode(SplittableRandom random, Frame entry) {
        this.random = random;
        frame = entry;
        pinned = new Frame(entry.locals.length);
    }

    void emit(String code) {
        text.append(code).append('\n');
        maxStack = Math.max(maxStack, frame.stackSlots() + Operation.SCRATCH_SLOTS);
    }

    void emit(String code, Kind result) {
        frame.stack.add(result);
        emit(code);
    }

    void step(boolean mayThrow) {
        switch (random.nextInt(12)) {
            case 0, 1 -> push(pick(Kind.COMMON));
            case 2 -> overwrite(lastLoaded);
            case 3 -> overwrite(random.nextInt(CHECKSUM - 1));
            case 4, 5 -> shuffle(pick(Operation.SHUFFLES));
            case 6 -> consumeDownTo(Math.max(floor, frame.stack.size() - 2));
            default -> {
                Operation operation = pick(Operation.COMPUTATIONS);
                if (mayThrow || !operation.mayThrow()) apply(operation, "");
            }
        }
        consumeDownTo(floor + DEEPEST_STACK);
    }

    /** Takes as many operands as it can from the stack as it stands, and pushes the others. */
    void apply(Operation operation, String suffix) {
        String inputs = operation.inputs();
        int present = Math.min(inputs.length(), frame.stack.size() - floor);
        while (!stackEndsWith(inputs.substring(0, present))) present--;
        for (char letter : inputs.substring(present).toCharArray()) push(Kind.of(letter));
        for (int i = 0; i < inputs.length(); i++) frame.pop();
        for (char letter : operation.outputs().toCharArray()) frame.stack.add(Kind.of(letter));
        emit(operation.code() + suffix);
    }

    void push(Kind kind) {
        int start = random.nextInt(CHECKSUM);
        boolean fromLocal = random.nextInt(4) != 0;
        for (int i = 0; fromLocal && i < CHECKSUM; i++) {
            int slot = (start + i) % CHECKSUM;
            if (frame.locals[slot] != kind) continue;
            load(slot);
            if (kind == Kind.INT && random.nextInt(5) == 0) increment(slot);
            return;
        }
        emit(constant(kind), kind);
    }

    void load(int slot) {
        emit(access(frame.locals[slot], "load", slot), frame.locals[slot]);
        lastLoaded = slot;
    }

    /** Folds values into the checksum until no more than this many are on the stack. */
    void consumeDownTo(int size) {
        while (frame.stack.size() > size) {
            emit(frame.pop().toInt() + ", iload " + CHECKSUM + ", bipush 31, imul, iadd, istore " + CHECKSUM);
        }
    }

    /** Emits whatever makes the frame fit the target, so that control may go to a label that has it. */
    void conformTo(Frame target) {
        int common = 0;
        int most = Math.min(frame.stack.size(), target.stack.size());
        while (common < most && frame.stack.get(common) == target.stack.get(common)) common++;
        consumeDownTo(common);
        for (Kind kind : target.stack.subList(common, target.stack.size())) push(kind);
        for (int slot = 0; slot < CHECKSUM; slot++) {
            if (target.locals[slot] == null || target.locals[slot] == frame.locals[slot]) continue;
            push(target.locals[slot]);
            store(slot);
        }
    }

    /** Returns the frame with some locals given up, so that paths which meet may disagree about them. */
    Frame weakened() {
        Frame weaker = new Frame(frame);
        for (int slot = 0; slot < CHECKSUM; slot++) {
            if (pinned.locals[slot] == null && random.nextInt(6) == 0) weaker.locals[slot] = null;
        }
        return weaker;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private <T> T pick(T[] choices) {
        return choices[random.nextInt(choices.length)];
    }

    private boolean stackEndsWith(String letters) {
        for (int i = 0; i < letters.length(); i++) {
            if (frame.stack.get(frame.stack.size() - letters.length() + i).letter() != letters.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private void overwrite(int slot) {
        if (frame.locals[slot] == Kind.INT && random.nextBoolean()) {
            increment(slot);
            return;
        }
        if (frame.stack.size() == floor || random.nextInt(3) == 0) push(pick(Kind.COMMON));
        Kind kind = frame.top();
        boolean allowed = slot + kind.slots() <= CHECKSUM;
        for (int i = 0; i < CHECKSUM; i++) {
            if (pinned.overlaps(i, slot, kind) && (i != slot || pinned.locals[i] != kind)) allowed = false;
        }
        if (allowed) store(slot);
    }

    private void store(int slot) {
        Kind kind = frame.pop();
        frame.store(slot, kind);
        emit(access(kind, "store", slot));
    }

    private void increment(int slot) {
        if (random.nextInt(4) == 0) emit("wide iinc " + slot + " " + (short) random.nextInt());
        else emit("iinc " + slot + " " + (byte) random.nextInt());
    }

    private String access(Kind kind, String verb, int slot) {
        if (random.nextInt(16) == 0) return "wide " + kind.prefix() + verb + " " + slot;
        return kind.prefix() + verb + (slot < 4 ? "_" : " ") + slot;
    }

    private void shuffle(Operation shuffle) {
        String inputs = shuffle.inputs();
        int base = frame.stack.size() - inputs.length();
        boolean fits = base >= floor;
        for (int i = 0; fits && i < inputs.length(); i++) {
            fits = hasSize(frame.stack.get(base + i), inputs.charAt(i));
        }
        for (int i = 0; !fits && i < inputs.length(); i++) {
            Kind kind = pick(Kind.COMMON);
            while (!hasSize(kind, inputs.charAt(i))) kind = pick(Kind.COMMON);
            push(kind);
        }
        List<Kind> top = frame.stack.subList(frame.stack.size() - inputs.length(), frame.stack.size());
        List<Kind> before = new ArrayList<>(top);
        top.clear();
        for (char letter : shuffle.outputs().toCharArray()) {
            frame.stack.add(before.get(inputs.indexOf(letter)));
        }
        emit(shuffle.code());
    }

    private static boolean hasSize(Kind kind, char letter) {
        return kind.slots() == (Character.isUpperCase(letter) ? 2 : 1);
    }

    private String constant(Kind kind) {
        boolean edge = random.nextBoolean();
        return switch (kind.letter()) {
            case 'I' -> edge ? "ldc_w " + Edges.INTS[random.nextInt(Edges.INTS.length)] : smallInt();
            case 'J' -> edge ? "ldc2_w " + Edges.LONGS[random.nextInt(Edges.LONGS.length)] + "L"
                    : "lconst_" + random.nextInt(2);
            case 'F' -> edge ? "ldc_w " + Edges.FLOATS[random.nextInt(Edges.FLOATS.length)] + "f"
                    : "fconst_" + random.nextInt(3);
            case 'D' -> edge ? "ldc2_w " + Edges.DOUBLES[random.nextInt(Edges.DOUBLES.length)] + "d"
                    : "dconst_" + random.nextInt(2);
            case 'A' -> "iconst_4, newarray int, dup, iconst_2, " + smallInt() + ", iastore";
            case 'R' -> "iconst_4, anewarray " + Kind.CELL.name();
            default -> random.nextInt(8) == 0 ? "aconst_null"
                    : "new " + Kind.CELL.name() + ", dup, " + smallInt() + ", " + CONSTRUCT_CELL;
        };
    }

    private String smallInt() {
        return switch (random.nextInt(4)) {
            case 0 -> "bipush " + (byte) random.nextInt();
            case 1 -> "sipush " + (short) random.nextInt();
            default -> "iconst_" + random.nextInt(6);
        };
    }
}
