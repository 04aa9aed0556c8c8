package cupper.suite.sunflow;

import cupper.suite.inputs.Dice;
import org.sunflow.SunflowAPI;
import org.sunflow.math.Matrix4;
import org.sunflow.math.Point3;
import org.sunflow.math.Vector3;

/** A mesh of hills, strewn with balls and rings of glass, metal and paint, under a lamp and a sky. */
final class Landscape {
    private static final float EXTENT = 24;
    private static final String RGB = "sRGB linear";

    private final float[] points;
    private final int[] triangles;
    private final int ornaments;

    /** The terrain is a grid with the given number of points along each side. */
    Landscape(int side, int ornaments) {
        this.ornaments = ornaments;
        points = new float[3 * side * side];
        triangles = new int[6 * (side - 1) * (side - 1)];
        int filled = 0;
        for (int i = 0; i < side * side; i++) {
            float x = EXTENT * (i % side / (side - 1f) - 0.5f);
            float z = EXTENT * (i / side / (side - 1f) - 0.5f);
            points[3 * i] = x;
            points[3 * i + 1] = altitude(x, z);
            points[3 * i + 2] = z;
            if (i % side == side - 1 || i / side == side - 1) continue;
            for (int corner : new int[] {0, side, 1, 1, side, side + 1}) triangles[filled++] = i + corner;
        }
    }

    int triangleCount() {
        return triangles.length / 3;
    }

    void describe(SunflowAPI api) {
        describeView(api);
        describeShaders(api);

        api.parameter("points", "point", "vertex", points);
        api.parameter("triangles", triangles);
        api.geometry("hills", "triangle_mesh");
        place(api, "terrain", "hills", "grass", Matrix4.IDENTITY);
        api.geometry("dome", "background");
        api.parameter("shaders", "sky");
        api.instance("heavens", "dome");

        api.geometry("ball", "sphere");
        api.parameter("radiusInner", 0.3f);
        api.parameter("radiusOuter", 1f);
        api.geometry("ring", "torus");
        Dice dice = new Dice(0);
        for (int i = 0; i < ornaments; i++) {
            float x = 16 * dice.fraction() - 8;
            float z = 16 * dice.fraction() - 8;
            float radius = 0.3f + 0.6f * dice.fraction();
            Matrix4 position =
                Matrix4.translation(x, altitude(x, z) + radius, z).multiply(Matrix4.scale(radius));
            place(api, "ornament" + i, dice.pick("ball", "ball", "ring"),
                  dice.pick("glass", "metal", "paint"), position);
        }
    }

    private static float altitude(float x, float z) {
        return (float)(StrictMath.sin(0.6 * x) * StrictMath.cos(0.5 * z) +
                       0.15 * StrictMath.sin(3 * x + 2 * z));
    }

    private static void describeView(SunflowAPI api) {
        api.parameter("transform",
                      Matrix4.lookAt(new Point3(0, 7, 13), new Point3(0, 0, 1), new Vector3(0, 1, 0)));
        api.parameter("fov", 60f);
        api.parameter("aspect", 4f / 3);
        api.camera("eye", "pinhole");
        api.parameter("camera", "eye");
        api.options(SunflowAPI.DEFAULT_OPTIONS);

        api.parameter("center", new Point3(-10, 16, 8));
        api.parameter("radius", 2f);
        api.parameter("radiance", RGB, 90f, 85f, 70f);
        api.parameter("samples", 2);
        api.light("lamp", "sphere");
    }

    private static void describeShaders(SunflowAPI api) {
        api.parameter("diffuse", RGB, 0.3f, 0.55f, 0.2f);
        api.shader("grass", "diffuse");
        api.parameter("color", RGB, 0.3f, 0.45f, 0.8f);
        api.shader("sky", "constant");
        api.parameter("color", RGB, 0.9f, 0.95f, 1f);
        api.parameter("eta", 1.5f);
        api.shader("glass", "glass");
        api.parameter("color", RGB, 0.9f, 0.8f, 0.5f);
        api.shader("metal", "mirror");
        api.parameter("diffuse", RGB, 0.7f, 0.1f, 0.1f);
        api.parameter("shiny", 0.3f);
        api.shader("paint", "shiny_diffuse");
    }

    private static void place(SunflowAPI api, String name, String geometry, String shader, Matrix4 position) {
        api.parameter("shaders", shader);
        api.parameter("transform", position);
        api.instance(name, geometry);
    }
}
