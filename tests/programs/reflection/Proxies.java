// A dynamic proxy boxes its arguments, unboxes its result, wraps checked exceptions and reaches defaults.
package reflection;

import static support.Report.attempt;
import static support.Report.attemptKind;
import static support.Report.show;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;

public class Proxies {
    public interface Service {
        long mix(byte b, double d, char c, int[] more);
        int returns(Object result);
        void raises(Throwable thrown) throws IOException;
        default String greet(String name) { return "hello " + name + returns(1); }
    }

    interface PackagePrivate {}

    public static void main(String[] args) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            show("  " + method.getDeclaringClass().getSimpleName() + "." + method.getName(),
                    (Object) arguments);
            return switch (method.getName()) {
                case "greet" -> InvocationHandler.invokeDefault(proxy, method, arguments);
                case "returns" -> arguments[0];
                case "raises" -> throw (Throwable) arguments[0];
                case "toString" -> "a proxy";
                default -> Long.MIN_VALUE;
            };
        };
        for (Class<?> second : new Class<?>[] {Runnable.class, PackagePrivate.class}) {
            Service service = (Service) Proxy.newProxyInstance(Proxies.class.getClassLoader(),
                    new Class<?>[] {Service.class, second}, handler);
            show("class", Proxy.isProxyClass(service.getClass()), service.getClass().getModule().isNamed(),
                    second.isInstance(service), service.toString());
            attempt("mix", () -> service.mix((byte) -1, 0.5, 'c', new int[] {1}));
            attempt("default", () -> service.greet("you"));
            attemptKind("null for an int", () -> service.returns(null));
            attemptKind("text for an int", () -> service.returns("text"));
            attempt("declared", () -> service.raises(new IOException()));
            attempt("undeclared", () -> service.raises(new Exception()));
        }
    }
}
