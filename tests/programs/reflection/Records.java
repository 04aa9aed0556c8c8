// Records have components, bootstrapped toString, equals and hashCode, and fields that stay final.
package reflection;

import static support.Report.attemptKind;
import static support.Report.show;

import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.List;

public class Records {
    record Sample<T>(@Annotations.Tag("first") int count, double ratio, List<@Annotations.Use(4) T> items) {}

    record Empty() {}

    public static void main(String[] args) throws Exception {
        Sample<String> sample = new Sample<>(1, Double.NaN, List.of("a"));
        show("methods", sample, sample.hashCode(), sample.equals(new Sample<>(1, Double.NaN, List.of("a"))),
                sample.equals(new Sample<>(1, 0, List.of("a"))), sample.equals(null), new Empty());
        for (RecordComponent component : Sample.class.getRecordComponents()) {
            show(component.getName(), component.getGenericSignature(), component.getAccessor().invoke(sample),
                    component.getAnnotations(), component.getAnnotatedType(), component.getDeclaringRecord());
        }
        show("components", Empty.class.getRecordComponents(), String.class.getRecordComponents());
        Field count = Sample.class.getDeclaredField("count");
        count.setAccessible(true);
        attemptKind("writing a component", () -> count.setInt(sample, 2));
    }
}
