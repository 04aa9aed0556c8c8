// Arrays of every type start at zero, extend their elements correctly and clone shallowly.
package arrays;

import static support.Report.show;

public class ElementsOfEveryType {
    public static void main(String[] args) {
        for (int length : new int[] {1, 2, 3, 9}) {
            boolean[] booleans = new boolean[length];
            byte[] bytes = new byte[length];
            char[] chars = new char[length];
            short[] shorts = new short[length];
            int[] ints = new int[length];
            long[] longs = new long[length];
            float[] floats = new float[length];
            double[] doubles = new double[length];
            String[] strings = new String[length];
            for (int i = length - 1; i >= 0; i -= 2) {
                booleans[i] = true;
                bytes[i] = (byte) (0x80 + i);
                chars[i] = (char) (0x8000 + i);
                shorts[i] = (short) (0x8000 + i);
                ints[i] = Integer.MIN_VALUE + i;
                longs[i] = Long.MIN_VALUE + i;
                floats[i] = -0.5f * i;
                doubles[i] = -0.25 * i;
                strings[i] = "s" + i;
            }
            int last = length - 1;
            show("loaded", booleans[last], +bytes[last], +chars[last], +shorts[last], ints[last], longs[last],
                    floats[last], doubles[last], strings[last]);
            show("cloned", booleans.clone(), bytes.clone(), chars.clone(), shorts.clone(), ints.clone(),
                    longs.clone(), floats.clone(), doubles.clone(), strings.clone());
        }
        int[][] rows = new int[2][3];
        int[][] copy = rows.clone();
        copy[0][1] = 5;
        copy[1] = null;
        show("shallow", rows, copy, copy.getClass());
        show("dimensions", new long[2][1][2], new byte[2][0][3], new String[1][2][], new int[0][5].length);
    }
}
