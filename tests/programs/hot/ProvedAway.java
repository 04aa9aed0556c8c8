// What the optimiser proves or rewrites gives the same results at the edges: bounds, divisions and switches.
// Tags: collects
package hot;

import static support.Report.show;

import java.util.Random;
import java.util.function.IntUnaryOperator;
import support.Hot;

public class ProvedAway {
    static int sumFrom(int[] values, int start) {
        int sum = 0;
        for (int i = start; i < values.length; i++) sum += values[i];
        return sum;
    }

    static int sumPastTheEnd(int[] values, int extra) {
        int sum = 0;
        for (int i = 0; i < values.length + extra; i++) sum += values[i];
        return sum;
    }

    static int sumOfAnother(int[] values, int[] other) {
        int sum = 0;
        for (int i = 0; i < values.length; i++) sum += values[i] * other[i];
        return sum;
    }

    static int sumWhileSwapping(int[] values, int[] shorter) {
        int sum = 0;
        for (int i = 0; i < values.length; i++) {
            if (i == 5) values = shorter;
            sum += values[i];
        }
        return sum;
    }

    static int sumInStrides(int[] values, int stride) {
        int sum = 0;
        for (int i = 1; i < values.length; i += stride) sum += values[i];
        return sum;
    }

    static int touchTwice(int[] values, int index, boolean first) {
        if (first) values[index]++;
        return values[index];
    }

    static int choose(int key) {
        switch (key) {
            case Integer.MIN_VALUE: return 1;
            case -70000: return 2;
            case 0: case 1: return 3;
            case 7: return 4;
            case Integer.MAX_VALUE: return 5;
            default: return 6;
        }
    }

    static int chooseInTable(int key) {
        switch (key) {
            case -2: return 10;
            case -1: return 11;
            case 0: return 12;
            case 2: return 13;
            default: return 14;
        }
    }

    /** The function is hot on one argument before it meets the others. */
    static void afterWarming(String title, int usual, IntUnaryOperator function, int... others) throws Throwable {
        Hot.repeat(() -> function.applyAsInt(usual));
        for (int other : others) {
            try {
                show(title, other, function.applyAsInt(other));
            } catch (ArrayIndexOutOfBoundsException e) {
                show(title, other, e.getMessage());
            }
        }
    }

    static long divide(int n) {
        long hash = 0;
        for (int part : new int[] {n / 2, n % 2, n / 3, n % 3, n / 7, n % 7, n / 10, n % 10, n / 16, n % 16, n / 641,
                n / 65537, n % 1000000007, n / 0x40000000, n / 0x40000001, n / Integer.MAX_VALUE,
                n % Integer.MAX_VALUE, n / 1, n / -1, n % -1, n / -7, n / Integer.MIN_VALUE}) hash = hash * 31 + part;
        return hash;
    }

    public static void main(String[] args) throws Throwable {
        int[] values = {1, 2, 3, 4, 5, 6, 7, 8};
        afterWarming("from", 0, start -> sumFrom(values, start), -1, 7, 8, Integer.MIN_VALUE);
        afterWarming("past", 0, extra -> sumPastTheEnd(values, extra), 1, -8);
        afterWarming("another", 8, length -> sumOfAnother(values, new int[length]), 7, 0);
        afterWarming("swapped", 8, length -> sumWhileSwapping(values, new int[length]), 5, 6);
        afterWarming("strides", 1, stride -> sumInStrides(values, stride), Integer.MAX_VALUE, -1);
        afterWarming("twice", 3, index -> touchTwice(values, 3, true) + touchTwice(values, index, false), 8, -1);
        for (int usual : new int[] {7, -70000, 0, 99, Integer.MAX_VALUE})
            afterWarming("lookup", usual, ProvedAway::choose, Integer.MIN_VALUE, -70000, 0, 1, 7, 8, Integer.MAX_VALUE);
        for (int usual : new int[] {-2, 2, 1})
            afterWarming("table", usual, ProvedAway::chooseInTable, -3, -2, -1, 0, 1, 2, 3);

        long hash = 0;
        for (int step = -Hot.TIMES; step < Hot.TIMES; step++) {
            hash = hash * 31 + divide(step) + 3 * divide(Integer.MIN_VALUE + step) + 5 * divide(step * 0x9E3779B1);
            hash += divide(0x40000000 + step) + 7 * divide(-0x40000000 + step);
        }
        show("divisions", hash);

        Random random = new Random(1);
        for (int i = 0; i < Hot.TIMES; i++) {
            // Dividends at and just beside a multiple are those whose quotient can round the wrong way.
            double divisor = Math.scalb(random.nextDouble() - 0.5, random.nextInt(2100) - 1074);
            double multiple = divisor * (random.nextLong() >> random.nextInt(64));
            for (double dividend : new double[] {multiple, Math.nextUp(multiple), Math.nextDown(multiple)}) {
                hash = hash * 31 + Double.doubleToLongBits(dividend % divisor);
                hash = hash * 31 + Float.floatToIntBits((float) dividend % (float) divisor);
            }
        }
        show("remainders", hash);
    }
}
