package cupper.suite.harness;

import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/**
 * A 64-bit checksum of a sequence of values. Bulk data goes through CRC-32, which is native code on every VM,
 * so that checking the output takes little of an interpreter's time. One thread uses a digest at a time.
 */
public final class Digest {
    private long state = 1;

    public Digest add(long value) {
        long mixed = (state ^ value) * 0x9e3779b97f4a7c15L;
        state = (mixed ^ (mixed >>> 29)) + 1;
        return this;
    }

    public Digest add(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return add((long) bytes.length << 32 | crc.getValue());
    }

    public Digest add(String text) {
        return add(text.getBytes(StandardCharsets.UTF_8));
    }

    public Digest add(Digest other) {
        return add(other.state);
    }

    @Override
    public String toString() {
        String digits = Long.toHexString(state);
        return "0".repeat(16 - digits.length()) + digits;
    }
}
