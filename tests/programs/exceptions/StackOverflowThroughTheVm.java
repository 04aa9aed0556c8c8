// Recursion that passes through the VM's own C code throws StackOverflowError too, on any size of stack.
// Options: -Dsun.reflect.inflationThreshold=2147483647 -Djdk.reflect.useNativeAccessorOnly=true
// Tags: heavy
// Across: dispatch
package exceptions;

import static support.Report.outcome;
import static support.Report.show;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import support.Computation;
import support.Loader;
import support.Threads;

public class StackOverflowThroughTheVm {
    static final Method REFLECT = Loader.method(StackOverflowThroughTheVm.class, "reflect");
    static MethodHandle handle;

    static Object reflect(boolean again) throws Throwable {
        try {
            return again ? REFLECT.invoke(null, true) : null;
        } catch (java.lang.reflect.InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    static Object viaHandle(boolean again) throws Throwable {
        return again ? handle.invokeExact(true) : null;
    }

    static class Circular extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            return Class.forName(name, false, new Circular());
        }
    }

    static int descend(int depth) {
        return depth == 0 ? 0 : 1 + descend(depth - 1);
    }

    static void overflow(String label, long stackSize, Computation computation) throws Exception {
        Thread thread = Threads.create(label, stackSize, () -> show(label, outcome(computation)));
        thread.start();
        thread.join();
    }

    public static void main(String[] args) throws Throwable {
        handle = MethodHandles.lookup()
                .unreflect(Loader.method(StackOverflowThroughTheVm.class, "viaHandle"));
        Object proxy = Proxy.newProxyInstance(null, new Class<?>[0], (self, method, none) -> self.toString());
        // A class first used at the edge of the stack could fail to initialise, so each route is
        // used once here.
        REFLECT.invoke(null, false);
        new java.lang.reflect.InvocationTargetException(null).getCause();
        for (long stackSize : new long[] {1 << 20, 256 << 10, 1}) {
            overflow("reflection", stackSize, () -> reflect(true));
            overflow("method handle", stackSize, () -> viaHandle(true));
            overflow("proxy", stackSize, () -> proxy.toString());
            overflow("class loader", stackSize, () -> new Circular().loadClass("Missing"));
            overflow("plain", stackSize, () -> descend(-1));
        }
        overflow("a large stack is honoured", 64 << 20, () -> descend(200_000));
    }
}
