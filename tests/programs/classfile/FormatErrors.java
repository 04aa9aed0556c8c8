// Malformed class files throw ClassFormatError, and ones that are too new say which versions are known.
package classfile;

import static support.Report.attempt;
import static support.Report.attemptKind;
import static support.Report.outcome;
import static support.Report.show;

import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import support.ClassBuilder;
import support.Loader;

public class FormatErrors {
    static ClassBuilder plain() {
        return new ClassBuilder("public C");
    }

    static void define(String label, ClassBuilder builder) {
        attemptKind(label, () -> new Loader().define(null, builder.toBytes()));
    }

    static Class<?> defineAltered(int position, int value) {
        byte[] bytes = plain().toBytes();
        bytes[position] = (byte) value;
        return new Loader().define("C", bytes);
    }

    static void truncations() {
        byte[] whole = plain().constructor().field("static x:J", "1L").implementing("java/lang/Runnable")
                .toBytes();
        Set<String> outcomes = new TreeSet<>();
        Loader loader = new Loader();
        for (int length = 0; length < whole.length; length++) {
            byte[] part = Arrays.copyOf(whole, length);
            outcomes.add(outcome(() -> loader.define("C", part)).getClass().getName());
        }
        show("cut at every length", outcomes);
        attemptKind("a byte too many", () -> loader.define("C", Arrays.copyOf(whole, whole.length + 1)));
        attempt("under another name", () -> loader.define("D", whole));
        attempt("whole", () -> loader.define("C", whole));
        attemptKind("twice", () -> loader.define("C", whole));
    }

    public static void main(String[] args) {
        truncations();
        int newest = Runtime.version().feature() + 44;
        attemptKind("magic", () -> defineAltered(0, 0));
        attempt("the newest version", () -> defineAltered(7, newest));
        attempt("too new", () -> defineAltered(7, newest + 1));
        attempt("the oldest version", () -> defineAltered(7, 45));
        attemptKind("too old", () -> defineAltered(7, 44));
        attemptKind("a minor version", () -> defineAltered(5, 1));
        attemptKind("an empty constant pool", () -> defineAltered(9, 0));
        attemptKind("an unknown constant tag", () -> defineAltered(10, 2));
        attemptKind("a zero byte in text", () -> defineAltered(13, 0));
        attemptKind("broken UTF-8", () -> defineAltered(13, 0xff));
        attemptKind("an index outside the pool", () -> defineAltered(16, 99));
        attemptKind("an index of the wrong kind", () -> defineAltered(16, 2));
        define("final and abstract", new ClassBuilder("final abstract C"));
        define("an interface with a parent", new ClassBuilder("interface C").extending("java/lang/Number"));
        define("an array as parent", plain().extending("[I"));
        define("a bad class name", new ClassBuilder("a;b"));
        define("an interface twice", plain().implementing("java/lang/Runnable", "java/lang/Runnable"));
        define("a field twice", plain().field("x:I").field("x:I"));
        define("a method twice", plain().constructor().constructor());
        define("a constant of the wrong type", plain().field("static x:I", "1L"));
        define("a variable in an interface", new ClassBuilder("interface C").field("public x:I"));
        for (String field : new String[] {"x:V", "x:L;", "x:II", "a/b:I", "final volatile x:I",
                "public private x:I", "x:" + "[".repeat(256) + "I"}) {
            define("field " + field, plain().field(field));
        }
        for (String method : new String[] {"m(V)V", "m(I", "m()", "<m>()V", "<init>()I", "static <init>()V",
                "abstract m()V", "native m()V", "m(" + "J".repeat(9) + ")V"}) {
            define("method " + method, plain().method(method, "return"));
        }
        define("no code", plain().method("m()V"));
        define("empty code", plain().method("m()V", ""));
        define("256 parameter slots", plain().method("native m(" + "I".repeat(255) + ")V"));
        define("a backward handler range", plain().method("m()V", "a: nop, b: return, .catch b a a any"));
        define("a missing bootstrap method", plain().method("m()V", "invokedynamic 0 run()V, return"));
        define("an unknown attribute is ignored", plain().listing("Unknown", "C"));
    }
}
