package cupper.suite.harness;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What an iteration, or one task of it, produced: a digest of the output, and named counts that tell a reader
 * what was done. One thread uses an outcome at a time.
 */
public final class Outcome {
    private final Digest digest = new Digest();
    private final Map<String, Long> counts = new LinkedHashMap<>();

    public Digest digest() {
        return digest;
    }

    /** Adds to a count. The amount also enters the digest, so a wrong count is wrong output. */
    public void count(String what, long amount) {
        counts.put(what, counts.getOrDefault(what, 0L) + amount);
        digest.add(amount);
    }

    /** Adds the outcomes of tasks, in the order of the list. */
    public void addAll(List<Outcome> parts) {
        for (Outcome part : parts) {
            digest.add(part.digest);
            for (Map.Entry<String, Long> entry : part.counts.entrySet()) {
                count(entry.getKey(), entry.getValue());
            }
        }
    }

    /** Lists the counts in the order of their first use, each followed by a comma. */
    public String counts() {
        StringBuilder text = new StringBuilder();
        for (Map.Entry<String, Long> entry : counts.entrySet()) {
            text.append(entry.getValue()).append(' ').append(entry.getKey()).append(", ");
        }
        return text.toString();
    }
}
