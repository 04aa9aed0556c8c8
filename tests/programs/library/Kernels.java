// The inner loops of strings, arrays, BigInteger and digests, at every length and position near the edges of
// a word or a block, and past the size at which the VM leaves them to Java.
package library;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static support.Report.attempt;
import static support.Report.show;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import support.Edges;

public class Kernels {
    static final int[] LENGTHS = {0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 73, 130};
    static final int HUGE = (1 << 20) + 3;
    static final Random RANDOM = new Random(1);
    static long sum;

    static void note(long... values) {
        for (long value : values) sum = (sum ^ sum >>> 29 ^ value) * 0x9e3779b97f4a7c15L;
    }

    // These use none of the methods under test.
    static void note(byte[] values) {
        for (byte value : values) sum = sum * 257 + value;
    }

    static void note(char[] values) {
        for (char value : values) sum = sum * 65537 + value;
    }

    static void note(boolean value) {
        note(value ? 1 : 0);
    }

    static void report(String name) {
        show(name, sum);
        sum = 0;
    }

    static void compare(String a, String b, char odd) {
        note(a.equals(b));
        note(a.startsWith(b));
        note(a.compareTo(b), b.compareTo(a), b.hashCode(), b.indexOf(odd), b.indexOf(odd, 3), b.indexOf(0));
        note(b.indexOf("a" + odd), b.indexOf(odd + "aa", 2), b.indexOf(a), a.concat(b).indexOf(b, 1));
        note(b.indexOf("aa" + odd + "a"), b.indexOf("" + odd));
    }

    static void encode(String text) {
        char[] chars = text.toCharArray();
        note(chars);
        note(new String(chars).equals(text));
        note(("\u20ac" + text).substring(1).equals(text));
        note(new String(text.getBytes(UTF_8), UTF_8).equals(text));
        note(text.getBytes(ISO_8859_1));
        for (Charset charset : new Charset[] {US_ASCII, ISO_8859_1}) {
            ByteBuffer bytes = ByteBuffer.allocate(chars.length + 2).position(1);
            note(charset.newEncoder().encode(CharBuffer.wrap(chars), bytes, true).isError());
            note(bytes.array());
        }
    }

    static void strings() {
        for (char odd : new char[] {0, '\u0080', '\u00ff', '\u0161', '\u8000'}) {
            for (int length : LENGTHS) {
                String plain = "a".repeat(length);
                for (int at : LENGTHS) {
                    if (at >= length) break;
                    String text = plain.substring(at + 1) + odd + plain.substring(length - at);
                    compare(plain, text, odd);
                    compare(text, text.substring(0, at), odd);
                    compare(text + '\u20ac', plain + '\u20ac', odd);
                    encode(text);
                }
                compare(plain, new String(plain.toCharArray()), odd);
            }
            report("strings with " + (int) odd);
        }
        String huge = "a".repeat(HUGE).concat("b");
        show("huge", huge.indexOf('b'), huge.indexOf("ab"), huge.indexOf("aa", 5), huge.indexOf('c'),
                huge.equals(huge.substring(1).concat("b")));
    }

    static void arrays() {
        for (int length : LENGTHS) {
            for (int from : LENGTHS) {
                if (from > length) break;
                byte[] bytes = new byte[length + 1];
                char[] chars = new char[length + 1];
                int[] ints = new int[length + 1];
                long[] longs = new long[length + 1];
                Arrays.fill(bytes, from, length, (byte) -2);
                Arrays.fill(chars, from, length, '\uff00');
                Arrays.fill(ints, from, length, Integer.MIN_VALUE);
                Arrays.fill(longs, from, length, Long.MIN_VALUE);
                note(bytes);
                note(chars);
                note(longs);
                note(Arrays.hashCode(bytes), Arrays.hashCode(chars), Arrays.hashCode(ints));
                note(Arrays.mismatch(bytes, new byte[length]), Arrays.mismatch(chars, new char[length]),
                        Arrays.mismatch(ints, new int[length]), Arrays.mismatch(longs, new long[length]));
                note(Arrays.mismatch(bytes, 0, length, bytes, 1, length + 1),
                        Arrays.mismatch(chars, from, length, chars, 1, length + 1),
                        Arrays.mismatch(ints, 1, length + 1, ints, from, length),
                        Arrays.mismatch(longs, from, length, longs, 0, length));
            }
            short[] shorts = new short[length];
            float[] floats = new float[length];
            double[] doubles = new double[length];
            Arrays.fill(shorts, (short) -3);
            Arrays.fill(floats, -0f);
            Arrays.fill(doubles, Math.PI);
            note(Arrays.hashCode(shorts), Arrays.hashCode(floats), Arrays.hashCode(doubles));
        }
        report("arrays");
        show("null", Arrays.hashCode((int[]) null));
        attempt("fill null", () -> Arrays.fill((long[]) null, 1));
        for (int[] range : new int[][] {{-1, 2}, {2, 1}, {0, 4}, {4, 4}, {1, Integer.MIN_VALUE}}) {
            attempt("fill", () -> Arrays.fill(new int[3], range[0], range[1], 1));
        }
    }

    static void bigIntegers() {
        List<BigInteger> numbers = new ArrayList<>();
        for (int bits : new int[] {33, 64, 96, 127, 128, 672, 1024}) {
            numbers.add(new BigInteger(bits, RANDOM).setBit(bits - 1).setBit(0));
            numbers.add(BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE));
            numbers.add(BigInteger.ONE.shiftLeft(bits).add(BigInteger.ONE));
        }
        for (BigInteger a : numbers) {
            for (BigInteger b : numbers) {
                note(a.multiply(b).hashCode(), a.multiply(a).divide(b).hashCode(), a.pow(3).mod(b).hashCode());
                note(a.modPow(BigInteger.valueOf(1_000_003), b).hashCode());
            }
        }
        for (int digits = 511; digits <= 513; digits++) {
            BigInteger large = new BigInteger(32 * digits, RANDOM).setBit(32 * digits - 1);
            note(large.multiply(numbers.get(6)).hashCode());
        }
        report("big integers");
    }

    static void digests() throws Exception {
        byte[] bytes = new byte[6000];
        RANDOM.nextBytes(bytes);
        for (Checksum checksum : new Checksum[] {new CRC32(), new CRC32C(), new Adler32()}) {
            for (int length = 0; length < bytes.length - 7; length += 1 + length / 16) {
                checksum.update(bytes, length % 7, length);
                note(checksum.getValue());
            }
            report(checksum.getClass().getName());
        }
        for (String name : "MD5 SHA-1 SHA-224 SHA-256 SHA-384 SHA-512 SHA-512/256".split(" ")) {
            MessageDigest digest = MessageDigest.getInstance(name);
            for (int length : LENGTHS) {
                digest.update(bytes, length, 2 * length);
                note(((MessageDigest) digest.clone()).digest());
            }
            report(name);
        }
    }

    static void fusedMultiplyAdd() {
        for (double a : Edges.DOUBLES) {
            for (double b : new double[] {0, -0.0, 0.1, -1, Double.MAX_VALUE, Double.POSITIVE_INFINITY}) {
                note(Double.doubleToLongBits(Math.fma(a, b, -a * b)), Double.doubleToLongBits(Math.fma(a, b, b)),
                        Float.floatToIntBits(Math.fma((float) a, 0.3f, (float) b)));
            }
        }
        report("fma");
    }

    public static void main(String[] args) throws Exception {
        strings();
        arrays();
        bigIntegers();
        digests();
        fusedMultiplyAdd();
    }
}
