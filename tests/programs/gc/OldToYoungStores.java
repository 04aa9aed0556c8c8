// A young object survives when its only reference was stored into an old object, by any route.
// Options: --add-exports java.base/jdk.internal.misc=ALL-UNNAMED
// Tags: heavy
// Across: gc barrier
package gc;

import static support.Report.show;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import jdk.internal.misc.Unsafe;
import support.Garbage;
import support.Layout;
import support.Report;
import support.Tree;

public class OldToYoungStores {
    /** Each route has a holder of its own, so that one route's barrier cannot cover for another's. */
    static class Holder {
        Object field;
        final Object[] small = new Tree[3];
        final Object[] large = new Object[40_000];
        final byte[] spacer = new byte[2048];
    }

    interface Route {
        void store(Holder old, Tree young) throws Throwable;
    }

    static Object direct;
    static class ByReflection { static Object value; }
    static class ByUnsafe { static Object value; }

    static Map<String, Route> routes() throws Exception {
        Unsafe unsafe = Unsafe.getUnsafe();
        Field field = Holder.class.getDeclaredField("field");
        Field global = ByUnsafe.class.getDeclaredField("value");
        long offset = unsafe.objectFieldOffset(field);
        Map<String, Route> routes = new LinkedHashMap<>();
        routes.put("field", (old, young) -> old.field = young);
        routes.put("element", (old, young) -> old.small[2] = young);
        routes.put("far element", (old, young) -> old.large[39_999] = young);
        routes.put("arraycopy", (old, young) -> System.arraycopy(new Tree[] {young}, 0, old.small, 1, 1));
        routes.put("checked arraycopy that fails", (old, young) -> Report.outcome(() -> {
            System.arraycopy(new Object[] {young, "not a tree"}, 0, old.small, 0, 2);
            return null;
        }));
        routes.put("arraycopy within", (old, young) -> {
            old.large[0] = young;
            System.arraycopy(old.large, 0, old.large, 15_000, 20_000);
            old.large[0] = null;
        });
        routes.put("large clone", (old, young) -> {
            old.large[30_000] = young;
            old.field = old.large.clone();
            old.large[30_000] = null;
        });
        routes.put("Field.set", (old, young) -> field.set(old, young));
        routes.put("Array.set", (old, young) -> Array.set(old.large, 20_000, young));
        routes.put("setter handle",
                (old, young) -> MethodHandles.lookup().unreflectSetter(field).invoke(old, young));
        routes.put("putReference", (old, young) -> unsafe.putReference(old, offset, young));
        routes.put("putReferenceVolatile", (old, young) -> unsafe.putReferenceVolatile(old, offset, young));
        routes.put("compareAndSet",
                (old, young) -> unsafe.compareAndSetReference(old, offset, old.field, young));
        routes.put("compareAndExchange",
                (old, young) -> unsafe.compareAndExchangeReference(old, offset, old.field, young));
        routes.put("Unsafe element", (old, young) -> unsafe.putReference(old.large,
                Layout.firstElement(Object[].class)
                + 25_000L * unsafe.arrayIndexScale(Object[].class), young));
        routes.put("statics", (old, young) -> {
            direct = young;
            ByReflection.class.getDeclaredField("value").set(null, new Tree(1, 100));
            unsafe.putReference(unsafe.staticFieldBase(global), unsafe.staticFieldOffset(global),
                    new Tree(1, 101));
        });
        return routes;
    }

    static String contents(Object value) {
        if (!(value instanceof Object[] elements)) return value == null ? "" : value.toString();
        StringBuilder found = new StringBuilder();
        for (Object element : elements) {
            if (element != null) found.append(contents(element));
        }
        return found.toString();
    }

    public static void main(String[] args) throws Throwable {
        Map<String, Route> routes = routes();
        Holder[] holders = new Holder[routes.size()];
        Arrays.setAll(holders, i -> new Holder());
        for (int i = 0; i < 3; i++) System.gc();
        int index = 0;
        for (Route route : routes.values()) route.store(holders[index], new Tree(2, index++));
        Garbage.churn(80);
        index = 0;
        for (String name : routes.keySet()) {
            Holder holder = holders[index++];
            show(name, contents(new Object[] {holder.field, holder.small, holder.large}));
        }
        show("static fields", direct, ByReflection.value, ByUnsafe.value);
    }
}
