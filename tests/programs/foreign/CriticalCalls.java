// A critical function works on arrays in place, while another thread's collections move what they can.
// Since: 25
// Options: --enable-native-access=ALL-UNNAMED
package foreign;

import static java.lang.foreign.ValueLayout.*;
import static support.Report.attemptKind;
import static support.Report.show;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;
import support.Threads;

public class CriticalCalls {
    static MethodHandle function(String name, FunctionDescriptor type, Linker.Option... options) {
        return Linker.nativeLinker()
                .downcallHandle(SymbolLookup.loaderLookup().findOrThrow(name), type, options);
    }

    public static void main(String[] args) throws Throwable {
        support.Library.load("programs");
        FunctionDescriptor type = FunctionDescriptor.ofVoid(ADDRESS, JAVA_INT, JAVA_INT);
        MethodHandle add = function("add_to_each", type, Linker.Option.critical(true));
        int[] numbers = {1, 2, 3, 4};
        add.invoke(MemorySegment.ofArray(numbers).asSlice(4), 2, 10);
        show("a slice", numbers);
        attemptKind("not critical",
                () -> function("add_to_each", type).invoke(MemorySegment.ofArray(numbers), 1, 1));

        int[] state = new int[2];
        MethodHandle fail = function("fail_with", FunctionDescriptor.of(JAVA_INT, JAVA_INT),
                Linker.Option.critical(true), Linker.Option.captureCallState("errno"));
        show("errno on the heap", fail.invoke(MemorySegment.ofArray(state).asSlice(4), 17), state);

        Thread collector = Threads.start("collector", () -> {
            for (int i = 0; i < 20; i++) {
                System.gc();
                Thread.sleep(1);
            }
        });
        int lost = 0;
        while (collector.isAlive()) {
            int[] fresh = new int[1500];
            add.invoke(MemorySegment.ofArray(fresh), fresh.length, 1);
            lost += 2 - fresh[0] - fresh[fresh.length - 1];
        }
        show("lost writes", lost);
    }
}
