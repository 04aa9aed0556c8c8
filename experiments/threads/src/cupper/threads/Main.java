package cupper.threads;

/** Runs the program that its first argument names. The second is that program's size. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws Exception {
        if (arguments.length != 2 || !arguments[1].matches("[1-9][0-9]{0,8}")) usage();
        int size = Integer.parseInt(arguments[1]);
        switch (arguments[0]) {
            case "uncontended" -> Costs.report(Costs::uncontended, size);
            case "contended-2" -> Costs.report(count -> Costs.contended(2, count), size);
            case "contended-8" -> Costs.report(count -> Costs.contended(8, count), size);
            case "wait-notify" -> Costs.report(Costs::waitAndNotify, size);
            case "park-unpark" -> Costs.report(Costs::parkAndUnpark, size);
            case "start" -> Costs.report(Costs::startAndJoin, size);
            case "spin" -> Stopping.beside(Stopping::spin, true, size);
            case "copy" -> Stopping.beside(Stopping::copy, false, size);
            case "live" -> Scale.live(size);
            case "churn" -> Scale.churn(size);
            case "soak" -> Soak.run(size);
            default -> usage();
        }
    }

    private static void usage() {
        System.err.println("""
                usage: -jar threads.jar PROGRAM SIZE

                  uncontended, contended-2, contended-8, wait-notify, park-unpark, start
                               prints the nanoseconds for one of SIZE operations
                  spin, copy   allocates SIZE megabytes beside a thread that does that
                  live         has SIZE threads alive at once
                  churn        runs SIZE short threads, and prints the resident kilobytes after each tenth
                  soak         strains the VM for SIZE milliseconds""");
        System.exit(2);
    }
}
