// C calls Java: from qsort while collections run, with structs, and from a thread that the VM has not seen.
// An exception that escapes an upcall ends the process.
// Since: 21
// Options: --enable-native-access=ALL-UNNAMED
// Exit: 1
package foreign;

import static java.lang.foreign.ValueLayout.*;
import static support.Report.show;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandles;

public class Upcalls {
    static final Linker LINKER = Linker.nativeLinker();
    static final MemoryLayout MIXED =
            MemoryLayout.structLayout(JAVA_DOUBLE, JAVA_INT, MemoryLayout.paddingLayout(4));
    static Thread caller;

    static int compare(MemorySegment left, MemorySegment right) {
        if (left.get(JAVA_INT, 0) == 5) System.gc();
        return Integer.compare(left.get(JAVA_INT, 0), right.get(JAVA_INT, 0));
    }

    static MemorySegment combine(MemorySegment mixed, byte b, float f) {
        show("given", mixed.get(JAVA_DOUBLE, 0), mixed.get(JAVA_INT, 8), b, f);
        MemorySegment result = Arena.ofAuto().allocate(MIXED);
        result.set(JAVA_DOUBLE, 0, f * 100);
        result.set(JAVA_INT, 8, b);
        return result;
    }

    static byte negative() {
        return -5;
    }

    static void onForeignThread() {
        show("foreign thread", Thread.currentThread().isDaemon(), Thread.currentThread() == caller);
        caller = Thread.currentThread();
    }

    static byte fail() {
        throw new IllegalStateException("escapes");
    }

    static MemorySegment stub(String name, FunctionDescriptor type, Arena arena) throws Exception {
        return LINKER.upcallStub(MethodHandles.lookup().findStatic(Upcalls.class, name, type.toMethodType()),
                type, arena);
    }

    static Object call(String name, FunctionDescriptor type, Object... arguments) throws Throwable {
        MemorySegment address =
                LINKER.defaultLookup().or(SymbolLookup.loaderLookup()).find(name).orElseThrow();
        return LINKER.downcallHandle(address, type).invokeWithArguments(arguments);
    }

    public static void main(String[] args) throws Throwable {
        support.Library.load("programs");
        FunctionDescriptor widening = FunctionDescriptor.of(JAVA_INT, ADDRESS);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment numbers =
                    arena.allocate(24, 4).copyFrom(MemorySegment.ofArray(new int[] {5, -1, 9, 3, 0, 7}));
            AddressLayout pointer = ADDRESS.withTargetLayout(JAVA_INT);
            call("qsort", FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, JAVA_LONG, ADDRESS), numbers, 6L, 4L,
                    stub("compare", FunctionDescriptor.of(JAVA_INT, pointer, pointer), arena));
            show("sorted", numbers.toArray(JAVA_INT));
            show("structs", call("apply_to_mixed", FunctionDescriptor.of(JAVA_DOUBLE, ADDRESS),
                    stub("combine", FunctionDescriptor.of(MIXED, MIXED, JAVA_BYTE, JAVA_FLOAT), arena)));
            show("narrow", call("widen_result", widening,
                    stub("negative", FunctionDescriptor.of(JAVA_BYTE), arena)));
            call("call_on_new_thread", FunctionDescriptor.ofVoid(ADDRESS),
                    stub("onForeignThread", FunctionDescriptor.ofVoid(), arena));
            show("once it has ended", caller.getState());
        }
        show("not reached", call("widen_result", widening,
                stub("fail", FunctionDescriptor.of(JAVA_BYTE), Arena.global())));
    }
}
