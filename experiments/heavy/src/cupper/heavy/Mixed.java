package cupper.heavy;

/** Arrays of bytes and of references, from a few bytes to 128 KB, replaced at random. Most die young. */
final class Mixed implements Program {
    private static final int AVERAGE_BYTES = 600;

    private final Dice dice = new Dice();
    private final Object[] kept;
    private long sum;

    Mixed(int megabytes) {
        kept = new Object[(int) (((long) megabytes << 20) / AVERAGE_BYTES)];
        for (int i = 0; i < kept.length; i++) kept[i] = make();
    }

    private Object make() {
        int kind = dice.roll(1000);
        int length = 1 + dice.roll(kind < 3 ? 128 << 10 : kind < 100 ? 4 << 10 : 256);
        sum += length;
        if (kind % 4 != 0) return new byte[length];
        Object[] parts = new Object[1 + length / 4];
        for (int i = 0; i < parts.length; i += 8) parts[i] = new int[i % 5];
        return parts;
    }

    @Override
    public void round() {
        for (int i = 0; i < 17_000; i++) {
            Object made = make();
            if (i % 6 == 0) kept[dice.roll(kept.length)] = made;
        }
    }

    @Override
    public long checksum() {
        for (Object object : kept) sum += object instanceof byte[] bytes ? bytes.length : 1;
        return sum;
    }
}
