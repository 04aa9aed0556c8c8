package cupper.features;

/** A program whose time is all start-up. */
public final class FirstConcatenation {
    private FirstConcatenation() {}

    public static void main(String[] arguments) {
        System.out.println("Hello, " + arguments.length + " arguments");
    }
}
