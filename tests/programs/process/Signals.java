// A signal that the program raises reaches its Java handler on another thread.
package process;

import static support.Report.attemptKind;
import static support.Report.show;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import sun.misc.Signal;

public class Signals {
    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        BlockingQueue<String> received = new LinkedBlockingQueue<>();
        for (String name : new String[] {"TERM", "WINCH"}) {
            Signal signal = new Signal(name);
            Signal.handle(signal, caught -> received.add(caught + " " + (Thread.currentThread() == main)));
            Signal.raise(signal);
            show(name, signal.getNumber(), received.take());
        }
        attemptKind("unknown", () -> new Signal("NONSENSE"));
        attemptKind("needed by the VM", () -> Signal.handle(new Signal("SEGV"), caught -> {}));
    }
}
