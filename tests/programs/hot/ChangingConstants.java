// Hot code sees changes to what usually stays the same: final fields, call sites and switch points.
package hot;

import static support.Report.show;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.SwitchPoint;
import java.lang.reflect.Field;
import support.Hot;

public class ChangingConstants {
    static final class Box {
        final int value;

        Box(int value) { this.value = value; }
    }

    /** Its methods grow hot before its static final has its value. */
    static class Early {
        static final int SEEN = count();
        static final int LATE = Integer.parseInt("7");

        static int late() { return LATE; }

        static int count() {
            int sum = 0;
            for (int i = 0; i < Hot.TIMES; i++) sum += late();
            return sum;
        }
    }

    static final Box BOX = new Box(1);
    static final int[] TABLE = {1};
    static final MutableCallSite SITE = new MutableCallSite(constant(1));
    static final MethodHandle THROUGH_SITE = SITE.dynamicInvoker();
    static final SwitchPoint POINT = new SwitchPoint();
    static final MethodHandle GUARDED = POINT.guardWithTest(constant(1), constant(2));
    static final MethodHandle ADAPTED = constant(5).asType(MethodType.methodType(Object.class));
    static final ClassValue<int[]> COUNTS = new ClassValue<>() {
        @Override protected int[] computeValue(Class<?> type) { return new int[1]; }
    };

    static MethodHandle constant(int value) {
        return MethodHandles.constant(int.class, value);
    }

    static Object[] observe(InputStream original) throws Throwable {
        return new Object[] {BOX.value, TABLE[0], System.in == original, (int) THROUGH_SITE.invokeExact(),
                (int) GUARDED.invokeExact(), ADAPTED.invoke(), COUNTS.get(Box.class)[0]++};
    }

    public static void main(String[] args) throws Throwable {
        InputStream original = System.in;
        show("before", Hot.repeat(() -> observe(original)));
        Field value = Box.class.getDeclaredField("value");
        value.setAccessible(true);
        value.setInt(BOX, 2);
        TABLE[0] = 2;
        System.setIn(new ByteArrayInputStream(new byte[0]));
        SITE.setTarget(constant(2));
        SwitchPoint.invalidateAll(new SwitchPoint[] {POINT});
        COUNTS.remove(Box.class);
        show("after", observe(original));

        long sum = 0;
        for (int turn = 0; turn < 3 * Hot.TIMES; turn++) {
            if (turn % 10_000 == 0) SITE.setTarget(constant(turn));
            sum += (int) THROUGH_SITE.invokeExact();
        }
        show("retargeted in a loop", sum);
        show("read during initialisation", Early.SEEN, Early.late());
    }
}
