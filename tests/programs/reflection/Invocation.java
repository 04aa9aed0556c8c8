// Reflective calls and field accesses box, widen, dispatch, wrap exceptions and check access.
package reflection;

import static support.Report.attempt;
import static support.Report.attemptKind;
import static support.Report.show;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import support.Loader;

public class Invocation {
    abstract static class Base {
        static final Object FROZEN = "frozen";
        static char letter = 'a';
        final long[] last = {1};
        volatile double amount;

        String who() { return "base"; }
        private String own() { return "base's own"; }
    }

    static class Derived extends Base {
        Derived(boolean fail) throws Exception {
            if (fail) throw new Exception("from the constructor");
        }

        String who() { return "derived"; }
        String own() { return "derived's own"; }
    }

    static void all(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text) {
        show("received", z, b, c, s, i, j, f, d, text);
    }

    static byte negative() { return -1; }
    static float widened(float value) { return value; }

    static Object call(String name, Object... arguments) throws Exception {
        return Loader.method(Invocation.class, name).invoke(null, arguments);
    }

    public static void main(String[] args) throws Exception {
        attempt("exact", () -> call("all", true, (byte) -1, '\uffff', (short) -2, 3, 1L << 40, 5f, 6d, null));
        attempt("widened", () -> call("all", false, (byte) 1, 'a', (byte) -2, 'b', -4, 5L, 0.1f, "x"));
        attempt("boxed", () -> call("negative").getClass() + " " + call("negative"));
        for (Object[] bad : new Object[][] {{}, {1, 2}, {null}, {1d}, {true}, {"1"}}) {
            attemptKind("bad arguments", () -> call("widened", bad));
        }
        Constructor<Derived> constructor = Derived.class.getDeclaredConstructor(boolean.class);
        Derived derived = constructor.newInstance(false);
        attempt("throwing", () -> constructor.newInstance(true));
        attemptKind("abstract", () -> Base.class.getDeclaredConstructor().newInstance());
        Method who = Loader.method(Base.class, "who");
        show("dispatch", who.invoke(derived), Loader.method(Base.class, "own").invoke(derived),
                CharSequence.class.getMethod("length").invoke("four"));
        attemptKind("null receiver", () -> who.invoke(null));
        attemptKind("wrong receiver", () -> who.invoke("text"));
        attemptKind("inaccessible", () -> Math.class.getDeclaredConstructor().newInstance());

        // JDK 17 switches to generated accessor classes after 15 calls.
        StringBuilder repeated = new StringBuilder();
        for (int i = 0; i < 20; i++) repeated.append(who.invoke(constructor.newInstance(false)));
        show("repeated", repeated);

        Field amount = Base.class.getDeclaredField("amount");
        amount.setInt(derived, 7);
        Base.class.getDeclaredField("letter").set(null, 'z');
        show("fields", derived.amount, amount.get(derived), Base.letter);
        attemptKind("narrowing", () -> amount.getLong(derived));
        for (String name : new String[] {"last", "FROZEN"}) {
            Field field = Base.class.getDeclaredField(name);
            attemptKind("final", () -> field.set(derived, null));
            field.setAccessible(true);
            attemptKind("final but accessible", () -> field.set(derived, null));
        }
        show("afterwards", derived.last, Base.FROZEN);
    }
}
