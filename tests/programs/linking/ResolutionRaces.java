// Threads that reach the same unresolved sites together all see them fully resolved.
// Across: dispatch translation
package linking;

import static support.Report.show;

import java.lang.reflect.Method;
import java.util.concurrent.CyclicBarrier;
import support.ClassBuilder;
import support.Loader;
import support.Threads;

public class ResolutionRaces {
    static final int THREADS = 4, ROUNDS = 40, SITES = 25;

    public static void main(String[] args) throws Exception {
        ClassBuilder target = new ClassBuilder("public Target").implementing("Face").constructor();
        ClassBuilder face = new ClassBuilder("public interface Face");
        StringBuilder code = new StringBuilder(Loader.instanceOf("Target") + "astore_0, iconst_0,");
        for (int i = 0; i < SITES; i++) {
            face.method("public abstract m" + i + "()I");
            target.field("f" + i + ":I").field("static s" + i + ":I", "" + i * 1000)
                    .method("public m" + i + "()I", "aload_0, getfield Target.f" + i + ":I, ireturn");
            code.append("aload_0, getstatic Target.s#:I, putfield Target.f#:I,".replace("#", "" + i));
            code.append("aload_0, invokevirtual Target.m" + i + "()I, iadd, bipush 31, imul,");
            code.append("aload_0, checkcast Face, invokeinterface Face.m" + i + "()I 1, ixor,");
            code.append("ldc_w 'text" + i + "', invokevirtual java/lang/String.hashCode()I, iadd,");
        }
        ClassBuilder user = new ClassBuilder("public User").method("public static run()I", code + "ireturn");
        Method[] copies = new Method[ROUNDS];
        for (int i = 0; i < ROUNDS; i++) {
            copies[i] = new Loader(target, face, user).loadClass("User").getMethod("run");
        }
        CyclicBarrier together = new CyclicBarrier(THREADS);
        long[] sums = new long[THREADS];
        Threads.inParallel(THREADS, index -> {
            for (Method copy : copies) {
                together.await();
                sums[index] += (int) copy.invoke(null);
            }
        });
        show("sums", sums);
    }
}
