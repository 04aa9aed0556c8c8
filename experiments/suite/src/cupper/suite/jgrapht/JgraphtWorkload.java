package cupper.suite.jgrapht;

import cupper.suite.harness.Outcome;
import cupper.suite.harness.Size;
import cupper.suite.harness.Workers;
import cupper.suite.harness.Workload;
import cupper.suite.harness.WrongOutput;
import cupper.suite.inputs.Dice;
import java.util.Map;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.flow.EdmondsKarpMFImpl;
import org.jgrapht.alg.scoring.Coreness;
import org.jgrapht.alg.scoring.PageRank;
import org.jgrapht.alg.shortestpath.BidirectionalDijkstraShortestPath;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.alg.spanning.KruskalMinimumSpanningTree;
import org.jgrapht.alg.spanning.PrimMinimumSpanningTree;
import org.jgrapht.graph.AsUndirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleDirectedGraph;
import org.jgrapht.graph.SimpleWeightedGraph;

/**
 * Builds and analyses road networks and social networks in turn, each as one task. Edges have identity
 * hashes, so weights are whole numbers, whose sums are exact in any order.
 */
public final class JgraphtWorkload implements Workload {
    private static final int TRIPS = 6;
    private static final int FOLLOWS = 5;

    private final int networks;
    private final int side;
    private final int threads;

    public JgraphtWorkload(Size size, int threads) {
        this.threads = threads;
        networks = size.pick(2, 2, 6);
        side = size.pick(42, 98, 170);
    }

    @Override
    public void iterate(Outcome outcome) throws InterruptedException {
        Workers.run(threads, networks, outcome, (index, part) -> {
            Dice dice = new Dice(index);
            if (index % 2 == 0) analyseRoads(roads(dice), dice, part);
            else analyseFollowers(followers(dice), part);
        });
    }

    private Graph<Integer, DefaultWeightedEdge> roads(Dice dice) {
        Graph<Integer, DefaultWeightedEdge> graph = new SimpleWeightedGraph<>(DefaultWeightedEdge.class);
        for (int v = 0; v < side * side; v++) {
            graph.addVertex(v);
            if (v % side > 0) graph.setEdgeWeight(graph.addEdge(v, v - 1), dice.between(10, 99));
            if (v >= side) graph.setEdgeWeight(graph.addEdge(v, v - side), dice.between(10, 99));
        }
        return graph;
    }

    /** Newcomers mostly follow early members, who sometimes follow back. */
    private Graph<Integer, DefaultEdge> followers(Dice dice) {
        Graph<Integer, DefaultEdge> graph = new SimpleDirectedGraph<>(DefaultEdge.class);
        for (int v = 0; v < side * side; v++) {
            graph.addVertex(v);
            for (int i = 0; i < Math.min(v, FOLLOWS); i++) {
                int followed = dice.skewed(v);
                if (dice.percent(85)) graph.addEdge(v, followed);
                else graph.addEdge(followed, v);
            }
        }
        return graph;
    }

    private static void analyseRoads(Graph<Integer, DefaultWeightedEdge> graph, Dice dice, Outcome outcome) {
        int junctions = graph.vertexSet().size();
        outcome.count("roads", graph.edgeSet().size());
        for (int i = 0; i < TRIPS; i++) {
            int from = dice.below(junctions);
            int to = dice.below(junctions);
            double length = new DijkstraShortestPath<>(graph).getPathWeight(from, to);
            WrongOutput.require(length ==
                                    new BidirectionalDijkstraShortestPath<>(graph).getPathWeight(from, to),
                                "both searches find equally short paths");
            outcome.digest().add((long) length);
        }
        double tree = new KruskalMinimumSpanningTree<>(graph).getSpanningTree().getWeight();
        WrongOutput.require(tree == new PrimMinimumSpanningTree<>(graph).getSpanningTree().getWeight(),
                            "both spanning trees weigh the same");
        outcome.digest().add((long) tree);
        outcome.digest().add((long) new EdmondsKarpMFImpl<>(graph).calculateMaximumFlow(0, junctions - 1));
    }

    private static void analyseFollowers(Graph<Integer, DefaultEdge> graph, Outcome outcome) {
        outcome.count("follows", graph.edgeSet().size());
        outcome.count("circles",
                      new KosarajuStrongConnectivityInspector<>(graph).stronglyConnectedSets().size());
        Map<Integer, Double> ranks = new PageRank<>(graph).getScores();
        Map<Integer, Integer> cores = new Coreness<>(new AsUndirectedGraph<>(graph)).getScores();
        for (Integer member : graph.vertexSet()) {
            outcome.digest().add((long) (ranks.get(member) * 1e9)).add(cores.get(member));
        }
    }
}
