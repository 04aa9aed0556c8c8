// A hidden class has no findable name, refers to itself, can join a nest and carries class data.
package loading;

import static support.Report.attemptKind;
import static support.Report.show;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import support.ClassBuilder;
import support.Loader;

public class HiddenClasses {
    private static String secret = "private";

    static final byte[] BYTES = new ClassBuilder("loading/Ghost").field("static final x:I", "1")
            .method("static self()Ljava/lang/Object;", "ldc class=loading/Ghost, areturn")
            .method("static peek()Ljava/lang/Object;",
                    "getstatic loading/HiddenClasses.secret:Ljava/lang/String;, areturn")
            .method("static trace()Ljava/lang/Object;",
                    Loader.instanceOf("java/lang/Error") + "areturn")
            .toBytes();

    static Object call(Lookup hidden, String name) throws Throwable {
        return hidden.findStatic(hidden.lookupClass(), name, MethodType.methodType(Object.class))
                .invokeExact();
    }

    public static void main(String[] args) throws Throwable {
        Lookup stranger = MethodHandles.lookup().defineHiddenClassWithClassData(BYTES, "data", true);
        Lookup mate = MethodHandles.lookup().defineHiddenClass(BYTES, false, Lookup.ClassOption.NESTMATE);
        for (Lookup hidden : new Lookup[] {stranger, mate}) {
            Class<?> ghost = hidden.lookupClass();
            show("names", ghost.isHidden(), ghost.getName().startsWith("loading.Ghost/0x"),
                    ghost.getCanonicalName(), ghost.getPackageName(), ghost.arrayType().isHidden());
            show("itself", call(hidden, "self") == ghost, ghost.getNestHost() == HiddenClasses.class);
            show("data", MethodHandles.classData(hidden, "_", String.class));
            show("top frame", ((Throwable) call(hidden, "trace")).getStackTrace()[0].getMethodName());
            attemptKind("a private field of the host", () -> call(hidden, "peek"));
            attemptKind("by its name", () -> Class.forName(ghost.getName()));
        }
        show("distinct", !stranger.lookupClass().getName().equals(mate.lookupClass().getName()));
        attemptKind("by the name in its file", () -> Class.forName("loading.Ghost"));
        attemptKind("as an ordinary class", () -> MethodHandles.lookup().defineClass(BYTES));
        attemptKind("now by that name", () -> Class.forName("loading.Ghost").isHidden());
        // In a descriptor the name means the ordinary class, which the hidden one is not.
        attemptKind("passing for its namesake", () -> MethodHandles.lookup().defineHiddenClass(
                new ClassBuilder("loading/Ghost").method("self()Lloading/Ghost;", "aload_0, areturn")
                        .toBytes(),
                true).lookupClass().isHidden());
    }
}
