// Random valid methods give the same results as on HotSpot. The arguments are the first seed and the number
// of seeds; a third argument, "list", prints each method too, for studying one that differs.
// Tags: collects
// Arguments: 1 20
package generated;

import static support.Report.show;

import java.lang.reflect.Method;
import java.util.SplittableRandom;
import support.ClassBuilder;
import support.Edges;
import support.Loader;
import support.generator.Cell;
import support.generator.MethodGenerator;
import support.generator.Probe;

public class RandomMethods {
    static final int CALLS = 6;
    static final int WARMING_CALLS = 1800;
    static final int HOT_CALLS = 200;

    static Loader generate(long seed, SplittableRandom random, boolean list) {
        // Odd seeds go without stack maps, so that the VM cannot lean on them.
        boolean stackMaps = seed % 2 == 0;
        String leaf = new MethodGenerator(random, stackMaps, null).generate(4);
        String run = new MethodGenerator(random, stackMaps, "Generated.leaf").generate(70);
        if (list) System.out.println("leaf:\n" + leaf + "run:\n" + run);
        ClassBuilder generated = new ClassBuilder("public Generated")
                .method("static leaf" + MethodGenerator.DESCRIPTOR, leaf)
                .method("public static run" + MethodGenerator.DESCRIPTOR, run);
        return new Loader(stackMaps ? generated : generated.version(ClassBuilder.BEFORE_STACK_MAPS));
    }

    static Object call(Method run, SplittableRandom random) throws Throwable {
        return Loader.invoke(run, Edges.INTS[random.nextInt(Edges.INTS.length)],
                Edges.LONGS[random.nextInt(Edges.LONGS.length)],
                Edges.FLOATS[random.nextInt(Edges.FLOATS.length)],
                Edges.DOUBLES[random.nextInt(Edges.DOUBLES.length)], new Cell(random.nextInt(CALLS)));
    }

    /** The arguments stay the same while the method grows hot, and then take it down new paths. */
    static int callWhenHot(Method run, SplittableRandom random) throws Throwable {
        long habit = random.nextLong();
        int checksum = 0;
        for (int i = 0; i < WARMING_CALLS + HOT_CALLS; i++) {
            SplittableRandom arguments = i < WARMING_CALLS ? new SplittableRandom(habit) : random;
            checksum = 31 * checksum + (int) call(run, arguments);
        }
        return checksum;
    }

    public static void main(String[] args) throws Throwable {
        long first = Long.parseLong(args[0]);
        for (long seed = first; seed < first + Long.parseLong(args[1]); seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            Method run = Loader.method(generate(seed, random, args.length > 2).loadClass("Generated"), "run");
            Object[] results = new Object[CALLS];
            Probe.reset();
            for (int i = 0; i < CALLS; i++) results[i] = call(run, random);
            show("seed " + seed, results, Probe.state());
            // Only some seeds, to keep the program quick.
            if (seed % 8 < 2) show("  hot", callWhenHot(run, random), Probe.state());
        }
    }
}
