// Object.clone copies every field shallowly, and only for classes that allow it.
package library;

import static support.Report.attempt;
import static support.Report.show;

public class Cloning {
    static class Plain {
        byte small = -1;
        final int[] shared = {1};

        Object copy() throws CloneNotSupportedException {
            return clone();
        }
    }

    static class Allowed extends Plain implements Cloneable {
        long wide = Long.MIN_VALUE;
        char last = 'z';
    }

    public static void main(String[] args) throws Exception {
        Allowed original = new Allowed();
        Allowed copy = (Allowed) original.copy();
        original.wide = 0;
        show("copy", copy != original, copy.shared == original.shared, copy.small, copy.wide, copy.last);
        attempt("not allowed", () -> new Plain().copy());
    }
}
