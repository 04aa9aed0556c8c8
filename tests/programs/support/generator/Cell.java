package support.generator;

import java.util.function.IntUnaryOperator;

/** The object that generated methods allocate, link, read and write. */
public class Cell implements IntUnaryOperator {
    public int i;
    public long j;
    public float f;
    public double d;
    public byte b;
    public Cell next;

    /** A second class of receiver, so that calls and casts have something to decide. */
    public static final class Odd extends Cell {
        public Odd(int i) {
            super(~i);
        }

        @Override
        public long mix(long wide, int narrow) {
            return j -= wide ^ narrow;
        }
    }

    public Cell(int i) {
        this.i = i;
        j = i * 0x100000001L;
        d = f = i;
    }

    public long mix(long wide, int narrow) {
        return j += wide * 3 + narrow;
    }

    public final int get() {
        return i;
    }

    @Override
    public int applyAsInt(int operand) {
        return i += operand;
    }
}
