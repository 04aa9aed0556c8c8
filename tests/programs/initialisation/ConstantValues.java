// ConstantValue attributes fill static fields before the initialiser runs, and are ignored on
// instance fields.
package initialisation;

import static support.Report.show;

import support.ClassBuilder;
import support.Loader;

public class ConstantValues {
    public static void main(String[] args) throws Exception {
        String[] fields = {
            "z:Z 1", "b:B -128", "c:C 65535", "s:S -2", "i:I 100000", "j:J -5000000000L", "f:F -0.0f",
            "d:D 4.9e-324d", "text:Ljava/lang/String; 'shared'",
        };
        ClassBuilder builder = new ClassBuilder("public Constants").constructor()
                .field("public static notFinal:I", "7").field("public final instance:I", "8")
                .method("static <clinit>()V", """
                        getstatic Constants.notFinal:I, getstatic Constants.i:I, iadd
                        putstatic Constants.notFinal:I, return""");
        for (String field : fields) {
            builder.field("public static final " + field.split(" ")[0], field.split(" ")[1]);
        }
        Class<?> constants = new Loader(builder).loadClass("Constants");
        for (String field : fields) show(field, constants.getField(field.split(":")[0]).get(null));
        show("interned", constants.getField("text").get(null) == "shared");
        show("seen by the initialiser", constants.getField("notFinal").get(null));
        show("instance", constants.getField("instance").get(constants.getConstructor().newInstance()));
    }
}
