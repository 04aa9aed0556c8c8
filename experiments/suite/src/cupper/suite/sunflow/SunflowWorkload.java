package cupper.suite.sunflow;

import cupper.suite.harness.Outcome;
import cupper.suite.harness.Size;
import cupper.suite.harness.Workload;
import cupper.suite.harness.WrongOutput;
import org.sunflow.SunflowAPI;
import org.sunflow.system.UI;
import org.sunflow.system.ui.SilentInterface;

/** Builds a scene and ray-traces it. Sunflow's own threads share out the image in square buckets. */
public final class SunflowWorkload implements Workload {
    /** Sunflow only logs a fault in the scene, and then renders what is left. */
    private static final class Strict extends SilentInterface {
        @Override
        public void print(UI.Module module, UI.PrintLevel level, String message) {
            if (level == UI.PrintLevel.ERROR) throw new WrongOutput("Sunflow says: " + message);
        }
    }

    private final Landscape landscape;
    private final int width;
    private final int height;
    private final int threads;

    public SunflowWorkload(Size size, int threads) {
        this.threads = threads;
        landscape = new Landscape(size.pick(24, 100, 300), size.pick(12, 60, 200));
        width = size.pick(44, 104, 320);
        height = width * 3 / 4;
        UI.set(new Strict());
        UI.verbosity(UI.PrintLevel.ERROR.ordinal());
    }

    @Override
    public void iterate(Outcome outcome) {
        SunflowAPI api = new SunflowAPI();
        landscape.describe(api);
        api.parameter("resolutionX", width);
        api.parameter("resolutionY", height);
        api.parameter("threads", threads);
        api.parameter("threads.lowPriority", false);
        api.parameter("bucket.size", 16);
        api.parameter("aa.min", 0);
        api.parameter("aa.max", 1);
        api.parameter("filter", "triangle");
        // Path tracing keeps nothing between rays. An irradiance cache would make pixels depend on timing.
        api.parameter("gi.engine", "path");
        api.parameter("gi.path.samples", 2);
        api.parameter("depths.diffuse", 1);
        api.parameter("depths.reflection", 2);
        api.parameter("depths.refraction", 3);
        api.options(SunflowAPI.DEFAULT_OPTIONS);

        Film film = new Film();
        api.render(SunflowAPI.DEFAULT_OPTIONS, film);
        WrongOutput.require(film.exposedPixels() == width * height, "every pixel is rendered once");
        outcome.count("triangles", landscape.triangleCount());
        outcome.count("pixels", film.exposedPixels());
        outcome.digest().add(film.bytes());
    }
}
