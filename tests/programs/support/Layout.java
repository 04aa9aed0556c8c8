package support;

import jdk.internal.misc.Unsafe;

/** Asks the VM where things lie in an object. Its users must export jdk.internal.misc. */
public final class Layout {
    private Layout() {}

    /** Goes through reflection, because the method returns an int on some JDKs and a long on others. */
    public static long firstElement(Class<?> arrayClass) throws ReflectiveOperationException {
        Object offset = Unsafe.class.getMethod("arrayBaseOffset", Class.class)
                .invoke(Unsafe.getUnsafe(), arrayClass);
        return ((Number) offset).longValue();
    }
}
