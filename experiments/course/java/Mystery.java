/** The program of assignment 1. */
public class Mystery {
    static final class Cell {
        final long weight;
        final Cell next;

        Cell(long weight, Cell next) {
            this.weight = weight;
            this.next = next;
        }
    }

    static int mix(int a, int b) {
        return b == 0 ? a : mix(b, a % b);
    }

    static long fold(Cell cell, long total, int parts) {
        for (; cell != null; cell = cell.next) {
            total = total * 3 + cell.weight / parts--;
        }
        return total;
    }

    public static void main(String[] args) {
        Cell cells = new Cell(mix(1071, 462), new Cell(90, new Cell(14, null)));
        try {
            System.out.println(fold(cells, 5, 2));
        } catch (ArithmeticException e) {
            System.out.println(fold(cells, 5, 3));
        }
    }
}
