// A loader lives while an instance, class, frame or stack trace needs it, and is collected afterwards.
// Tags: collects
// Across: gc
package gc;

import static support.Garbage.collectUntil;
import static support.Report.show;

import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import support.ClassBuilder;
import support.Loader;

public class ClassUnloading {
    static final ClassBuilder PLUGIN = new ClassBuilder("public gc/Plugin").constructor()
            .field("static self:Ljava/lang/Object;")
            .method("static <clinit>()V",
                    Loader.instanceOf("gc/Plugin") + "putstatic gc/Plugin.self:Ljava/lang/Object;, return")
            .method("public static trace()Ljava/lang/Object;",
                    Loader.instanceOf("java/lang/Error") + "areturn")
            .namingMethod("public toString");

    interface Holder {
        Object hold(Class<?> plugin) throws Throwable;
    }

    static Object held;

    static WeakReference<ClassLoader> load(Holder holder) throws Throwable {
        Loader loader = new Loader(PLUGIN);
        held = holder.hold(Class.forName("gc.Plugin", true, loader));
        return new WeakReference<>(loader);
    }

    /** This is a method of its own so that no temporary in the caller's frame keeps the object alive. */
    static String describeHeld() {
        if (held instanceof Throwable trace) return trace.getStackTrace()[0].toString();
        return String.valueOf(held instanceof Object[] ? held.getClass() : held);
    }

    static void check(String label, Holder holder) throws Throwable {
        WeakReference<ClassLoader> loader = load(holder);
        System.gc();
        boolean kept = !loader.refersTo(null);
        String description = describeHeld();
        held = null;
        show(label, description, kept, collectUntil(() -> loader.refersTo(null)));
    }

    public static void main(String[] args) throws Throwable {
        check("nothing", plugin -> null);
        check("an instance", plugin -> plugin.getConstructor().newInstance());
        check("the class", plugin -> plugin);
        check("an empty array", plugin -> java.lang.reflect.Array.newInstance(plugin, 0, 0));
        check("a stack trace", plugin -> plugin.getMethod("trace").invoke(null));
        check("a method handle", plugin -> MethodHandles.lookup().unreflect(plugin.getMethod("trace")));
        WeakReference<Class<?>> hidden = new WeakReference<>(MethodHandles.lookup()
                .defineHiddenClass(new ClassBuilder("gc/Hidden").toBytes(), true).lookupClass());
        show("a hidden class goes before its loader", collectUntil(() -> hidden.refersTo(null)));
    }
}
