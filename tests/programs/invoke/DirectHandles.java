// Direct method handles of every reference kind call, dispatch, initialise and fail as bytecodes do.
package invoke;

import static java.lang.invoke.MethodType.methodType;
import static support.Report.attempt;
import static support.Report.attemptKind;
import static support.Report.show;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;

public class DirectHandles {
    interface Named { default String name() { return "default"; } }

    static class Base implements Named {
        static double total;
        byte small;

        String who() { return "base"; }
    }

    static class Derived extends Base {
        static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

        Derived(byte small) { this.small = small; }
        String who() { return "derived"; }
    }

    static class Lazy {
        static { System.out.println("Lazy is initialised"); }
        static long mix(byte b, long j, float f, char c) { return b + j + (long) f + c; }
    }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = Derived.LOOKUP;
        MethodType text = methodType(String.class);
        Base derived = (Derived) lookup.findConstructor(Derived.class, methodType(void.class, byte.class))
                .invokeExact((byte) -3);
        MethodHandle who = lookup.findVirtual(Base.class, "who", text);
        MethodHandle name = lookup.findVirtual(Derived.class, "name", text);
        show("calls", (String) who.invokeExact(derived), name.invoke(derived),
                lookup.findSpecial(Base.class, "who", text, Derived.class).invoke(derived),
                lookup.findVirtual(Named.class, "name", text).invoke(derived),
                lookup.findVirtual(Named.class, "toString", text).invoke(new Named() {
                    @Override
                    public String toString() { return "Object's method"; }
                }),
                MethodHandles.publicLookup().findVirtual(int[].class, "clone", methodType(Object.class))
                        .invoke(new int[] {1}));
        MethodHandle mix = lookup.findStatic(Lazy.class, "mix",
                methodType(long.class, byte.class, long.class, float.class, char.class));
        show("found", mix, lookup.revealDirect(mix), lookup.revealDirect(who));
        show("static", (long) mix.invokeExact((byte) -1, 1L << 40, 2f, '\uffff'));
        lookup.findStaticSetter(Base.class, "total", double.class).invokeExact(2.5);
        show("fields", Base.total,
                (byte) lookup.findGetter(Derived.class, "small", byte.class).invoke(derived));
        show("back to reflection", MethodHandles.reflectAs(Method.class, who));

        attempt("inexact", () -> (Object) who.invokeExact(derived));
        attemptKind("null receiver", () -> (String) who.invokeExact((Base) null));
        attemptKind("null handle", () -> (String) ((MethodHandle) null).invokeExact());
        attemptKind("wrong receiver", () -> who.invoke("text"));
        attemptKind("no such method", () -> lookup.findVirtual(Base.class, "gone", text));
        attemptKind("no such field", () -> lookup.findGetter(Base.class, "small", int.class));
        attemptKind("not static", () -> lookup.findStatic(Base.class, "who", text));
        attemptKind("private", () -> lookup.findGetter(String.class, "value", byte[].class));
        attempt("invokeExact by reflection",
                () -> MethodHandle.class.getMethod("invokeExact", Object[].class)
                        .invoke(who, (Object) new Object[] {derived}));
    }
}
