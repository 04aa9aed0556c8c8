// ldc resolves method types, method handles and dynamic constants of every type, once each.
package invoke;

import static support.Report.attemptKind;
import static support.Report.show;

import java.lang.invoke.MethodHandles;
import support.ClassBuilder;
import support.Loader;

public class DynamicConstants {
    static final String MAKE = "invoke/DynamicConstants.make(Ljava/lang/invoke/MethodHandles$Lookup;"
            + "Ljava/lang/String;Ljava/lang/Class;[Ljava/lang/Object;)Ljava/lang/Object;";
    static final String OBJECT = "Ljava/lang/Object;";

    public static Object make(MethodHandles.Lookup caller, String name, Class<?> type, Object... arguments) {
        show("  making " + name, type, arguments);
        return switch (name) {
            case "null" -> null;
            case "byte" -> (byte) -7;
            case "boolean" -> true;
            case "failing" -> throw new IllegalStateException();
            default -> new StringBuilder(name);
        };
    }

    static void load(String constant, String type) {
        String kind = switch (type) {
            case "J" -> "l";
            case "F" -> "f";
            case "D" -> "d";
            case OBJECT -> "a";
            default -> "i";
        };
        String load = ("ld".contains(kind) ? "ldc2_w " : "ldc ") + constant;
        Loader loader = new Loader(new ClassBuilder("public User").bootstrap(MAKE)
                .bootstrap(MAKE, "dynamic=0=inner:" + OBJECT, "dynamic=0=byte:J")
                .method("public static run()" + type, load + "," + kind + "return"));
        attemptKind(constant, () -> loader.call("User", "run"));
        attemptKind("  again",
                () -> type != OBJECT || loader.call("User", "run") == loader.call("User", "run"));
    }

    public static void main(String[] args) {
        for (String type : new String[] {"B", "I", "J", "F", "D"}) load("dynamic=0=byte:" + type, type);
        load("dynamic=0=boolean:Z", "Z");
        load("dynamic=0=mistyped:I", "I");
        for (String constant : new String[] {
            "dynamic=0=null:" + OBJECT, "dynamic=0=failing:" + OBJECT, "dynamic=1=outer:" + OBJECT,
            "dynamic=0=mistyped:Ljava/lang/String;", "type=(J[Ljava/lang/String;)V", "type=(LGone;)V",
            "handle=2=java/lang/Integer.MAX_VALUE:I", "handle=3=java/io/StreamTokenizer.ttype:I",
            "handle=8=java/lang/StringBuilder.<init>(I)V", "handle=9=java/util/List.size()I",
            "handle=6=java/lang/Math.gone()LGone;", "handle=5=java/lang/invoke/MethodHandle.invoke(I)J",
            "handle=6=java/lang/Math.gone()V", "handle=1=java/lang/String.hash:I",
        }) {
            load(constant, OBJECT);
        }
    }
}
