package org.dacapo.harness;

/** Like {@link Callback}, this only lets DacapoCallback compile without DaCapo. */
public class CommandLineArgs {}
