package cupper.suite.antlr4;

import cupper.suite.harness.Digest;
import cupper.suite.harness.Outcome;
import cupper.suite.harness.Resources;
import cupper.suite.harness.Size;
import cupper.suite.harness.Workers;
import cupper.suite.harness.Workload;
import cupper.suite.harness.WrongOutput;
import cupper.suite.inputs.JavaProject.Source;
import cupper.suite.inputs.JavaProject;
import java.util.ArrayList;
import java.util.List;
import org.antlr.runtime.RecognitionException;
import org.antlr.v4.codegen.CodeGenerator;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.LexerInterpreter;
import org.antlr.v4.runtime.ParserInterpreter;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.antlr.v4.tool.Grammar;

/**
 * Each task analyses a grammar for much of Java, generates a parser from it, and parses a project by
 * interpreting the grammar. The prediction automata and the parse trees grow until the task ends.
 */
public final class Antlr4Workload implements Workload {
    private final String grammarText = Resources.text(Antlr4Workload.class, "Brew.g4");
    private final List<List<Source>> projects = new ArrayList<>();
    private final boolean generatesCode;
    private final int threads;

    public Antlr4Workload(Size size, int threads) {
        this.threads = threads;
        // Generating the parser would by itself take all the time that the small size has.
        generatesCode = size != Size.SMALL;
        for (int i = 0; i < size.pick(1, 1, 4); i++)
            projects.add(JavaProject.generate(size.pick(1, 36, 120), i));
    }

    @Override
    public void iterate(Outcome outcome) throws InterruptedException {
        Workers.run(threads, projects.size(), outcome, (index, part) -> {
            Grammar grammar = analyse(part);
            for (ParseTree tree : parse(grammar, projects.get(index))) {
                part.count("files", 1);
                part.count("tree nodes", walk(tree, part.digest()));
            }
        });
    }

    /** The tool keeps its templates in unguarded static caches, so one task at a time uses it. */
    private synchronized Grammar analyse(Outcome outcome) throws RecognitionException {
        Grammar grammar = new Grammar(grammarText);
        WrongOutput.require(grammar.tool.getNumErrors() == 0, "the grammar has no errors");
        outcome.count("automaton states", grammar.atn.states.size());
        if (generatesCode) {
            String parser = new CodeGenerator(grammar).generateParser().render();
            outcome.count("characters generated", parser.length());
            outcome.digest().add(parser);
        }
        return grammar;
    }

    /**
     * One lexer and one parser serve all files, because what they learn about the grammar is kept in them.
     */
    private static List<ParseTree> parse(Grammar grammar, List<Source> sources) {
        LexerInterpreter lexer = grammar.createLexerInterpreter(CharStreams.fromString(""));
        ParserInterpreter parser = grammar.createParserInterpreter(new CommonTokenStream(lexer));
        parser.setErrorHandler(new BailErrorStrategy());
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);

        List<ParseTree> trees = new ArrayList<>();
        for (Source source : sources) {
            lexer.setInputStream(CharStreams.fromString(source.text()));
            parser.setTokenStream(new CommonTokenStream(lexer));
            try {
                trees.add(parser.parse(grammar.getRule("unit").index));
            } catch (ParseCancellationException e) {
                throw new WrongOutput(source.path() + " has a syntax error at " + parser.getCurrentToken());
            }
        }
        return trees;
    }

    /** Digests the shape of a tree and returns its size. */
    private static int walk(ParseTree tree, Digest digest) {
        if (tree instanceof TerminalNode leaf) {
            digest.add(leaf.getSymbol().getType());
            return 1;
        }
        digest.add(-((ParserRuleContext) tree).getRuleIndex());
        int nodes = 1;
        for (int i = 0; i < tree.getChildCount(); i++) nodes += walk(tree.getChild(i), digest);
        return nodes;
    }
}
