package cupper.features;

import static cupper.features.Main.feature;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** The class library's inner loops, which a VM may replace. A number in a name is the length of the input. */
final class Kernels {
    private Kernels() {}

    static void register() throws NoSuchAlgorithmException {
        for (int length : new int[] {6, 1000}) {
            strings(length);
            arrays(length);
        }
        numbers();
        byte[] bytes = new byte[1000];
        new Random(1).nextBytes(bytes);
        for (Checksum checksum : new Checksum[] {new CRC32(), new CRC32C(), new Adler32()}) {
            feature(checksum.getClass().getSimpleName().toLowerCase() + "-1000", n -> {
                for (int i = 0; i < n; i++) checksum.update(bytes);
                return checksum.getValue();
            });
        }
        for (String name : new String[] {"md5", "sha-1", "sha-256", "sha-512"}) {
            MessageDigest digest = MessageDigest.getInstance(name);
            feature(name + "-1000", n -> {
                for (int i = 0; i < n; i++) digest.update(bytes);
                return digest.digest()[0];
            });
        }
    }

    private static void strings(int length) {
        String text = "a".repeat(length - 2) + "yz";
        String same = new String(text.toCharArray());
        String wide = text.replace('y', '\u20ac');
        char[] chars = text.toCharArray();
        byte[] bytes = text.getBytes(UTF_8);
        StringBuilder builder = new StringBuilder();
        feature("string-equals-" + length, n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += text.equals(same) ? 1 : 0;
            return sum;
        });
        feature("string-compare-" + length, n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += text.compareTo(same) + wide.compareTo(text);
            return sum;
        });
        feature("string-index-char-" + length, n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += text.indexOf('z') + wide.indexOf('z');
            return sum;
        });
        feature("string-index-string-" + length, n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += text.indexOf("yz");
            return sum;
        });
        feature("string-starts-with-" + length, n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += text.startsWith(same) ? 1 : 0;
            return sum;
        });
        feature("string-hash-" + length, n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += new String(bytes, UTF_8).hashCode();
            return sum;
        });
        feature("string-from-chars-" + length, n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += new String(chars).length();
            return sum;
        });
        feature("string-to-chars-" + length, n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += text.toCharArray().length + wide.toCharArray().length;
            return sum;
        });
        feature("string-encode-" + length, n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += text.getBytes(UTF_8).length;
            return sum;
        });
        feature("string-append-" + length, n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                builder.setLength(0);
                sum += builder.append(text).append(chars).append(i).length();
            }
            return sum;
        });
    }

    private static void arrays(int length) {
        int[] ints = new Random(1).ints(length).toArray();
        int[] same = ints.clone();
        int[] scratch = new int[length];
        feature("arrays-equals-" + length, n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += Arrays.equals(ints, same) ? 1 : 0;
            return sum;
        });
        feature("arrays-hash-" + length, n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += Arrays.hashCode(ints);
            return sum;
        });
        feature("arrays-fill-" + length, n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                Arrays.fill(scratch, i);
                sum += scratch[1];
            }
            return sum;
        });
        feature("arrays-copy-of-" + length, n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += Arrays.copyOf(ints, length + 1)[1];
            return sum;
        });
    }

    private static void numbers() {
        BigInteger big = new BigInteger(2048, new Random(1)).setBit(0);
        BigInteger half = new BigInteger(1024, new Random(2)).setBit(0);
        feature("big-multiply", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += big.multiply(half).intValue();
            return sum;
        });
        feature("big-square", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += big.multiply(big).intValue();
            return sum;
        });
        feature("big-divide", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += big.divide(half).intValue();
            return sum;
        });
        feature("big-add-shift", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += big.add(half).shiftLeft(3).intValue();
            return sum;
        });
        feature("big-mod-pow", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += big.modPow(BigInteger.valueOf(65537), half).intValue();
            return sum;
        });
        feature("bit-counts", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += Long.bitCount(i) + Integer.numberOfLeadingZeros(i);
            return sum;
        });
        feature("math-round", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                sum += Math.round(Math.floor(i * 0.3) + Math.sqrt(i) + Math.rint(i * 0.7));
            }
            return sum;
        });
        feature("math-sin-cos", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                sum += (long) (1000 * (Math.sin((i & 1023) * 0.1) + Math.cos((i & 1023) * 0.3)));
            }
            return sum;
        });
        feature("math-log-exp", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                sum += (long) (1000 * (Math.log(i + 1.5) + Math.exp((i & 15) * 0.3)));
            }
            return sum;
        });
        feature("math-pow", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (long) Math.pow(i + 0.5, 1.3);
            return sum;
        });
        feature("math-fma", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += (long) Math.fma(i, 0.3, 1.5);
            return sum;
        });
    }
}
