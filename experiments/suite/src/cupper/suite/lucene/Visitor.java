package cupper.suite.lucene;

import cupper.suite.harness.Outcome;
import cupper.suite.inputs.Dice;
import cupper.suite.inputs.Prose;
import java.io.IOException;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.document.IntPoint;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.TopDocs;

/** Someone who types queries, sometimes narrows or sorts them by year, and opens the best hit. */
final class Visitor {
    private static final int PAGE = 10;
    private static final Sort NEWEST_FIRST = new Sort(new SortField("year", SortField.Type.INT, true));

    private final IndexSearcher searcher;
    private final QueryParser parser;
    private final Prose prose;
    private final Dice dice;

    Visitor(IndexSearcher searcher, Analyzer analyzer, Prose prose, Dice dice) {
        this.searcher = searcher;
        this.parser = new QueryParser("body", analyzer);
        this.prose = prose;
        this.dice = dice;
    }

    void search(Outcome outcome) throws IOException, ParseException {
        Query query = parser.parse(type());
        if (dice.percent(20)) {
            int from = dice.between(1950, 2000);
            query = new BooleanQuery.Builder()
                .add(query, Occur.MUST)
                .add(IntPoint.newRangeQuery("year", from, from + 20), Occur.FILTER)
                .build();
        }
        TopDocs top =
            dice.percent(20) ? searcher.search(query, PAGE, NEWEST_FIRST) : searcher.search(query, PAGE);

        outcome.count("queries", 1);
        outcome.count("hits", top.totalHits.value);
        // Scores come from Math.log, whose last bit may differ between VMs, so only the ranking is digested.
        for (ScoreDoc hit : top.scoreDocs) outcome.digest().add(hit.doc);
        if (top.scoreDocs.length > 0) outcome.digest().add(searcher.doc(top.scoreDocs[0].doc).get("title"));
    }

    private String type() {
        String first = prose.word(dice);
        String second = prose.word(dice);
        int kind = dice.below(100);
        if (kind < 25) return first;
        if (kind < 50) return first + " " + second + " title:" + prose.word(dice) + "^2";
        if (kind < 65) return "+" + first + " +(" + second + " " + prose.word(dice) + ")";
        if (kind < 75) return first + " -" + second;
        if (kind < 90) return "\"" + first + " " + second + "\"~20";
        if (kind < 97) return first.substring(0, 4) + "*";
        return first + "~1";
    }
}
