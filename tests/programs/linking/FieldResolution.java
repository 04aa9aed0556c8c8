// Fields are found by name and type: in the class, then its interfaces, then its parent (JVMS 5.4.3.2).
package linking;

import static support.Report.attempt;

import support.ClassBuilder;
import support.Loader;

public class FieldResolution {
    public static void main(String[] args) {
        String constant = "public static final ";
        ClassBuilder[] classes = {
            new ClassBuilder("public interface Far").field(constant + "a:I", "1")
                    .field(constant + "b:I", "2"),
            new ClassBuilder("public interface Near").implementing("Far").field(constant + "b:I", "3"),
            new ClassBuilder("public Parent").field(constant + "a:I", "4").field(constant + "c:I", "5")
                    .field(constant + "d:I", "6"),
            new ClassBuilder("public Child").extending("Parent").implementing("Near")
                    .field(constant + "c:S", "7").field(constant + "d:I", "8"),
        };
        for (String field : new String[] {"a:I", "b:I", "c:I", "c:S", "d:I"}) {
            attempt(field, () -> Loader.run("getstatic Child." + field
                    + ", invokestatic java/lang/Integer.valueOf(I)Ljava/lang/Integer;, areturn", classes));
        }
    }
}
