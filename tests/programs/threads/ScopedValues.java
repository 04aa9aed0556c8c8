// A scoped value is bound in one thread for the extent of one call, even when the stack overflows in it.
package threads;

import static support.Report.attemptKind;
import static support.Report.outcome;
import static support.Report.show;

import support.Action;
import support.Loader;
import support.Threads;

public class ScopedValues {
    // Reflection lets the program compile against JDK 17.
    static Class<?> scopedValue;
    static Object key;

    static Object get() throws Throwable {
        return Loader.invokeOn(key, scopedValue.getMethod("get"));
    }

    static void where(Object value, Action action) throws Throwable {
        Object carrier = Loader.invoke(scopedValue.getMethod("where", scopedValue, Object.class), key, value);
        Runnable body = () -> {
            try {
                action.run();
            } catch (Error error) {
                throw error;
            } catch (Throwable thrown) {
                throw new AssertionError(thrown);
            }
        };
        Loader.invokeOn(carrier, carrier.getClass().getMethod("run", Runnable.class), body);
    }

    static void rebindForEver(int depth) throws Throwable {
        where(depth, () -> rebindForEver(depth + 1));
    }

    public static void main(String[] args) throws Throwable {
        Object found = outcome(() -> Class.forName("java.lang.ScopedValue"));
        show("available", found instanceof Class);
        if (!(found instanceof Class<?> type)) return;
        scopedValue = type;
        key = type.getMethod("newInstance").invoke(null);
        attemptKind("unbound", () -> get());
        where("outer", () -> {
            show("bound", get());
            where("inner", () -> {
                System.gc();
                show("bound again", get());
            });
            show("restored", get());
            Threads.start("other", () -> attemptKind("in another thread", () -> get())).join();
            show("overflowed", outcome(() -> {
                rebindForEver(0);
                return null;
            }) instanceof Throwable);
            show("restored after that", get());
        });
        attemptKind("unbound again", () -> get());
    }
}
