package support.generator;

import java.util.List;
import java.util.SplittableRandom;

/**
 * Writes one random method that verifies, ends, and returns a checksum of the values it computed. This class
 * lays out the control flow. Unlike javac, it leaves values on the stack across every kind of branch.
 */
public final class MethodGenerator {
    public static final String DESCRIPTOR = "(IJFDLsupport/generator/Cell;)I";

    private static final String PARAMETERS = "IJFDC";
    private static final int DEEPEST_NESTING = 4;
    private static final int LOCALS = StraightCode.CHECKSUM + 1 + DEEPEST_NESTING;
    private static final List<String> CAUGHT = List.of("java/lang/ArithmeticException",
            "java/lang/NullPointerException", "java/lang/IndexOutOfBoundsException");

    private final SplittableRandom random;
    private final boolean stackMaps;
    private final String callee;
    private final StraightCode code;
    private int labels;
    private int nesting;
    private boolean inTry;

    /** The callee is another generated method that this one may call, or null. */
    public MethodGenerator(SplittableRandom random, boolean stackMaps, String callee) {
        this.random = random;
        this.stackMaps = stackMaps;
        this.callee = callee;
        code = new StraightCode(random, new Frame(LOCALS));
    }

    /** Returns the text of a method of about this many steps. */
    public String generate(int steps) {
        int slot = 0;
        for (char letter : PARAMETERS.toCharArray()) {
            code.frame.store(slot, Kind.of(letter));
            slot += Kind.of(letter).slots();
        }
        for (slot = StraightCode.CHECKSUM; slot < LOCALS; slot++) {
            code.emit("iconst_0, istore " + slot);
            code.frame.store(slot, Kind.INT);
        }
        block(steps);
        code.consumeDownTo(0);
        for (slot = 0; slot < StraightCode.CHECKSUM; slot++) {
            if (code.frame.locals[slot] != null) code.load(slot);
            code.consumeDownTo(0);
        }
        code.emit("iload " + StraightCode.CHECKSUM + ", ireturn");
        return ".limits " + code.maxStack + " " + LOCALS + "\n" + code.text;
    }

    private void block(int steps) {
        while (steps > 0) {
            int taken = 1;
            if (nesting < DEEPEST_NESTING && random.nextInt(4) == 0) {
                taken += random.nextInt(Math.min(steps, 24));
                nesting++;
                structure(taken);
                nesting--;
            } else {
                code.step(inTry);
            }
            steps -= taken;
        }
    }

    private void structure(int steps) {
        // Verifiers refuse a backward branch over an uninitialised object, and a handler cannot
        // bring it back.
        boolean constructing = code.floor > 0;
        switch (random.nextInt(constructing ? 6 : 11)) {
            case 0 -> skip(steps);
            case 1, 2 -> choice(steps);
            case 3 -> dispatch(steps);
            case 4 -> construction(steps);
            case 5 -> call(steps);
            case 6, 7 -> loop(steps);
            default -> tryAndCatch(steps);
        }
    }

    private void skip(int steps) {
        String end = branch(newLabel());
        Frame atEnd = code.weakened();
        block(steps);
        code.conformTo(atEnd);
        place(end, atEnd);
    }

    private void choice(int steps) {
        String second = branch(newLabel());
        alternatives(List.of(newLabel(), second), steps);
    }

    private void dispatch(int steps) {
        List<String> arms = List.of(newLabel(), newLabel(), newLabel());
        String a = " " + arms.get(0);
        String b = " " + arms.get(1);
        String c = " " + arms.get(2);
        String jump = random.nextBoolean() ? "tableswitch" + c + " -1" + b + a + c + b
                : "lookupswitch" + a + " -2" + c + " 0" + b + " 1" + c;
        code.apply(new Operation("I", "", false, "iconst_4, irem, " + jump), "");
        alternatives(arms, steps);
    }

