package cupper.suite.zxing;

import com.google.zxing.BarcodeFormat;
import com.google.zxing.BinaryBitmap;
import com.google.zxing.LuminanceSource;
import com.google.zxing.MultiFormatReader;
import com.google.zxing.MultiFormatWriter;
import com.google.zxing.NotFoundException;
import com.google.zxing.PlanarYUVLuminanceSource;
import com.google.zxing.WriterException;
import com.google.zxing.common.BitMatrix;
import com.google.zxing.common.HybridBinarizer;
import cupper.suite.harness.Outcome;
import cupper.suite.harness.Size;
import cupper.suite.harness.Workers;
import cupper.suite.harness.Workload;
import cupper.suite.harness.WrongOutput;
import cupper.suite.inputs.Dice;
import cupper.suite.inputs.Prose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Encodes a batch of labels, then finds and decodes each in a grainy picture without being told its format.
 * Each batch is one task.
 */
public final class ZxingWorkload implements Workload {
    private record Label(BarcodeFormat format, String text) {}

    private static final BarcodeFormat[] FORMATS = {
        BarcodeFormat.QR_CODE, BarcodeFormat.DATA_MATRIX, BarcodeFormat.QR_CODE, BarcodeFormat.AZTEC,
        BarcodeFormat.CODE_128,
    };
    private static final int PIXELS_PER_MODULE = 4;
    private static final int MARGIN = 24;
    private static final int BAR_HEIGHT = 16;
    private static final int GRAIN_PERIOD = 4099;

    private final List<List<Label>> batches = new ArrayList<>();
    private final byte[] paper = new byte[1 << 18];
    private final byte[] ink = new byte[1 << 10];
    private final int threads;

    public ZxingWorkload(Size size, int threads) {
        this.threads = threads;
        Prose prose = new Prose(1000);
        Dice dice = new Dice(0);
        for (int i = 0; i < paper.length; i++) {
            if (i < ink.length) ink[i] = (byte) dice.between(10, 70);
            paper[i] = i < GRAIN_PERIOD ? (byte) dice.between(205, 225) : paper[i - GRAIN_PERIOD];
        }
        for (int batch = 0; batch < size.pick(2, 8, 16); batch++) {
            List<Label> labels = new ArrayList<>();
            for (int i = 0; i < size.pick(25, 50, 250); i++) {
                BarcodeFormat format = FORMATS[i % FORMATS.length];
                boolean linear = format == BarcodeFormat.CODE_128;
                labels.add(
                    new Label(format, linear ? "LOT-" + dice.below(1000000) : prose.sentences(dice, 2)));
            }
            batches.add(labels);
        }
    }

    @Override
    public void iterate(Outcome outcome) throws InterruptedException {
        Workers.run(threads, batches.size(), outcome, (index, part) -> scan(batches.get(index), part));
    }

    private void scan(List<Label> labels, Outcome outcome) throws WriterException {
        List<LuminanceSource> pictures = new ArrayList<>();
        for (Label label : labels) {
            int height = label.format() == BarcodeFormat.CODE_128 ? BAR_HEIGHT : 0;
            pictures.add(photograph(new MultiFormatWriter().encode(label.text(), label.format(), 0, height)));
        }
        MultiFormatReader reader = new MultiFormatReader();
        for (int i = 0; i < labels.size(); i++) {
            BinaryBitmap bitmap = new BinaryBitmap(new HybridBinarizer(pictures.get(i)));
            outcome.count("labels", 1);
            try {
                String text = reader.decodeWithState(bitmap).getText();
                WrongOutput.require(text.equals(labels.get(i).text()), "a label reads as it was written");
                outcome.count("characters read", text.length());
                outcome.digest().add(text);
            } catch (NotFoundException e) {
                // The detectors miss a few symbols, and always the same ones, as the digest checks.
                outcome.count("missed", 1);
            }
        }
    }

    /** Prints a symbol by copying runs of grain, which keeps this a small share of the time. */
    private LuminanceSource photograph(BitMatrix symbol) {
        int width = symbol.getWidth() * PIXELS_PER_MODULE + 2 * MARGIN;
        int height = symbol.getHeight() * PIXELS_PER_MODULE + 2 * MARGIN;
        byte[] pixels = Arrays.copyOf(paper, width * height);
        for (int y = 0; y < symbol.getHeight(); y++) {
            int row = (MARGIN + y * PIXELS_PER_MODULE) * width;
            for (int x = 0; x < symbol.getWidth(); x++) {
                if (!symbol.get(x, y)) continue;
                int at = row + MARGIN + x * PIXELS_PER_MODULE;
                System.arraycopy(ink, at % (ink.length - PIXELS_PER_MODULE), pixels, at, PIXELS_PER_MODULE);
            }
            for (int i = 1; i < PIXELS_PER_MODULE; i++)
                System.arraycopy(pixels, row, pixels, row + i * width, width);
        }
        return new PlanarYUVLuminanceSource(pixels, width, height, 0, 0, width, height, false);
    }
}
