/** The loop that assignment 2 speeds up. With a number it runs that many rounds, and without it tries hard cases. */
public class Score {
    static int score(int[] weights, int[] keys) {
        int total = 0;
        int key = 0;
        try {
            for (int i = 0; i < keys.length; i++) {
                key = keys[i];
                total = total * 31
                        + weights[key]
                        / key;
            }
        } catch (RuntimeException e) {
            System.out.println(e + " at line " + e.getStackTrace()[0].getLineNumber());
        }
        return total ^ key;
    }

    public static void main(String[] args) {
        int[] weights = {5, -700, Integer.MIN_VALUE, 123456789, -1};
        if (args.length > 0) {
            int[] keys = new int[1000];
            for (int i = 0; i < keys.length; i++) {
                keys[i] = 1 + i % 4;
            }
            int total = 0;
            for (int rounds = Integer.parseInt(args[0]); rounds > 0; rounds -= keys.length) {
                total += score(weights, keys);
            }
            System.out.println(total);
            return;
        }
        int[][] cases = {{}, {1, 2, 3, 4, 3, 3, 2, 2, 1}, {3, 0, 1}, {3, 5}, {2, -1}, {1, Integer.MIN_VALUE}, null};
        for (int[] keys : cases) {
            System.out.println(score(weights, keys));
        }
        System.out.println(score(null, new int[] {1}));
    }
}
