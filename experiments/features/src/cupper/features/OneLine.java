package cupper.features;

/** A program whose time is all start-up. */
public final class OneLine {
    private OneLine() {}

    public static void main(String[] arguments) {
        System.out.println("Hello");
    }
}
