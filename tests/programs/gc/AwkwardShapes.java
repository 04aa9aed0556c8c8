// Very long lists, very wide arrays, cycles and empty objects are traced whole, without recursion.
// Tags: heavy
package gc;

import static support.Report.show;

import support.Garbage;

public class AwkwardShapes {
    static class Link {
        Link next;
        int value;
    }

    static long sum(Link link, int steps) {
        long sum = 0;
        for (int i = 0; i < steps; i++, link = link.next) sum = sum * 3 + link.value;
        return sum;
    }

    public static void main(String[] args) {
        Link last = new Link();
        Link ring = last;
        for (int i = 1; i < 200_000; i++) {
            Link link = new Link();
            link.value = i;
            link.next = ring;
            ring = link;
        }
        last.next = ring;
        Object[] wide = new Object[100_000];
        for (int i = 0; i < wide.length; i++) {
            wide[i] = i % 3 == 0 ? new Object() : i % 3 == 1 ? new int[0] : wide;
        }
        for (int round = 0; round < 2; round++) {
            Garbage.churn(20);
            System.gc();
            int intact = 0;
            for (int i = 3; i < wide.length; i++) {
                boolean sameClass = wide[i].getClass() == wide[i - 3].getClass();
                if (sameClass && (wide[i] == wide[i - 3]) == (i % 3 == 2)) intact++;
            }
            show("round " + round, sum(ring, 250_000), last.next == ring, intact);
        }
    }
}
