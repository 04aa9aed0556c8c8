// Each invokedynamic instruction links once, follows a mutable target, and remembers a failure.
// Across: dispatch
package invoke;

import static support.Report.attempt;
import static support.Report.attemptKind;
import static support.Report.show;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VolatileCallSite;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import support.ClassBuilder;
import support.Loader;
import support.Threads;

public class CallSites {
    static final AtomicInteger LINKS = new AtomicInteger();
    static final CyclicBarrier BOTH_LINKING = new CyclicBarrier(2);
    static final CallSite MUTABLE = new MutableCallSite(returning(1));
    static final CallSite VOLATILE = new VolatileCallSite(returning(1));

    static MethodHandle returning(int value) {
        return MethodHandles.constant(int.class, value);
    }

    public static Object link(MethodHandles.Lookup caller, String name, MethodType type, Object... constants)
            throws Exception {
        int links = LINKS.incrementAndGet();
        switch (name) {
            case "constants" -> show("  linking", caller, type, constants);
            case "racing" -> BOTH_LINKING.await();
            case "throwing" -> throw new Exception("from the bootstrap method");
            default -> {}
        }
        return switch (name) {
            case "mutable" -> MUTABLE;
            case "volatile" -> VOLATILE;
            case "null" -> null;
            case "mistyped" -> new ConstantCallSite(MethodHandles.zero(long.class));
            default -> new ConstantCallSite(returning(links));
        };
    }

    static Loader site(String name, String more) {
        String bootstrap = "invoke/CallSites.link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;"
                + "Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/Object;";
        return new Loader(new ClassBuilder("public Site")
                .bootstrap(bootstrap, "1", "2L", "3f", "4d", "'five'", "class=[I", "type=(I)V",
                        "handle=5=java/lang/String.length()I")
                .method("public static run()I", "invokedynamic 0 " + name + "()I," + more + ", ireturn"));
    }

    public static void main(String[] args) throws Throwable {
        Loader twoSites = site("constants", "invokedynamic 0 constants()I, isub");
        show("two instructions, one constant", twoSites.call("Site", "run"), twoSites.call("Site", "run"),
                LINKS);
        for (CallSite changing : new CallSite[] {MUTABLE, VOLATILE}) {
            Loader loader = site(changing == MUTABLE ? "mutable" : "volatile", "nop");
            int sum = 0;
            for (int i = 0; i < 3000; i++) {
                if (i % 1000 == 999) changing.setTarget(returning(i));
                sum += (int) loader.call("Site", "run");
            }
            show("retargeted", sum, (int) changing.dynamicInvoker().invokeExact());
        }
        for (String name : new String[] {"throwing", "null", "mistyped"}) {
            Loader loader = site(name, "nop");
            attempt(name, () -> loader.call("Site", "run"));
            attemptKind("again", () -> loader.call("Site", "run"));
            show("links", LINKS);
        }
        Loader racing = site("racing", "nop");
        Object[] results = new Object[2];
        Threads.inParallel(2, i -> results[i] = racing.call("Site", "run"));
        show("one racer wins for both", results[0].equals(results[1]), LINKS);
    }
}
