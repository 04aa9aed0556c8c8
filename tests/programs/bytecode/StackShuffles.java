// Every form of dup, pop and swap moves values of every size, whether they are constants or loads.
package bytecode;

import static support.Report.show;

import support.ClassBuilder;
import support.Loader;

public class StackShuffles {
    /** Each case is the stack before, the instruction and the stack after; W is a two-slot value. */
    static final String[] CASES = {
        "NN pop N", "NNN pop2 N", "NW pop2 N", "N dup NN", "NN dup_x1 NNN", "NNN dup_x2 NNNN",
        "WN dup_x2 NWN", "NN dup2 NNNN", "W dup2 WW", "NNN dup2_x1 NNNNN", "NW dup2_x1 WNW",
        "NNNN dup2_x2 NNNNNN", "NNW dup2_x2 WNNW", "WNN dup2_x2 NNWNN", "WW dup2_x2 WWW", "NN swap NN",
    };
    static final String LOAD = "load", CONSTANT = "constant", COMPUTED = "computed";

    static String push(boolean wide, int position, String source) {
        String constant = wide ? "ldc2_w " + ((position + 1L << 40) + 1) + "L," : "bipush " + position + ",";
        String type = wide ? "l" : "i";
        String local = 2 * position + ",";
        return switch (source) {
            case LOAD -> constant + type + "store " + local + type + "load " + local;
            case COMPUTED -> constant + type + "neg,";
            default -> constant;
        };
    }

    public static void print(long value) {
        System.out.print(value + " ");
    }

    public static void main(String[] args) throws Throwable {
        for (String source : new String[] {CONSTANT, LOAD, COMPUTED}) {
            for (String shuffle : CASES) {
                String[] parts = shuffle.split(" ");
                StringBuilder code = new StringBuilder();
                for (int i = 0; i < parts[0].length(); i++) {
                    code.append(push(parts[0].charAt(i) == 'W', i + 1, source));
                }
                code.append(parts[1]);
                for (int i = parts[2].length() - 1; i >= 0; i--) {
                    code.append(parts[2].charAt(i) == 'W' ? "" : ",i2l");
                    code.append(",invokestatic bytecode/StackShuffles.print(J)V");
                }
                show("from the top", Loader.run(code + ",ldc '" + parts[1] + "',areturn"), source);
            }
        }
        Loader loader = new Loader(new ClassBuilder("public Swap").method("public static locals(II)I",
                "iload_0, iload_1, istore_0, istore_1, iload_0, iload_1, isub, ireturn"));
        show("locals exchanged through the stack", loader.call("Swap", "locals", 1, 10));
    }
}
