package cupper.suite;

import cupper.probe.Journal;
import cupper.suite.harness.Failure;
import cupper.suite.harness.Outcome;
import cupper.suite.harness.Resources;
import cupper.suite.harness.Workload;
import cupper.suite.harness.WrongOutput;
import java.util.Locale;

/** Runs the iterations of one workload, and checks each against the digest recorded in digests.txt. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Options options;
        try {
            options = Options.parse(arguments);
        } catch (IllegalArgumentException e) {
            System.err.println("suite: " + e.getMessage());
            System.err.println(Options.USAGE);
            System.exit(Failure.USAGE_STATUS);
            return;
        }

        // The libraries format and sort by these defaults, and the output must not follow the machine's.
        Locale.setDefault(Locale.US);
        System.setProperty("user.timezone", "UTC");

        Failure.install();
        try {
            run(options);
        } catch (Throwable e) {
            Failure.exit(e);
        }
    }

    private static void run(Options options) throws Exception {
        String label = Options.word(options.program()) + " " + Options.word(options.size());
        String recorded = recordedDigest(label);
        Workload workload = options.program().prepare(options.size(), options.threads());
        for (int i = 0; i < options.iterations(); i++) {
            Outcome outcome = new Outcome();
            Journal.begin();
            workload.iterate(outcome);
            Journal.end();

            String digest = outcome.digest().toString();
            System.out.println(label + ": " + outcome.counts() + "digest " + digest);
            if (!digest.equals(recorded)) {
                throw new WrongOutput(label + " gave digest " + digest + "; digests.txt has " + recorded);
            }
        }
    }

    private static String recordedDigest(String label) {
        for (String line : Resources.text(Main.class, "digests.txt").split("\n")) {
            if (line.startsWith(label + " ")) return line.substring(label.length() + 1);
        }
        return "none";
    }
}
