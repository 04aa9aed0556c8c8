// Class answers questions about names, modifiers, nesting, nests and sealing for every kind of class.
package reflection;

import static support.Report.show;
import static support.Report.sorted;

import java.io.Serializable;
import java.util.List;

public class ClassQueries {
    sealed interface Shape extends Serializable, Comparable<Shape> permits Circle {}

    record Circle(double radius) implements Shape {
        public int compareTo(Shape other) { return 0; }
    }

    protected abstract class Inner<T extends Number> implements List<T[]> {}

    private enum Roast { LIGHT, DARK {} }

    @interface Marker {}

    static final Object IN_INITIALISER = new Object() {};
    final Object inConstructor;

    ClassQueries() {
        inConstructor = new Object() {};
    }

    public static void main(String[] args) {
        class Local {}
        for (Class<?> c : new Class<?>[] {ClassQueries.class, Shape.class, Circle.class, Inner.class,
                Roast.class, Roast.DARK.getClass(), Marker.class, Local.class, IN_INITIALISER.getClass(),
                new ClassQueries().inConstructor.getClass(), int.class, void.class, long[][].class,
                Inner[].class, Object.class}) {
            show(c.getName(), c.getSimpleName(), c.getCanonicalName(), c.descriptorString(),
                    c.toGenericString());
            show("  kind", c.getModifiers(), c.isInterface(), c.isArray(), c.isPrimitive(), c.isEnum(),
                    c.isRecord(), c.isAnnotation(), c.isAnonymousClass(), c.isLocalClass(),
                    c.isMemberClass());
            show("  parents", c.getSuperclass(), c.getGenericInterfaces(), c.getComponentType());
            show("  within", c.getDeclaringClass(), c.getEnclosingClass(), c.getEnclosingMethod(),
                    c.getEnclosingConstructor(), sorted(c.getDeclaredClasses()));
            show("  nest", c.getNestHost(), c.getNestMembers().length, c.isNestmateOf(Local.class));
            show("  other", c.isSealed(), c.getPermittedSubclasses(), c.getEnumConstants(), c.getSigners(),
                    c.getProtectionDomain().getCodeSource() != null);
        }
    }
}
