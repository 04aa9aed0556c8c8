// A mapped file shares its contents with reads and writes through the channel, unless it is private.
package memory;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static support.Report.attemptKind;
import static support.Report.show;

import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Files;

public class MappedFiles {
    public static void main(String[] args) throws Exception {
        try (FileChannel file = FileChannel.open(Files.createTempFile("mapped", null), READ, WRITE,
                DELETE_ON_CLOSE)) {
            MappedByteBuffer shared = file.map(MapMode.READ_WRITE, 0, 10_000);
            shared.putLong(4093, 0x0102030405060708L);
            shared.load().force();
            file.map(MapMode.PRIVATE, 0, 10_000).put(4094, (byte) -1);
            ByteBuffer read = ByteBuffer.allocate(10);
            file.read(read, 4092);
            file.write(ByteBuffer.wrap(new byte[] {42}), 9999);
            System.gc();
            show("shared", file.size(), read.array(), shared.get(9999));
            MappedByteBuffer window = file.map(MapMode.READ_ONLY, 4095, 4);
            show("a window across two pages", window.getInt());
            attemptKind("read only", () -> window.put(0, (byte) 0));
        }
    }
}
