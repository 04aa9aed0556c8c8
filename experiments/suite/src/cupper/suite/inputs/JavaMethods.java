package cupper.suite.inputs;

/** Generates random imperative Java that compiles. Expressions use only the int variables a and b. */
final class JavaMethods {
    private final Dice dice;
    private int methodCount;
    private int localCount;

    JavaMethods(Dice dice) {
        this.dice = dice;
    }

    /** Returns methods named rule0, rule1 and so on, each of which may call the earlier ones. */
    String methods(int count) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < count; i++, methodCount++) {
            text.append("static int rule" + methodCount + "(int a, int b) {\n")
                .append("int[] table = new int[16];\nList<String> notes = new ArrayList<>();\n")
                .append(statements(2))
                .append("return notes.size() + table[0] + " + expression(2) + ";\n}\n\n");
        }
        return text.toString();
    }

    String expression(int depth) {
        if (depth == 0)
            return dice.percent(70) ? dice.pick("a", "b") : Integer.toString(dice.between(1, 500));
        String left = expression(depth - 1);
        String right = expression(dice.below(depth));
        return switch (dice.below(8)) {
            case 0 -> "(" + condition() + " ? " + left + " : " + right + ")";
            case 1 -> dice.pick("Math.max(", "Math.min(", "Integer.compare(") + left + ", " + right + ")";
            case 2 -> "(int) ((long) " + left + " * " + right + " >> 3)";
            case 3 -> (methodCount == 0 ? "Math.addExact" : "rule" + dice.below(methodCount))
                + "(" + left + ", " + right + ")";
            case 4 -> "(" + left + dice.pick(" & ", " | ", " ^ ", " << ") + right + ")";
            default -> left + dice.pick(" + ", " - ", " * ") + right;
        };
    }

    private String condition() {
        String test = dice.pick("a", "b") + dice.pick(" < ", " >= ", " == ", " != ") + dice.below(100);
        return dice.percent(30) ? test + dice.pick(" && ", " || ") + condition() : test;
    }

    private String statements(int depth) {
        StringBuilder text = new StringBuilder();
        for (int i = dice.between(1, 2) + depth; i > 0; i--) {
            text.append(depth > 0 && dice.percent(60) ? compound(depth - 1) : simple()).append('\n');
        }
        return text.toString();
    }

    private String simple() {
        String value = expression(dice.between(1, 2));
        return switch (dice.below(5)) {
            case 0 -> "table[a & 15] += " + value + ";";
            case 1 -> "notes.add(\"step \" + b + ':' + (" + value + "));";
            default -> dice.pick("a", "b") + dice.pick(" = ", " += ", " ^= ") + value + ";";
        };
    }

    private String compound(int depth) {
        String local = "v" + localCount++;
        String body = statements(depth) + "}";
        return switch (dice.below(6)) {
            case 0 -> "for (int " + local + " = 0; " + local + " < b; " + local + "++) {\n" + body;
            case 1 ->
                "for (String " + local + " : List.copyOf(notes)) {\na += " + local + ".length();\n" + body;
            case 2 -> "while (" + condition() + ") {\n" + body;
            case 3 -> "try {\n" + body + " catch (ArithmeticException | IllegalStateException " + local
                + ") {\nnotes.add(" + local + ".getMessage());\n} finally {\nb--;\n}";
            case 4 -> "switch (a % 5) {\ncase 0, 1 -> {\n" + body + "\ndefault -> " + simple() + "\n}";
            default -> "if (" + condition() + ") {\n" + body + " else {\n" + statements(0) + "}";
        };
    }
}
