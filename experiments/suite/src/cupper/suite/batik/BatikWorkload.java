package cupper.suite.batik;

import cupper.suite.harness.Outcome;
import cupper.suite.harness.Size;
import cupper.suite.harness.Workers;
import cupper.suite.harness.Workload;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.batik.transcoder.TranscoderException;
import org.apache.batik.transcoder.TranscoderInput;
import org.apache.batik.transcoder.TranscoderOutput;
import org.apache.batik.transcoder.image.ImageTranscoder;

/** Parses SVG maps, applies their style sheets and rasterises them. Each map is one task. */
public final class BatikWorkload implements Workload {
    /** Digests raw pixels, since the bytes of a PNG file would depend on the JDK's zlib. */
    private static final class Rasteriser extends ImageTranscoder {
        private final Outcome outcome;

        Rasteriser(Outcome outcome) {
            this.outcome = outcome;
        }

        @Override
        public BufferedImage createImage(int columns, int rows) {
            return new BufferedImage(columns, rows, BufferedImage.TYPE_INT_ARGB);
        }

        @Override
        public void writeImage(BufferedImage image, TranscoderOutput unused) {
            int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
            ByteBuffer bytes = ByteBuffer.allocate(4 * pixels.length).order(ByteOrder.LITTLE_ENDIAN);
            bytes.asIntBuffer().put(pixels);
            outcome.count("maps", 1);
            outcome.count("pixels", pixels.length);
            outcome.digest().add(bytes.array());
        }
    }

    private final List<String> maps = new ArrayList<>();
    private final int threads;

    public BatikWorkload(Size size, int threads) {
        this.threads = threads;
        for (int i = 0; i < size.pick(1, 4, 16); i++) maps.add(new TownMap(i).draw(size.pick(7, 16, 26)));
    }

    @Override
    public void iterate(Outcome outcome) throws InterruptedException {
        Workers.run(threads, maps.size(), outcome, (index, part) -> rasterise(maps.get(index), part));
    }

    private static void rasterise(String map, Outcome outcome) throws TranscoderException {
        new Rasteriser(outcome).transcode(new TranscoderInput(new StringReader(map)), new TranscoderOutput());
    }
}
