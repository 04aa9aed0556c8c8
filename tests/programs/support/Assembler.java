package support;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns text into a Code attribute, without judging whether the code is valid. Statements are separated by
 * commas or line breaks. Besides instructions and labels ("name:") there are:
 *
 * <pre>
 * .limits STACK LOCALS           16 and 16 if not given
 * .catch FROM TO HANDLER CLASS   "any" catches everything
 * .frame LOCALS... | STACK...    the stack map here: top, I, F, D, J, null, this, new=LABEL or a class
 * .bytes N...                    raw bytes
 * tableswitch DEFAULT LOW LABEL...      lookupswitch DEFAULT KEY LABEL KEY LABEL...
 * invokeinterface METHOD SLOTS          invokestatic METHOD interface
 * invokedynamic BOOTSTRAP name(I)V      wide iinc 300 1000
 * </pre>
 */
final class Assembler {
    private static final List<String> SIMPLE_TYPES = List.of("top", "I", "F", "D", "J", "null", "this");
    private static final List<String> ELEMENT_TYPES =
            List.of("boolean", "char", "float", "double", "byte", "short", "int", "long");
    private static final int FULL_FRAME = 255, OBJECT_TYPE = 7, UNINITIALIZED_TYPE = 8, T_BOOLEAN = 4;

    /** A place that is to hold the distance from an origin to a label, once the label is known. */
    private record Jump(Bytes within, int position, int width, int origin, String label) {}

    private final ConstantPool pool;
    private final Bytes code = new Bytes();
    private final Map<String, Integer> labels = new HashMap<>();
    private final List<Jump> jumps = new ArrayList<>();
    private final List<Bytes> handlers = new ArrayList<>();
    private final List<Bytes> frames = new ArrayList<>();
    private int lastFrame = -1;
    private int frameDelta;
    private int maxStack = 16;
    private int maxLocals = 16;

    Assembler(ConstantPool pool) {
        this.pool = pool;
    }

    Bytes assemble(String text) {
        for (String statement : text.replace('\n', ',').split(",")) statement(statement.trim());
        for (Jump jump : jumps) {
            Integer target = labels.get(jump.label);
            if (target == null) throw new IllegalArgumentException("unknown label " + jump.label);
            jump.within.patch(jump.position, jump.width, target - jump.origin);
        }
        List<Bytes> attributes = new ArrayList<>();
        if (!frames.isEmpty()) attributes.add(pool.attribute("StackMapTable", new Bytes().table(frames)));
        Bytes contents = new Bytes().u2(maxStack).u2(maxLocals).u4(code.size()).append(code);
        return pool.attribute("Code", contents.table(handlers).table(attributes));
    }

    private void statement(String text) {
        if (text.isEmpty()) return;
        String[] words = text.split(" ");
        if (words[0].endsWith(":")) {
            labels.put(words[0].substring(0, words[0].length() - 1), code.size());
            statement(text.substring(words[0].length()).trim());
        } else if (text.charAt(0) == '.') {
            directive(words);
        } else {
            instruction(words);
        }
    }

    private void directive(String[] words) {
        switch (words[0]) {
            case ".limits" -> {
                maxStack = Integer.parseInt(words[1]);
                maxLocals = Integer.parseInt(words[2]);
            }
            case ".catch" -> {
                Bytes handler = new Bytes();
                for (int i = 1; i <= 3; i++) jump(handler, 2, 0, words[i]);
                handlers.add(handler.u2(words[4].equals("any") ? 0 : pool.classNamed(words[4])));
            }
            case ".frame" -> frame(List.of(words));
            case ".bytes" -> {
                for (int i = 1; i < words.length; i++) code.u1(Integer.parseInt(words[i]));
            }
            default -> throw new IllegalArgumentException("unknown directive " + words[0]);
        }
    }

    private void frame(List<String> words) {
        // An instruction has only one frame, so a second at the same place replaces the first.
        if (code.size() == lastFrame) frames.remove(frames.size() - 1);
        else frameDelta = code.size() - lastFrame - 1;
        Bytes frame = new Bytes().u1(FULL_FRAME).u2(frameDelta);
        int bar = words.indexOf("|");
        types(frame, words.subList(1, bar));
        types(frame, words.subList(bar + 1, words.size()));
        frames.add(frame);
        lastFrame = code.size();
    }

    private void types(Bytes frame, List<String> types) {
        frame.u2(types.size());
        for (String type : types) {
            int simple = SIMPLE_TYPES.indexOf(type);
            if (simple >= 0) frame.u1(simple);
            else if (type.startsWith("new=")) jump(frame.u1(UNINITIALIZED_TYPE), 2, 0, type.substring(4));
            else frame.u1(OBJECT_TYPE).u2(pool.classNamed(type));
        }
    }

    private void instruction(String[] words) {
        int start = code.size();
        code.u1(Opcodes.of(words[0]));
        if (words.length == 1) return;
        String operand = words[1];
        switch (words[0]) {
            case "sipush" -> code.u2(Integer.parseInt(operand));
            case "ldc" -> code.u1(pool.constant(operand));
            case "ldc_w", "ldc2_w" -> code.u2(pool.constant(operand));
            case "getstatic", "putstatic", "getfield", "putfield", "invokevirtual", "invokespecial",
                    "invokestatic" -> code.u2(pool.member(operand, words.length > 2));
            case "invokeinterface" ->
                    code.u2(pool.member(operand, true)).u1(Integer.parseInt(words[2])).u1(0);
            case "invokedynamic" -> code.u2(pool.dynamic(Integer.parseInt(operand), words[2])).u2(0);
            case "new", "anewarray", "checkcast", "instanceof" -> code.u2(pool.classNamed(operand));
            case "multianewarray" -> code.u2(pool.classNamed(operand)).u1(Integer.parseInt(words[2]));
            case "newarray" -> code.u1(T_BOOLEAN + ELEMENT_TYPES.indexOf(operand));
            case "tableswitch", "lookupswitch" -> switchOperands(start, words);
            case "goto", "jsr" -> jump(code, 2, start, operand);
            case "goto_w", "jsr_w" -> jump(code, 4, start, operand);
            case "wide" -> {
                code.u1(Opcodes.of(operand));
                for (int i = 2; i < words.length; i++) code.u2(Integer.parseInt(words[i]));
            }
            default -> {
                if (words[0].startsWith("if")) jump(code, 2, start, operand);
                else for (int i = 1; i < words.length; i++) code.u1(Integer.parseInt(words[i]));
            }
        }
    }

    private void switchOperands(int start, String[] words) {
        while (code.size() % 4 != 0) code.u1(0);
        jump(code, 4, start, words[1]);
        if (words[0].equals("tableswitch")) {
            int low = Integer.parseInt(words[2]);
            code.u4(low).u4(low + words.length - 4);
            for (int i = 3; i < words.length; i++) jump(code, 4, start, words[i]);
        } else {
            code.u4(words.length / 2 - 1);
            for (int i = 2; i < words.length; i += 2) {
                jump(code.u4(Integer.parseInt(words[i])), 4, start, words[i + 1]);
            }
        }
    }

    private void jump(Bytes within, int width, int origin, String label) {
        jumps.add(new Jump(within, within.size(), width, origin, label));
        for (int i = 0; i < width; i++) within.u1(0);
    }
}
