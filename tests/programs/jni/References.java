// Local and global references keep and follow their objects; weak and deleted ones let them go.
// Tags: collects
// Across: gc
package jni;

import static support.Report.show;

import java.lang.ref.WeakReference;
import support.Library;
import support.Tree;

public class References {
    static native void useLocals();
    static native void hold(Object strong, Object weak);
    static native Object held(boolean weak);
    static native void release();

    public static void main(String[] args) {
        Library.load("programs");
        useLocals();
        Tree[] kept = {new Tree(2, 1)};
        hold(new Tree(2, 2), kept[0]);
        System.gc();
        show("held", held(false), held(true) == kept[0]);
        WeakReference<Object> observer = new WeakReference<>(held(false));
        kept[0] = null;
        System.gc();
        show("the weak one is cleared", held(true), observer.get());
        release();
        System.gc();
        show("deleted", observer.get());
    }
}
