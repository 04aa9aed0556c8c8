// Chains of method-handle combinators work, also after enough calls for the library to specialise them.
package invoke;

import static java.lang.invoke.MethodType.methodType;
import static support.Report.show;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import support.Loader;

public class Combinators {
    static int divide(int a, int b) { return a / b; }
    static boolean isEven(int a) { return a % 2 == 0; }
    static long step(long sum, int i) { return sum * 3 + i; }

    static MethodHandle own(String name) throws IllegalAccessException {
        return MethodHandles.lookup().unreflect(Loader.method(Combinators.class, name));
    }

    public static void main(String[] args) throws Throwable {
        MethodHandle divide = own("divide");
        MethodHandle halve = MethodHandles.insertArguments(divide, 1, 2);
        MethodHandle minusOne = MethodHandles.constant(int.class, -1);
        MethodHandle safe = MethodHandles.catchException(divide, ArithmeticException.class,
                MethodHandles.dropArguments(minusOne, 0, ArithmeticException.class));
        show("caught", (int) safe.invokeExact(7, 2), (int) safe.invokeExact(7, 0));
        show("permuted",
                (int) MethodHandles.permuteArguments(divide, divide.type(), 1, 0).invokeExact(2, 10));
        show("filtered", (int) MethodHandles.filterArguments(divide, 1, halve).invokeExact(100, 10));
        show("spread", divide.invokeWithArguments(9, (byte) 3));
        show("collected", (long[]) MethodHandles.identity(long[].class).asCollector(long[].class, 3)
                .invokeExact(1L, -2L, 3L));
        show("cast", (byte) MethodHandles.explicitCastArguments(halve, methodType(byte.class, double.class))
                .invokeExact(511.9));
        show("looped",
                (long) MethodHandles.countedLoop(MethodHandles.constant(int.class, 30), null, own("step"))
                        .invokeExact());
        MethodHandle guarded = MethodHandles.guardWithTest(own("isEven"), halve,
                MethodHandles.identity(int.class));
        MethodHandle invoker = MethodHandles.exactInvoker(guarded.type());
        int sum = 0;
        for (int i = 0; i < 300; i++) {
            sum += (int) guarded.invokeExact(i) + (int) invoker.invokeExact(halve, i);
        }
        show("repeated", sum);
    }
}
