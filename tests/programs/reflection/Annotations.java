// Annotations of every element type are read from classes, members, parameters and type uses.
package reflection;

import static support.Report.show;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import support.Loader;

public class Annotations {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Tag { String value(); }

    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @interface Use { int value(); }

    @interface Invisible {}

    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @interface Everything {
        boolean z() default true;
        char c() default '\uffff';
        long j() default Long.MIN_VALUE;
        float f() default -0f;
        double d() default 1e300;
        byte[] bytes() default {-1, 2};
        Class<?> type() default int[].class;
        ElementType kind() default ElementType.FIELD;
        Tag nested() default @Tag("default");
    }

    @Everything(j = 5, type = void.class, nested = @Tag("nul\0 and \u20ac"))
    @Invisible
    static class Parent implements @Use(1) Cloneable {
        @Tag("field") List<@Use(2) String> field;

        @Tag("constructor") Parent(@Tag("only") int x) {}
        @Tag("method") @Use(3) int method(int bare, @Tag("second") @Invisible long x) { return 0; }
    }

    static class Child extends Parent {
        Child() { super(0); }
    }

    public static void main(String[] args) throws Exception {
        Everything all = Child.class.getAnnotation(Everything.class);
        show("values", all.z(), all.c(), all.j(), all.f(), all.d(), all.bytes(), all.type(), all.kind(),
                all.nested().value().toCharArray());
        show("counts", Parent.class.getAnnotations().length, Child.class.getDeclaredAnnotations().length);
        show("default", Everything.class.getMethod("j").getDefaultValue());
        Field field = Parent.class.getDeclaredField("field");
        Method method = Loader.method(Parent.class, "method");
        show("members", field.getAnnotations(), method.getAnnotations(), method.getParameterAnnotations(),
                Parent.class.getDeclaredConstructors()[0].getAnnotations(),
                Parent.class.getDeclaredConstructors()[0].getParameterAnnotations());
        show("type uses", Parent.class.getAnnotatedInterfaces(), method.getAnnotatedReturnType(),
                ((AnnotatedParameterizedType) field.getAnnotatedType()).getAnnotatedActualTypeArguments());
        show("a boot class", (Object) Runnable.class.getAnnotations());
    }
}
