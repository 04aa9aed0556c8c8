package cupper.heavy;

/** Programs that keep a large live set and do little but allocate. Each prints a checksum. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws Exception {
        if (arguments.length != 3) {
            System.err.println("usage: cupper.heavy.Main trees|cache|graph|mixed|list MEGABYTES ROUNDS");
            System.err.println("With 0 rounds it builds the live set, and calls System.gc() five times.");
            System.exit(2);
        }
        int megabytes = Integer.parseInt(arguments[1]);
        int rounds = Integer.parseInt(arguments[2]);
        Program program = switch (arguments[0]) {
            case "trees" -> new Trees(megabytes);
            case "cache" -> new Cache(megabytes);
            case "graph" -> new Graph(megabytes);
            case "mixed" -> new Mixed(megabytes);
            case "list" -> new Queue(megabytes);
            default -> throw new IllegalArgumentException("unknown program '" + arguments[0] + "'");
        };
        for (int i = 0; rounds == 0 && i < 5; i++) System.gc();
        for (int i = 0; i < rounds; i++) program.round();
        System.out.println(arguments[0] + " checksum " + program.checksum());
    }
}
