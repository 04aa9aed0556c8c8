// Random valid methods give the same results as on HotSpot. The arguments are the first seed and the number
// of seeds; a third argument, "list", prints each method too, for studying one that differs.
// Arguments: 1 20
package generated;

import static support.Report.show;

import java.util.SplittableRandom;
import support.ClassBuilder;
import support.Edges;
import support.Loader;
import support.generator.Cell;
import support.generator.MethodGenerator;
import support.generator.Probe;

public class RandomMethods {
    static final int CALLS = 6;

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

    public static void main(String[] args) throws Throwable {
        long first = Long.parseLong(args[0]);
        for (long seed = first; seed < first + Long.parseLong(args[1]); seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            Loader loader = generate(seed, random, args.length > 2);
            Object[] results = new Object[CALLS];
            Probe.reset();
            for (int call = 0; call < CALLS; call++) {
                results[call] = loader.call("Generated", "run", Edges.INTS[random.nextInt(Edges.INTS.length)],
                        Edges.LONGS[random.nextInt(Edges.LONGS.length)],
                        Edges.FLOATS[random.nextInt(Edges.FLOATS.length)],
                        Edges.DOUBLES[random.nextInt(Edges.DOUBLES.length)], new Cell(call));
            }
            show("seed " + seed, results, Probe.state());
        }
    }
}
