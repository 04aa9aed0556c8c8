// The one-byte loads and stores name the same locals as the forms with an operand, for every type.
package bytecode;

import static support.Report.show;

import support.ClassBuilder;
import support.Loader;

public class ShortLocalForms {
    static void check(char prefix, String type, Object value) throws Throwable {
        for (int local = 0; local < 4; local++) {
            // The value is stored in one form and loaded in the other, and the local is wiped before each.
            String wipe = "iconst_0, istore @,";
            String code = "#load 0," + wipe + "#store_@, #load @," + wipe + "#store @, #load_@, #return";
            String method = "public static run(" + type + ")" + type;
            ClassBuilder moves = new ClassBuilder("public Moves")
                    .method(method, code.replace('#', prefix).replace("@", "" + local));
            show(prefix + " " + local, new Loader(moves).call("Moves", "run", value));
        }
    }

    public static void main(String[] args) throws Throwable {
        check('i', "I", -7);
        check('l', "J", Long.MIN_VALUE + 1);
        check('f', "F", 1.5f);
        check('d', "D", 0.1);
        check('a', "Ljava/lang/String;", "text");
    }
}