    /** Generates arms that start from the current frame; the first decides the frame where they meet. */
    private void alternatives(List<String> arms, int steps) {
        Frame atStart = new Frame(code.frame);
        Frame atEnd = null;
        String end = newLabel();
        for (String arm : arms) {
            if (atEnd != null) code.emit((random.nextInt(8) == 0 ? "goto_w " : "goto ") + end);
            place(arm, atStart);
            block(1 + steps / arms.size());
            if (atEnd == null) atEnd = code.weakened();
            code.conformTo(atEnd);
        }
        place(end, atEnd);
    }

    /** Computes a constructor's argument, with branches and calls, above the uninitialised object. */
    private void construction(int steps) {
        String label = newLabel();
        Kind fresh = Kind.uninitialised(label);
        code.emit(label + ": new " + Kind.CELL.name(), fresh);
        code.emit("dup", fresh);
        int outerFloor = code.floor;
        code.floor = code.frame.stack.size();
        block(steps / 2);
        code.consumeDownTo(code.floor + 1);
        if (code.frame.top() != Kind.INT) code.consumeDownTo(code.floor);
        code.apply(new Operation("I", "", false, StraightCode.CONSTRUCT_CELL), "");
        code.frame.pop();
        code.frame.stack.set(code.frame.stack.size() - 1, Kind.CELL);
        code.floor = outerFloor;
    }

    private void call(int steps) {
        if (callee != null) {
            code.apply(new Operation(PARAMETERS, "I", false, "invokestatic " + callee), DESCRIPTOR);
        }
        block(steps - 1);
    }

    /** Counts down in a local that nothing else writes, and tests at the top or at the bottom. */
    private void loop(int steps) {
        int counter = StraightCode.CHECKSUM + nesting;
        String head = newLabel();
        String exit = newLabel();
        boolean testAtTop = random.nextBoolean();
        code.emit("iconst_" + (2 + random.nextInt(3)) + ", istore " + counter);
        Frame atHead = code.weakened();
        place(head, atHead);
        if (testAtTop) code.emit("iload " + counter + ", iinc " + counter + " -1, ifle " + exit);
        block(steps);
        code.conformTo(atHead);
        if (testAtTop) code.emit("goto " + head);
        else code.emit("iinc " + counter + " -1, iload " + counter + ", ifgt " + head);
        place(exit, atHead);
    }

    /** Protects a block with a handler for one class and another for the rest, so that nothing escapes. */
    private void tryAndCatch(int steps) {
        String start = newLabel();
        String limit = newLabel();
        String end = newLabel();
        Frame outerPinned = code.pinned;
        boolean outerInTry = inTry;
        Frame atHandler = code.weakened();
        atHandler.stack.clear();
        atHandler.stack.add(Kind.THROWABLE);
        code.pinned = atHandler;
        inTry = true;
        code.emit(start + ":");
        block(steps);
        Frame atEnd = code.weakened();
        code.emit("goto " + end + ", " + limit + ":");
        code.pinned = outerPinned;
        inTry = outerInTry;
        // Inside another try, the second handler may be left out: the exception then goes to the outer one.
        boolean catchAll = !inTry || random.nextBoolean();
        for (String caught : catchAll ? List.of(code.pick(CAUGHT), "any") : List.of(code.pick(CAUGHT))) {
            String handler = newLabel();
            code.emit(".catch " + start + " " + limit + " " + handler + " " + caught);
            place(handler, atHandler);
            code.consumeDownTo(0);
            code.step(inTry);
            code.conformTo(atEnd);
            code.emit("goto " + end);
        }
        place(end, atEnd);
    }

    private String branch(String label) {
        code.apply(code.pick(Operation.CONDITIONS), " " + label);
        return label;
    }

    private String newLabel() {
        return "L" + labels++;
    }

    private void place(String label, Frame frame) {
        code.frame = new Frame(frame);
        code.emit(label + ": " + (stackMaps ? frame.toStackMap() : ""));
    }
}
