package cupper.suite.inputs;

/**
 * Text in an invented language with the statistics of a real one: a few words are everywhere and most are
 * rare. It uses only ASCII letters, spaces and full stops, so no format has to escape it. Threads may share
 * an instance.
 */
public final class Prose {
    private static final String[] COMMON = {"the", "of", "and", "a", "to", "in", "is", "that", "for", "with"};
    private static final String[] SYLLABLES = {
        "ba",  "cor",  "den", "fi",  "gal", "ho",  "jun", "ka",  "lem", "mi",   "nor",
        "pa",  "quin", "ro",  "sel", "tu",  "van", "wi",  "yar", "zo",  "bri",  "cha",
        "dro", "el",   "fla", "gri", "im",  "lo",  "mar", "ne",  "os",  "stra",
    };
    private static final String[] ENDINGS = {"", "", "s", "ing", "ed", "ation", "ly"};

    private final String[] vocabulary;

    /** Makes a vocabulary in which, as in natural languages, the frequent words are the short ones. */
    public Prose(int words) {
        vocabulary = new String[words];
        for (int rank = 0; rank < words; rank++) {
            StringBuilder word = new StringBuilder();
            for (int rest = rank + SYLLABLES.length; rest > 0; rest /= SYLLABLES.length) {
                word.append(SYLLABLES[rest % SYLLABLES.length]);
            }
            vocabulary[rank] = word.append(ENDINGS[rank % ENDINGS.length]).toString();
        }
    }

    public String word(Dice dice) {
        return vocabulary[dice.skewed(vocabulary.length)];
    }

    public String name(Dice dice) {
        String word = word(dice);
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }

    /** Returns a capitalised run of words. */
    public String phrase(Dice dice, int words) {
        StringBuilder text = new StringBuilder(name(dice));
        for (int i = 1; i < words; i++) {
            text.append(' ').append(dice.percent(30) ? dice.pick(COMMON) : word(dice));
        }
        return text.toString();
    }

    /** Returns sentences, each followed by a full stop and a space. */
    public String sentences(Dice dice, int count) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < count; i++) text.append(phrase(dice, dice.between(5, 18))).append(". ");
        return text.toString();
    }
}
