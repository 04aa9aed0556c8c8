// StackWalker reports frames, positions and callers across batches, skipping reflection and hidden frames.
package reflection;

import static support.Report.attemptKind;
import static support.Report.show;

import java.lang.StackWalker.Option;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.function.Supplier;
import java.util.stream.Stream;
import support.Loader;

public class StackWalking {
    static final StackWalker WALKER = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);

    static class Callee {
        static Class<?> caller() {
            return WALKER.getCallerClass();
        }

        static void print() {
            WALKER.forEach(frame -> show("  " + frame, frame.getDeclaringClass().getSimpleName(),
                    frame.getByteCodeIndex(), frame.getMethodType(), frame.isNativeMethod()));
        }
    }

    /** Collects in the middle of the walk, while the VM holds a position in the stack. */
    static long countBelow(int depth) {
        if (depth > 0) return countBelow(depth - 1);
        return WALKER.walk(frames -> frames.filter(frame -> {
            if (frame.getMethodName().equals("main")) System.gc();
            return true;
        }).count());
    }

    public static void main(String[] args) throws Throwable {
        Method caller = Loader.method(Callee.class, "caller");
        Supplier<Class<?>> reference = Callee::caller;
        show("callers", Callee.caller(), caller.invoke(null), reference.get(),
                MethodHandles.lookup().unreflect(caller).invoke());
        show("a caller-sensitive method through reflection",
                MethodHandles.class.getMethod("lookup").invoke(null));
        Runnable lambda = () -> Callee.print();
        Runnable.class.getMethod("run").invoke(lambda);
        show("frames", countBelow(0), countBelow(300));
        Supplier<Boolean> seesHidden = () -> StackWalker.getInstance(Option.SHOW_HIDDEN_FRAMES)
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().contains("$$Lambda")));
        show("hidden frames on request", seesHidden.get());
        Stream<StackWalker.StackFrame> escaped = WALKER.walk(frames -> frames);
        attemptKind("after the walk", () -> escaped.count());
    }
}
