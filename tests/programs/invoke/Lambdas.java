// Lambdas and method references of every kind capture, adapt and dispatch correctly.
package invoke;

import static support.Report.attemptKind;
import static support.Report.show;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

public class Lambdas {
    interface Marker {}
    interface General { Object get(); }
    interface Specific { String get(); }
    interface Bridged extends General, Specific {}

    private final String name;

    private Lambdas(String name) {
        this.name = name;
    }

    private String secret() {
        return name;
    }

    List<Supplier<Object>> suppliers(byte b, long j, float f, double d) {
        return List.of(() -> name + b + j + f + d, this::secret, name::length, StringBuilder::new,
                () -> ((Supplier<Object>) () -> j + d).get());
    }

    static Runnable stateless() {
        return () -> {};
    }

    public static void main(String[] args) {
        Function<String, Lambdas> constructor = Lambdas::new;
        for (Supplier<Object> s : constructor.apply("it").suppliers((byte) -1, 1L << 40, 0.5f, 2)) {
            show("supplied", s.get());
        }
        IntFunction<long[][]> arrays = long[][]::new;
        IntToDoubleFunction widening = Math::cbrt;
        BiFunction<Integer, Character, Long> boxing = Long::sum;
        Function<CharSequence, Object> unbound = CharSequence::length;
        Function<int[], int[]> cloning = int[]::clone;
        show("adapted", arrays.apply(2), widening.applyAsDouble(27), boxing.apply(1, 'a'),
                unbound.apply("abc"), cloning.apply(new int[] {1}));
        attemptKind("null receiver", () -> unbound.apply(null));
        Bridged bridged = (Bridged & Marker) () -> "bridged";
        show("alternative factory", ((General) bridged).get(), ((Specific) bridged).get(),
                bridged instanceof Marker);
        Class<?> spun = stateless().getClass();
        show("linked once", stateless() == stateless(), spun.isHidden(), spun.isSynthetic(),
                spun.getNestHost());
        show("streams", IntStream.range(0, 20).boxed().collect(Collectors.groupingBy(i -> i % 3)));
    }
}
