package cupper.features;

/** A program whose time is all start-up. */
public final class FirstLambda {
    private FirstLambda() {}

    public static void main(String[] arguments) {
        Runnable greet = () -> System.out.println("Hello");
        greet.run();
    }
}
