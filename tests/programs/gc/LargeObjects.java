// Arrays of every size class arrive zeroed, keep their contents, and leave room that can be used again.
// Tags: heavy
package gc;

import static support.Report.show;

import java.util.zip.CRC32;

public class LargeObjects {
    static final int LARGEST = 1 << 19;

    public static void main(String[] args) {
        byte[][] kept = new byte[13][];
        CRC32 zeros = new CRC32();
        CRC32 contents = new CRC32();
        int count = 0;
        for (int round = 0; round < 2; round++) {
            // Lengths just around each power of two put objects on both sides of every size limit.
            for (int power = 32; power <= LARGEST; power *= 2) {
                for (int length = power - 24; length <= power + 8; length += 4) {
                    byte[] fresh = new byte[length];
                    zeros.update(fresh);
                    fresh[0] = (byte) (count | 1);
                    for (int n = 1; n < length; n *= 2) {
                        System.arraycopy(fresh, 0, fresh, n, Math.min(n, length - n));
                    }
                    int slot = count++ * 5 % kept.length;
                    if (kept[slot] != null) contents.update(kept[slot]);
                    kept[slot] = fresh;
                }
            }
        }
        show("arrays", count, zeros.getValue(), contents.getValue());
        kept = null;
        long total = 0;
        for (int i = 0; i < 20; i++) {
            long[] big = new long[600_000 + i * 1000];
            total += big[big.length - 1] + big.length;
            big[big.length - 1] = -1;
        }
        show("many times the heap", total);
    }
}
