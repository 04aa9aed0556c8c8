/** Prints each system property that its arguments name, as key=value. */
public final class Report {
    private Report() {}

    public static void main(String[] keys) {
        for (String key : keys) System.out.println(key + "=" + System.getProperty(key));
    }
}
