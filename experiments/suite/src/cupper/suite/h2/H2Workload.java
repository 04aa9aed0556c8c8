package cupper.suite.h2;

import cupper.probe.Journal;
import cupper.suite.harness.Outcome;
import cupper.suite.harness.Resources;
import cupper.suite.harness.Size;
import cupper.suite.harness.Workers;
import cupper.suite.harness.Workload;
import cupper.suite.harness.WrongOutput;
import cupper.suite.inputs.Dice;
import java.sql.SQLException;

/** Loads an in-memory database, trades in it and audits the books. Each warehouse is one task. */
public final class H2Workload implements Workload {
    private final String schema = Resources.text(H2Workload.class, "schema.sql");
    private final Population population;
    private final int warehouses;
    private final int transactions;
    private final int threads;

    public H2Workload(Size size, int threads) {
        this.threads = threads;
        warehouses = size.pick(2, 4, 8);
        transactions = size.pick(25, 240, 1400);
        population = new Population(size.pick(100, 1500, 8000), size.pick(2, 10, 10), size.pick(15, 60, 300));
    }

    @Override
    public void iterate(Outcome outcome) throws SQLException, InterruptedException {
        try (Session owner = new Session()) {
            for (String statement : schema.split(";")) owner.update(statement);
            population.loadItems(owner);
            // All loading comes first, or metered latency would take it for a stall between requests.
            Dice[] dice = new Dice[warehouses];
            Workers.run(threads, warehouses, new Outcome(), (w, unused) -> dice[w] = load(w));
            Workers.run(threads, warehouses, outcome, (w, part) -> trade(w, dice[w], part));
            audit(owner, outcome);
        }
    }

    /** Returns the dice, for the warehouse's terminal to go on with. */
    private Dice load(int warehouse) throws SQLException {
        try (Session session = new Session()) {
            Dice dice = new Dice(warehouse);
            population.loadWarehouse(session, warehouse, dice);
            return dice;
        }
    }

    private void trade(int warehouse, Dice dice, Outcome outcome) throws SQLException {
        try (Session session = new Session()) {
            Terminal terminal = new Terminal(session, population, warehouse, dice, outcome.digest());
            Journal.Requests requests = Journal.requests(transactions);
            for (int i = 0; i < transactions; i++) {
                requests.start();
                terminal.transact();
                requests.finish();
            }
            outcome.count("transactions", transactions);
        }
    }

    private static void audit(Session session, Outcome outcome) throws SQLException {
        requireEqual(session, "SUM(takings) FROM warehouse", "SUM(takings) FROM district");
        requireEqual(session, "SUM(takings) FROM warehouse", "SUM(amount) FROM history");
        requireEqual(session, "SUM(next_order) FROM district", "COUNT(*) FROM orders");
        requireEqual(session, "SUM(line_count) FROM orders", "COUNT(*) FROM order_line");
        requireEqual(session, "SUM(sold) FROM stock", "SUM(quantity) FROM order_line");
        outcome.count("order lines", (Long) session.value("SELECT COUNT(*) FROM order_line"));
        session.digest(outcome.digest(),
                       "SELECT w, d, SUM(balance) FROM customer GROUP BY w, d ORDER BY w, d");
        session.digest(outcome.digest(), "SELECT i, SUM(amount) takings FROM order_line GROUP BY i"
                       + " ORDER BY takings DESC, i LIMIT 20");
    }

    private static void requireEqual(Session session, String left, String right) throws SQLException {
        Object equal = session.value("SELECT (SELECT " + left + ") = (SELECT " + right + ")");
        WrongOutput.require(Boolean.TRUE.equals(equal), left + " equals " + right);
    }
}
