// Java calls C with values of every type, with structs by value, and with a variable number of arguments.
// Since: 21
// Options: --enable-native-access=ALL-UNNAMED
package foreign;

import static java.lang.foreign.ValueLayout.*;
import static support.Report.attemptKind;
import static support.Report.show;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;

public class Downcalls {
    static final Arena ARENA = Arena.ofAuto();

    static MethodHandle function(String name, FunctionDescriptor type, Linker.Option... options) {
        Linker linker = Linker.nativeLinker();
        MemorySegment address =
                linker.defaultLookup().or(SymbolLookup.loaderLookup()).find(name).orElseThrow();
        return linker.downcallHandle(address, type, options);
    }

    static MemorySegment text(String text) {
        return ARENA.allocate(text.length() + 1).copyFrom(MemorySegment.ofArray(text.getBytes()));
    }

    static void passPrimitives() throws Throwable {
        show("pow",
                function("pow", FunctionDescriptor.of(JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE)).invoke(2, 0.5));
        show("byte", function("negate_byte", FunctionDescriptor.of(JAVA_BYTE, JAVA_BYTE)).invoke((byte) 7));
        MethodHandle weigh = function("weigh", FunctionDescriptor.of(JAVA_DOUBLE, JAVA_BYTE, JAVA_FLOAT,
                JAVA_SHORT, JAVA_CHAR, JAVA_BOOLEAN, JAVA_INT, JAVA_LONG, JAVA_DOUBLE, JAVA_BYTE));
        show("every type", weigh.invoke((byte) -1, 2.5f, (short) -3, '\uffff', true, -6, 1L << 40, 0.25,
                (byte) -9));
    }

    static void passStructs() throws Throwable {
        MemoryLayout tiny = MemoryLayout.structLayout(MemoryLayout.sequenceLayout(3, JAVA_BYTE));
        // The result goes at the start of this, and must leave the rest alone.
        MemorySegment guarded = text("xxxxxxxx");
        function("reverse_tiny", FunctionDescriptor.of(tiny, tiny))
                .invoke(SegmentAllocator.prefixAllocator(guarded), text("ab"));
        show("tiny", guarded.toArray(JAVA_BYTE));

        MemoryLayout mixed = MemoryLayout.structLayout(JAVA_DOUBLE, JAVA_INT, MemoryLayout.paddingLayout(4));
        MemorySegment value = ARENA.allocate(mixed);
        value.set(JAVA_DOUBLE, 0, 1.5);
        value.set(JAVA_INT, 8, -2);
        value = (MemorySegment) function("scale_mixed", FunctionDescriptor.of(mixed, mixed, JAVA_INT))
                .invoke(ARENA, value, 3);
        show("mixed", value.get(JAVA_DOUBLE, 0), value.get(JAVA_INT, 8));

        MemoryLayout large = MemoryLayout.structLayout(MemoryLayout.sequenceLayout(5, JAVA_LONG));
        MemorySegment numbers =
                ARENA.allocate(large).copyFrom(MemorySegment.ofArray(new long[] {1, 2, 3, 4, 5}));
        value = (MemorySegment) function("shift_large", FunctionDescriptor.of(large, large))
                .invoke(ARENA, numbers);
        show("large", value.toArray(JAVA_LONG), numbers.toArray(JAVA_LONG));
    }

    static void passVariadic() throws Throwable {
        MethodHandle snprintf = function("snprintf",
                FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_LONG, ADDRESS, JAVA_INT, JAVA_DOUBLE, ADDRESS),
                Linker.Option.firstVariadicArg(3));
        MemorySegment buffer = ARENA.allocate(32);
        int length = (int) snprintf.invoke(buffer, 32L, text("%d %.2f %s"), -7, 2.125, text("end"));
        show("variadic", new String(buffer.asSlice(0, length).toArray(JAVA_BYTE)));
    }

    public static void main(String[] args) throws Throwable {
        support.Library.load("programs");
        passPrimitives();
        passStructs();
        passVariadic();
        MemorySegment state = ARENA.allocate(Linker.Option.captureStateLayout());
        MethodHandle fail = function("fail_with", FunctionDescriptor.of(JAVA_INT, JAVA_INT),
                Linker.Option.captureCallState("errno"));
        show("errno", fail.invoke(state, 42), state.get(JAVA_INT, 0));

        MethodHandle strlen = function("strlen", FunctionDescriptor.of(JAVA_LONG, ADDRESS));
        show("strlen", strlen.invoke(text("seven..")));
        Arena closed = Arena.ofConfined();
        MemorySegment freed = closed.allocate(8);
        closed.close();
        attemptKind("freed memory", () -> strlen.invoke(freed));
    }
}
