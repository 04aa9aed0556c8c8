// Dense and sparse switches find the right case, also at the ends of the int range.
package bytecode;

import static support.Report.show;

import support.Edges;

public class Switches {
    enum Roast { LIGHT, MEDIUM, DARK }

    static int dense(int key) {
        return switch (key) {
            case -2 -> 10;
            case -1, 0 -> 11;
            case 2 -> 12;
            case 3 -> 13;
            default -> -1;
        };
    }

    static int sparse(int key) {
        return switch (key) {
            case Integer.MIN_VALUE -> 1;
            case -129 -> 2;
            case 0 -> 3;
            case 128 -> 4;
            case 65535 -> 5;
            case Integer.MAX_VALUE -> 6;
            default -> -1;
        };
    }

    static int atTheTop(int key) {
        return switch (key) {
            case Integer.MAX_VALUE - 2 -> 1;
            case Integer.MAX_VALUE - 1 -> 2;
            case Integer.MAX_VALUE -> 3;
            default -> -1;
        };
    }

    @SuppressWarnings("fallthrough")
    static int fallingFromTheBottom(int key) {
        int steps = 0;
        switch (key) {
            case Integer.MIN_VALUE: steps++;
            case Integer.MIN_VALUE + 1: steps++;
            default: steps++;
            case Integer.MIN_VALUE + 2: steps++;
        }
        return steps;
    }

    static int collidingStrings(String key) {
        return switch (key) {
            case "Aa" -> 1;
            case "BB" -> 2;
            default -> -1;
        };
    }

    public static void main(String[] args) {
        for (int edge : Edges.INTS) {
            for (int step = -1; step <= 1; step++) {
                int key = edge + step;
                show("key " + key, dense(key), sparse(key), atTheTop(key), fallingFromTheBottom(key));
            }
        }
        show("strings", collidingStrings("Aa"), collidingStrings("BB"), collidingStrings("C#"));
        for (Roast roast : Roast.values()) {
            show(roast.name(), switch (roast) {
                case LIGHT -> 196;
                case MEDIUM -> 210;
                case DARK -> 240;
            });
        }
    }
}
