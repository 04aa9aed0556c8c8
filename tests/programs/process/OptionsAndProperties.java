// Properties, assertion switches and the heap limit from the command line reach the program.
// Options: -Dplain=value -Dempty -Dtwice=1 -Dtwice=a=b -ea:process... -da:process.OptionsAndProperties$Quiet
package process;

import static support.Report.attempt;
import static support.Report.show;

import support.Report;

public class OptionsAndProperties {
    static class Quiet {}

    static void check() {
        assert false : "enabled";
    }

    public static void main(String[] args) {
        for (String name
                : new String[] {"plain", "empty", "twice", "absent", "java.version", "sun.java.command",
                "java.vm.specification.name", "java.vm.specification.version", "java.class.version",
                "os.name"}) {
            show(name, System.getProperty(name));
        }
        for (String name
                : new String[] {"java.vm.name", "java.vm.version", "java.vm.vendor", "java.vm.info"}) {
            show(name + " is set", System.getProperty(name) != null);
        }
        attempt("in the package", () -> check());
        show("in the class left out", Quiet.class.desiredAssertionStatus());
        show("elsewhere", Report.class.desiredAssertionStatus(),
                String.class.desiredAssertionStatus());
        Runtime runtime = Runtime.getRuntime();
        show("memory", runtime.freeMemory() <= runtime.totalMemory(),
                runtime.totalMemory() <= runtime.maxMemory(),
                runtime.maxMemory() > 28 << 20, runtime.maxMemory() <= 32 << 20);
        show("processors", runtime.availableProcessors() > 0);
    }
}
