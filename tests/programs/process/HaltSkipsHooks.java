// Runtime.halt ends the VM at once, without its hooks.
// Exit: 7
package process;

import static support.Report.show;

import support.Threads;

public class HaltSkipsHooks {
    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(Threads.create("hook", 0, () -> show("a hook ran")));
        show("halting");
        Runtime.getRuntime().halt(7);
    }
}
