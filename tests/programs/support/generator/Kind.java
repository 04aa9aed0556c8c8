package support.generator;

/**
 * The type of a value in a generated method: its letter in the table of operations, its name in a stack map,
 * the prefix of its loads and stores, and code that reduces it to an int for the checksum.
 */
record Kind(char letter, String name, char prefix, int slots, String toInt) {
    static final Kind INT = new Kind('I', "I", 'i', 1, "");
    static final Kind LONG = new Kind('J', "J", 'l', 2, "dup2, bipush 32, lushr, lxor, l2i");
    static final Kind FLOAT = new Kind('F', "F", 'f', 1, "invokestatic java/lang/Float.floatToIntBits(F)I");
    static final Kind DOUBLE = new Kind('D', "D", 'd', 2, "invokestatic java/lang/Double.hashCode(D)I");
    static final Kind CELL = reference('C', "support/generator/Cell");
    static final Kind INTS = reference('A', "[I");
    static final Kind CELLS = reference('R', "[Lsupport/generator/Cell;");
    static final Kind THROWABLE = reference('T', "java/lang/Throwable");

    /** The kinds to draw from, the commoner ones several times. */
    static final Kind[] COMMON = {INT, INT, INT, LONG, LONG, FLOAT, DOUBLE, CELL, CELL, CELL, INTS, CELLS};

    static Kind of(char letter) {
        for (Kind kind : COMMON) {
            if (kind.letter == letter) return kind;
        }
        throw new IllegalArgumentException("no kind has the letter " + letter);
    }

    /** An object that was allocated at the label and whose constructor has not yet run. */
    static Kind uninitialised(String label) {
        return new Kind('U', "new=" + label, 'a', 1, null);
    }

    private static Kind reference(char letter, String name) {
        String descriptor = name.startsWith("[") ? name : "L" + name + ";";
        return new Kind(letter, name, 'a', 1,
                "invokestatic support/generator/Probe.hash(" + descriptor + ")I");
    }
}
