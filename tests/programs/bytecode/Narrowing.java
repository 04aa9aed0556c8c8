// Stores and returns narrow an int that is too large for the declared type (JVMS 6.5, ireturn and putfield).
package bytecode;

import static support.Report.show;

import support.ClassBuilder;
import support.Loader;

public class Narrowing {
    public static void main(String[] args) throws Throwable {
        for (String type : new String[] {"Z boolean b", "B byte b", "C char c", "S short s"}) {
            String[] names = type.split(" ");
            String field = "Narrow.field:" + names[0];
            String global = "Narrow.global:" + names[0];
            Loader loader = new Loader(new ClassBuilder("public Narrow").constructor()
                    .field("field:" + names[0]).field("static global:" + names[0])
                    .method("static narrow(I)" + names[0], "iload_0, ireturn")
                    .method("public static returned(I)I",
                            "iload_0, invokestatic Narrow.narrow(I)" + names[0] + ", ireturn")
                    .method("public static inField(I)I", Loader.instanceOf("Narrow")
                            + "dup, iload_0, putfield " + field + ", getfield " + field + ", ireturn")
                    .method("public static inStatic(I)I",
                            "iload_0, putstatic " + global + ", getstatic " + global + ", ireturn")
                    .method("public static inArray(I)I",
                            "iconst_1, newarray " + names[1] + ", iconst_0, dup2,"
                            + "iload_0," + names[2] + "astore," + names[2] + "aload, ireturn"));
            for (String route : new String[] {"returned", "inField", "inStatic", "inArray"}) {
                show(names[1] + " " + route, loader.call("Narrow", route, 2),
                        loader.call("Narrow", route, -1), loader.call("Narrow", route, 0x18081));
            }
        }
    }
}
