package cupper.probe;

import org.dacapo.harness.Callback;
import org.dacapo.harness.CommandLineArgs;

/** Marks the part of each iteration that DaCapo times, which leaves out the collection that it asks for. */
public final class DacapoCallback extends Callback {
    public DacapoCallback(CommandLineArgs arguments) {
        super(arguments);
    }

    @Override
    public void start(String benchmark) {
        super.start(benchmark);
        Journal.begin();
    }

    @Override
    public void stop(long duration) {
        Journal.end();
        super.stop(duration);
    }
}
