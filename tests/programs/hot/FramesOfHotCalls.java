// Small hot methods keep their frames: in traces, messages, caller checks, and as owners of locks.
package hot;

import static support.Report.outcome;
import static support.Report.show;

import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;
import support.Hot;

public class FramesOfHotCalls {
    static class Node {
        Node next = this;
        Object payload = "text";
        int[] values = {1};
        int divisor = 1;

        int first() { return values[0]; }
        int checked() { return Objects.checkIndex(0, values.length); }
        int quotient() { return 7 / divisor; }
        int length() { return ((String) payload).length(); }
        synchronized int locked() { return next.first() + quotient(); }
        int all() { return locked() + checked() + length(); }
    }

    static class Other {
        static Class<?> lookupClass() { return MethodHandles.lookup().lookupClass(); }
        static Class<?> caller() { return WALKER.getCallerClass(); }
        static Object trace(int turn) { return turn < 0 ? new Error() : null; }
    }

    static class Late {
        static final StackTraceElement[] TRACE = new Error().getStackTrace();
    }

    static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    static Object[] top(StackTraceElement[] trace) {
        return Arrays.copyOf(trace, Math.min(trace.length, 4));
    }

    static int use(Node node) {
        return node.all();
    }

    static void breakWhenHot(String label, java.util.function.Consumer<Node> damage) throws Throwable {
        Node node = new Node();
        Hot.repeat(() -> use(node));
        damage.accept(node);
        Throwable thrown = (Throwable) outcome(() -> use(node));
        show(label, thrown, top(thrown.getStackTrace()), Thread.holdsLock(node));
    }

    static Object initialiseIf(boolean wanted) {
        return wanted ? Late.TRACE : null;
    }

    static Object initialiseAt(int turn) {
        return initialiseIf(turn == Hot.TIMES);
    }

    public static void main(String[] args) throws Throwable {
        breakWhenHot("null receiver", node -> node.next = null);
        breakWhenHot("null array", node -> node.values = null);
        breakWhenHot("index", node -> node.values = new int[0]);
        breakWhenHot("checked index", node -> {
            node.next = new Node();
            node.values = new int[0];
        });
        breakWhenHot("division", node -> node.divisor = 0);
        breakWhenHot("cast", node -> node.payload = 1);
        breakWhenHot("null in a library call", node -> node.payload = null);
        show("callers", Hot.repeat(() -> Other.lookupClass()), Hot.repeat(() -> Other.caller()));

        IntFunction<Object> throughLambda = turn -> Other.trace(turn);
        Object last = null;
        for (int turn = Hot.TIMES; turn >= -1; turn--) last = throughLambda.apply(turn);
        show("through a lambda", top(((Throwable) last).getStackTrace()));
        for (int turn = 0; turn <= Hot.TIMES; turn++) last = initialiseAt(turn);
        show("in an initialiser", top((StackTraceElement[]) last));
    }
}
