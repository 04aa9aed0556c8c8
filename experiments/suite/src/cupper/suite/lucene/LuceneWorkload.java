package cupper.suite.lucene;

import cupper.probe.Journal;
import cupper.suite.harness.Outcome;
import cupper.suite.harness.Size;
import cupper.suite.harness.Workers;
import cupper.suite.harness.Workload;
import cupper.suite.harness.WrongOutput;
import cupper.suite.inputs.Dice;
import cupper.suite.inputs.Prose;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.IntPoint;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/** Indexes articles into shards in memory, a task for each, and then searches all shards in tasks too. */
public final class LuceneWorkload implements Workload {
    private record Article(String id, String title, String body, int year) {}

    private static final int SEARCHERS = 8;
    private static final int MERGE_FACTOR = 4;

    private final List<List<Article>> shards = new ArrayList<>();
    private final Prose prose;
    private final int articlesPerSegment;
    private final int queriesPerSearcher;
    private final int threads;

    public LuceneWorkload(Size size, int threads) {
        this.threads = threads;
        prose = new Prose(size.pick(1000, 10000, 50000));
        articlesPerSegment = size.pick(100, 100, 500);
        queriesPerSearcher = size.pick(3, 30, 130);
        Dice dice = new Dice(0);
        for (int shard = 0; shard < size.pick(2, 4, 8); shard++) {
            List<Article> articles = new ArrayList<>();
            for (int i = 0; i < size.pick(40, 400, 2200); i++) {
                articles.add(new Article(shard + "-" + i, prose.phrase(dice, 5),
                                         prose.sentences(dice, dice.between(2, 12)),
                                         dice.between(1950, 2020)));
            }
            shards.add(articles);
        }
    }

    @Override
    public void iterate(Outcome outcome) throws IOException, InterruptedException {
        IndexReader[] readers = new IndexReader[shards.size()];
        try (Analyzer analyzer = new EnglishAnalyzer()) {
            Workers.run(threads, readers.length, outcome,
                        (shard, part) -> readers[shard] = index(shards.get(shard), analyzer, part));
            try (IndexReader all = new MultiReader(readers)) {
                IndexSearcher searcher = new IndexSearcher(all);
                // The cache is skipped whenever its lock is contended, so the work would depend on timing.
                searcher.setQueryCache(null);
                Workers.run(threads, SEARCHERS, outcome, (index, part) -> {
                    Visitor visitor = new Visitor(searcher, analyzer, prose, new Dice(1 + index));
                    Journal.Requests requests = Journal.requests(queriesPerSearcher);
                    for (int i = 0; i < queriesPerSearcher; i++) {
                        requests.start();
                        visitor.search(part);
                        requests.finish();
                    }
                });
            }
        }
    }

    private IndexReader index(List<Article> articles, Analyzer analyzer, Outcome outcome) throws IOException {
        // Segments are flushed and merged by document count, since Lucene's estimates of bytes vary by VM.
        LogDocMergePolicy merges = new LogDocMergePolicy();
        merges.setMergeFactor(MERGE_FACTOR);
        IndexWriterConfig config = new IndexWriterConfig(analyzer)
            .setMaxBufferedDocs(articlesPerSegment)
            .setRAMBufferSizeMB(IndexWriterConfig.DISABLE_AUTO_FLUSH)
            .setMergePolicy(merges)
            .setMergeScheduler(new SerialMergeScheduler());

        Directory directory = new ByteBuffersDirectory();
        int withdrawn = articles.size() / 20;
        try (IndexWriter writer = new IndexWriter(directory, config)) {
            for (Article article : articles) writer.addDocument(document(article));
            for (int i = 0; i < withdrawn; i++)
                writer.deleteDocuments(new Term("id", articles.get(20 * i).id()));
        }

        IndexReader reader = DirectoryReader.open(directory);
        WrongOutput.require(reader.numDocs() == articles.size() - withdrawn, "a shard holds its articles");
        outcome.count("articles", articles.size());
        outcome.count("words", reader.getSumTotalTermFreq("body"));
        return reader;
    }

    private static Document document(Article article) {
        Document document = new Document();
        document.add(new StringField("id", article.id(), Store.YES));
        document.add(new TextField("title", article.title(), Store.YES));
        document.add(new TextField("body", article.body(), Store.NO));
        document.add(new IntPoint("year", article.year()));
        document.add(new NumericDocValuesField("year", article.year()));
        return document;
    }
}
