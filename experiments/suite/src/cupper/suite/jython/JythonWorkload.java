package cupper.suite.jython;

import cupper.suite.harness.Outcome;
import cupper.suite.harness.Resources;
import cupper.suite.harness.Size;
import cupper.suite.harness.Workers;
import cupper.suite.harness.Workload;
import cupper.suite.harness.WrongOutput;
import java.util.Properties;
import org.python.core.Py;
import org.python.core.PyException;
import org.python.util.PythonInterpreter;

/** Each task has Jython compile programs.py to fresh classes, and runs them with a seed of its own. */
public final class JythonWorkload implements Workload {
    private final String source = Resources.text(JythonWorkload.class, "programs.py");
    private final int tasks;
    private final int scale;
    private final int threads;

    public JythonWorkload(Size size, int threads) {
        this.threads = threads;
        tasks = size.pick(1, 2, 6);
        scale = size.pick(1, 20, 80);

        // Otherwise Jython would scan the class path, write a cache, load JNI code and start a subprocess.
        Properties settings = new Properties();
        settings.setProperty("python.import.site", "false");
        settings.setProperty("python.cachedir.skip", "true");
        settings.setProperty("python.console.encoding", "UTF-8");
        PythonInterpreter.initialize(System.getProperties(), settings, new String[] {""});
    }

    @Override
    public void iterate(Outcome outcome) throws InterruptedException {
        Workers.run(threads, tasks, outcome, this::run);
    }

    private void run(int seed, Outcome outcome) {
        // All interpreters share one system state, which closing any of them would shut down.
        PythonInterpreter python = new PythonInterpreter();
        try {
            python.exec(source);
            String report = python.get("main").__call__(Py.newInteger(seed), Py.newInteger(scale)).asString();
            outcome.count("lines reported", report.split("\n").length);
            outcome.digest().add(report);
        } catch (PyException e) {
            if (e.match(Py.MemoryError)) throw new OutOfMemoryError();
            if (e.match(Py.AssertionError)) throw new WrongOutput("programs.py expected that " + e.value);
            throw e;
        }
    }
}
