package cupper.suite.fop;

import cupper.suite.harness.Digest;
import cupper.suite.harness.Outcome;
import cupper.suite.harness.Size;
import cupper.suite.harness.Workers;
import cupper.suite.harness.Workload;
import cupper.suite.harness.WrongOutput;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.InflaterInputStream;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.apache.fop.apps.Fop;
import org.apache.fop.apps.FopFactory;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/** Breaks reports into lines and pages and renders them as PDF. Each report is one task. */
public final class FopWorkload implements Workload {
    private static final String STREAM = "/FlateDecode >>\nstream\n";

    private final List<String> reports = new ArrayList<>();
    private final int threads;

    public FopWorkload(Size size, int threads) {
        this.threads = threads;
        System.setProperty("org.apache.commons.logging.Log", "org.apache.commons.logging.impl.NoOpLog");
        for (int i = 0; i < size.pick(1, 2, 10); i++) {
            reports.add(new Report(i).write(size.pick(1, 5, 8), size.pick(2, 10, 14)));
        }
    }

    @Override
    public void iterate(Outcome outcome) throws InterruptedException {
        Workers.run(threads, reports.size(), outcome, (index, part) -> render(reports.get(index), part));
    }

    private static void render(String report, Outcome outcome)
        throws IOException, ParserConfigurationException, SAXException {
        FopFactory factory = FopFactory.newInstance(URI.create("file:/"));
        ByteArrayOutputStream pdf = new ByteArrayOutputStream();
        Fop fop = factory.newFop("application/pdf", pdf);

        SAXParserFactory parsers = SAXParserFactory.newDefaultNSInstance();
        parsers.newSAXParser().parse(new InputSource(new StringReader(report)), fop.getDefaultHandler());
        int pages = digestContents(pdf.toByteArray(), outcome.digest());
        WrongOutput.require(pages == fop.getResults().getPageCount(), "every page has a content stream");
        outcome.count("pages", pages);
    }

    /** Digests what is drawn on the pages, inflated, and none of the dates and identifiers around it. */
    private static int digestContents(byte[] pdf, Digest digest) throws IOException {
        String text = new String(pdf, StandardCharsets.ISO_8859_1);
        int streams = 0;
        for (int at = text.indexOf(STREAM); at >= 0; at = text.indexOf(STREAM, at + 1)) {
            int start = at + STREAM.length();
            // The colour profile is a stream too, but it comes from the JDK. Only pages begin with "q".
            try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(pdf, start, pdf.length))) {
                byte[] content = in.readAllBytes();
                if (content.length == 0 || content[0] != 'q') continue;
                digest.add(content);
                streams++;
            }
        }
        return streams;
    }
}
