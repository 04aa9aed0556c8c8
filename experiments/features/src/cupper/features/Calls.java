package cupper.features;

import static cupper.features.Main.feature;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.ByteOrder;
import java.util.function.IntUnaryOperator;

/** Reflection, method handles, invokedynamic and JNI. */
final class Calls {
    private static final MethodHandle CONSTANT;
    private static final VarHandle VALUE;
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private record Point(int x, String name) {}

    int value = 3;

    static {
        try {
            CONSTANT = MethodHandles.lookup().findStatic(Calls.class, "twice", MethodType.methodType(int.class, int.class));
            VALUE = MethodHandles.lookup().findVarHandle(Calls.class, "value", int.class);
        } catch (ReflectiveOperationException cause) {
            throw new LinkageError("a member of Calls is missing", cause);
        }
        System.loadLibrary("features");
    }

    Calls() {}

    static int twice(int value) {
        return 2 * value;
    }

    private static native int add(int a, int b);

    private static native double mix(int a, long b, double c, Object d, float e, int f, int g, int h);

    private native int readField();

    private static native int callBack(int value);

    private static native int sumArray(int[] values);

    private static native String copyString(String text);

    static void register() throws ReflectiveOperationException {
        Calls object = new Calls();
        Method method = Calls.class.getDeclaredMethod("twice", int.class);
        Constructor<Calls> constructor = Calls.class.getDeclaredConstructor();
        Field field = Calls.class.getDeclaredField("value");
        IntUnaryOperator proxy = (IntUnaryOperator) Proxy.newProxyInstance(
            null, new Class<?>[] {IntUnaryOperator.class}, (self, called, arguments) -> arguments[0]);
        feature("reflect-invoke", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (Integer) method.invoke(null, i);
            return sum;
        });
        feature("reflect-construct", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += constructor.newInstance().value;
            return sum;
        });
        feature("reflect-field", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += field.getInt(object);
            return sum;
        });
        feature("reflect-find", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                sum += Calls.class.getDeclaredMethod("twice", int.class).getModifiers();
            }
            return sum;
        });
        feature("reflect-proxy", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += proxy.applyAsInt(i);
            return sum;
        });

        MethodHandle[] chain = {MethodHandles.filterReturnValue(CONSTANT, CONSTANT)};
        byte[] bytes = new byte[64];
        feature("handle-constant", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (int) CONSTANT.invokeExact(i);
            return sum;
        });
        feature("handle-variable", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (int) chain[0].invokeExact(i);
            return sum;
        });
        feature("handle-generic", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (Integer) chain[0].invoke((Object) i);
            return sum;
        });
        feature("handle-lookup", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                sum += MethodHandles.lookup().findStatic(Calls.class, "twice", CONSTANT.type()).type().parameterCount();
            }
            return sum;
        });
        feature("var-handle-field", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                sum += VALUE.compareAndSet(object, 3, 3) ? (int) VALUE.getAcquire(object) : 0;
            }
            return sum;
        });
        feature("var-handle-view", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                INTS.set(bytes, i & 31, i);
                sum += (int) INTS.get(bytes, 4);
            }
            return sum;
        });
        feature("lambda-capture", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                int step = i;
                IntUnaryOperator add = k -> k + step;
                Main.sink = add;
                sum += add.applyAsInt(1);
            }
            return sum;
        });
        feature("concatenate", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += ("item " + i + " of " + method.getName() + '.').length();
            return sum;
        });
        feature("record-methods", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += new Point(i, "p").equals(new Point(i, "p")) ? 1 : 0;
            return sum;
        });

        int[] values = {1, 2, 3, 4, 5, 6, 7, 8};
        feature("jni-call", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += add(i, 1);
            return sum;
        });
        feature("jni-many-arguments", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (long) mix(i, 2, 3, object, 4, 5, 6, 7);
            return sum;
        });
        feature("jni-field", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += object.readField();
            return sum;
        });
        feature("jni-call-back", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += callBack(i);
            return sum;
        });
        feature("jni-array", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += sumArray(values);
            return sum;
        });
        feature("jni-string", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += copyString("a line of ordinary text").length();
            return sum;
        });
    }
}
