package cupper.heavy;

/** A hashed cache that evicts its least recently used entry, so that many entries die in middle age. */
final class Cache implements Program {
    private static final int ENTRY_BYTES = 200;

    private static final class Entry {
        int key;
        Entry chained;
        Entry newer;
        Entry older;
        int[] value;
    }

    private final Dice dice = new Dice();
    private final int capacity;
    private final Entry[] buckets;
    private final Entry ring = new Entry();
    private int size;
    private long sum;

    Cache(int megabytes) {
        capacity = (int) (((long) megabytes << 20) / ENTRY_BYTES);
        buckets = new Entry[capacity];
        ring.newer = ring.older = ring;
        for (int key = 0; key < capacity; key++) lookUp(key);
    }

    private static void unlink(Entry entry) {
        entry.newer.older = entry.older;
        entry.older.newer = entry.newer;
    }

    private void evict() {
        Entry oldest = ring.newer;
        unlink(oldest);
        int bucket = oldest.key % capacity;
        if (buckets[bucket] == oldest) {
            buckets[bucket] = oldest.chained;
        } else {
            Entry before = buckets[bucket];
            while (before.chained != oldest) before = before.chained;
            before.chained = oldest.chained;
        }
        oldest.chained = oldest.newer = oldest.older = null;
    }

    private int[] lookUp(int key) {
        Entry entry = buckets[key % capacity];
        while (entry != null && entry.key != key) entry = entry.chained;
        if (entry != null) {
            unlink(entry);
        } else {
            if (size < capacity) {
                size++;
            } else {
                evict();
            }
            entry = new Entry();
            entry.key = key;
            entry.value = new int[4 + key % 67];
            entry.value[3] = key;
            entry.chained = buckets[key % capacity];
            buckets[key % capacity] = entry;
        }
        entry.older = ring.older;
        entry.newer = ring;
        ring.older = entry.older.newer = entry;
        return entry.value;
    }

    @Override
    public void round() {
        for (int i = 0; i < 25_000; i++) {
            int[] reply = new int[70];
            int[] value = lookUp(dice.roll(1 + dice.roll(4 * capacity)));
            reply[value.length - 1] = value[3];
            sum += reply[i % reply.length] + value.length;
        }
    }

    @Override
    public long checksum() {
        return sum;
    }
}
