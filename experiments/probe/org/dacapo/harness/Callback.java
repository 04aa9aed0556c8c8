package org.dacapo.harness;

/** The signatures that DacapoCallback is compiled against. At run time DaCapo's own class takes this one's place. */
public class Callback {
    public Callback(CommandLineArgs arguments) {}

    public void start(String benchmark) {}

    public void stop(long duration) {}
}
