package cupper.suite.xalan;

import cupper.suite.harness.Outcome;
import cupper.suite.harness.Resources;
import cupper.suite.harness.Size;
import cupper.suite.harness.Workers;
import cupper.suite.harness.Workload;
import java.io.ByteArrayOutputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import javax.xml.transform.ErrorListener;
import javax.xml.transform.Templates;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.stream.StreamResult;
import javax.xml.transform.stream.StreamSource;
import org.apache.xalan.processor.TransformerFactoryImpl;

/** Compiles two stylesheets and applies them to books and ledgers in turn. Each document is one task. */
public final class XalanWorkload implements Workload {
    /** By default Xalan prints an error and carries on, which would hide even a full heap. */
    private static final class Strict implements ErrorListener {
        @Override
        public void warning(TransformerException e) throws TransformerException {
            throw e;
        }

        @Override
        public void error(TransformerException e) throws TransformerException {
            throw e;
        }

        @Override
        public void fatalError(TransformerException e) throws TransformerException {
            throw e;
        }
    }

    private final String bookStyle = Resources.text(XalanWorkload.class, "book.xsl");
    private final String ledgerStyle = Resources.text(XalanWorkload.class, "ledger.xsl");
    private final List<String> documents = new ArrayList<>();
    private final int threads;

    public XalanWorkload(Size size, int threads) {
        this.threads = threads;
        Documents generator = new Documents();
        for (int i = 0; i < size.pick(1, 4, 14); i++) {
            documents.add(generator.book(size.pick(6, 24, 60)));
            documents.add(generator.ledger(size.pick(150, 900, 2500)));
        }
    }

    @Override
    public void iterate(Outcome outcome) throws TransformerException, InterruptedException {
        // The factory is named, so that the JDK's own fork of Xalan cannot be measured by mistake.
        TransformerFactory factory = new TransformerFactoryImpl();
        factory.setErrorListener(new Strict());
        Templates[] styles = {factory.newTemplates(source(bookStyle)),
                              factory.newTemplates(source(ledgerStyle))};

        Workers.run(threads, documents.size(), outcome, (index, part) -> {
            Transformer transformer = styles[index % styles.length].newTransformer();
            transformer.setErrorListener(new Strict());
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            transformer.transform(source(documents.get(index)), new StreamResult(output));
            part.count("documents", 1);
            part.count("bytes written", output.size());
            part.digest().add(output.toByteArray());
        });
    }

    private static StreamSource source(String text) {
        return new StreamSource(new StringReader(text));
    }
}
