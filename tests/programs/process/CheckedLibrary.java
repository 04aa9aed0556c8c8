// The class library's own assertions hold on this VM, and its classes pass the verifier.
// Options: -esa -Xverify:all
package process;

import static support.Report.show;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

public class CheckedLibrary {
    record Cup(String bean, int grams) {}

    static long shared;
    int own;

    public static void main(String[] args) throws Throwable {
        show("enabled", String.class.desiredAssertionStatus(), CheckedLibrary.class.desiredAssertionStatus());
        show("lambdas and records", Stream.of(new Cup("a", 1), new Cup("a", 1), new Cup("b", 2))
                .distinct().map(Cup::toString).collect(Collectors.joining()));
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodType toInt = MethodType.methodType(int.class);
        for (MethodHandle handle : List.of(lookup.findVirtual(List.class, "size", toInt),
                lookup.findVirtual(ArrayList.class, "size", toInt),
                lookup.findVirtual(Object.class, "hashCode", toInt),
                lookup.findVirtual(ArrayList.class, "stream", MethodType.methodType(Stream.class)),
                lookup.unreflect(Object.class.getMethod("getClass")))) {
            show("handle", lookup.revealDirect(handle), handle.invoke(new ArrayList<>()) != null);
        }
        lookup.findStaticSetter(CheckedLibrary.class, "shared", long.class).invoke(7);
        VarHandle own = lookup.findVarHandle(CheckedLibrary.class, "own", int.class);
        show("fields", shared, own.getAndAdd(new CheckedLibrary(), 1));
        show("walk", StackWalker.getInstance().walk(frames -> frames.toList()).toString());
    }
}
