// The JDK's zip library compresses, checks and serves classes from a jar, on arrays that may move.
package library;

import static support.Report.show;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.zip.Adler32;
import support.ClassBuilder;

public class ZipAndJar {
    public static void main(String[] args) throws Exception {
        byte[] data = new byte[50_000];
        for (int i = 0; i < data.length; i++) data[i] = (byte) (i * i >> 9);
        Path jar = Files.createTempFile("classes", ".jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry("p/Packed.class"));
            out.write(new ClassBuilder("public p/Packed").constructor().namingMethod("public toString")
                    .toBytes());
            JarEntry entry = new JarEntry("data");
            out.putNextEntry(entry);
            out.write(data, 0, 20_000);
            System.gc();
            out.write(data, 20_000, 30_000);
            out.closeEntry();
            show("written", entry.getCrc(), entry.getCompressedSize() < data.length);
        }
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()})) {
            byte[] read = loader.getResourceAsStream("data").readAllBytes();
            Adler32 sum = new Adler32();
            sum.update(read);
            show("read", Arrays.equals(read, data), sum.getValue());
            show("class", loader.loadClass("p.Packed").getConstructor().newInstance());
        } finally {
            Files.delete(jar);
        }
    }
}
