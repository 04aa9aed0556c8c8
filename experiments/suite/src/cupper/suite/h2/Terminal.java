package cupper.suite.h2;

import cupper.suite.harness.Digest;
import cupper.suite.inputs.Dice;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;

/**
 * Runs the five kinds of transaction of a wholesaler, in TPC-C's proportions. Terminals share tables and
 * indexes, but each touches only its own warehouse's rows, so their interleaving changes no result.
 */
final class Terminal {
    private final Session session;
    private final Population population;
    private final int w;
    private final Dice dice;
    private final Digest digest;

    Terminal(Session session, Population population, int warehouse, Dice dice, Digest digest) {
        this.session = session;
        this.population = population;
        this.w = warehouse;
        this.dice = dice;
        this.digest = digest;
    }

    void transact() throws SQLException {
        int d = dice.below(population.districts());
        int kind = dice.below(100);
        if (kind < 45) newOrder(d);
        else if (kind < 88) payment(d);
        else if (kind < 92) orderStatus(d);
        else if (kind < 96) delivery();
        else stockLevel(d);
        session.commit();
    }

    private void newOrder(int d) throws SQLException {
        int c = dice.skewed(population.customers());
        int o = nextOrder(d);
        int lines = dice.between(5, 15);
        session.digest(digest, "SELECT discount, surname, tax FROM customer c JOIN warehouse h ON h.w = c.w"
                       + " WHERE c.w = ? AND d = ? AND c = ?", w, d, c);
        session.update("UPDATE district SET next_order = next_order + 1 WHERE w = ? AND d = ?", w, d);
        session.update("INSERT INTO orders VALUES (?, ?, ?, ?, ?, NULL)", w, d, o, c, lines);
        session.update("INSERT INTO undelivered VALUES (?, ?, ?)", w, d, o);
        for (int line = 0; line < lines; line++) {
            int i = dice.skewed(population.items());
            int quantity = dice.between(1, 10);
            BigDecimal price = (BigDecimal) session.value("SELECT price FROM item WHERE i = ?", i);
            session.update("UPDATE stock SET sold = sold + ?1, quantity = quantity - ?1"
                           + " + CASE WHEN quantity < ?1 + 10 THEN 91 ELSE 0 END WHERE w = ?2 AND i = ?3",
                           quantity, w, i);
            session.update("INSERT INTO order_line VALUES (?, ?, ?, ?, ?, ?, ?, FALSE)", w, d, o, line, i,
                           quantity, price.multiply(BigDecimal.valueOf(quantity)));
        }
        // A few customers change their minds, which exercises the undo log.
        if (dice.percent(2)) session.rollback();
    }

    private void payment(int d) throws SQLException {
        int c = findCustomer(d);
        BigDecimal amount = BigDecimal.valueOf(dice.between(100, 500000), 2);
        session.update("UPDATE warehouse SET takings = takings + ? WHERE w = ?", amount, w);
        session.update("UPDATE district SET takings = takings + ? WHERE w = ? AND d = ?", amount, w, d);
        session.update("UPDATE customer SET balance = balance - ?, notes = LEFT(? || notes, 500)"
                       + " WHERE w = ? AND d = ? AND c = ?", amount, "Paid " + amount + ". ", w, d, c);
        session.update("INSERT INTO history VALUES (?, ?, ?, ?)", w, d, c, amount);
    }

    private void orderStatus(int d) throws SQLException {
        Object o = session.value("SELECT MAX(o) FROM orders WHERE w = ? AND d = ? AND c = ?", w, d,
                                 findCustomer(d));
        session.digest(digest, "SELECT i, quantity, amount, delivered FROM order_line"
                       + " WHERE w = ? AND d = ? AND o = ? ORDER BY line", w, d, o);
    }

    private void delivery() throws SQLException {
        String order = " WHERE w = ? AND d = ? AND o = ?";
        for (int d = 0; d < population.districts(); d++) {
            Object o = session.value("SELECT MIN(o) FROM undelivered WHERE w = ? AND d = ?", w, d);
            if (o == null) continue;
            session.update("DELETE FROM undelivered" + order, w, d, o);
            session.update("UPDATE orders SET carrier = ?" + order, dice.between(1, 10), w, d, o);
            session.update("UPDATE order_line SET delivered = TRUE" + order, w, d, o);
            Object c = session.value("SELECT c FROM orders" + order, w, d, o);
            Object total = session.value("SELECT SUM(amount) FROM order_line" + order, w, d, o);
            session.update("UPDATE customer SET balance = balance + ? WHERE w = ? AND d = ? AND c = ?", total,
                           w, d, c);
        }
    }

    private void stockLevel(int d) throws SQLException {
        session.digest(digest, "SELECT COUNT(DISTINCT s.i) FROM order_line l LEFT JOIN stock s"
                       + " ON s.w = l.w AND s.i = l.i AND s.quantity < ? WHERE l.w = ? AND d = ? AND o >= ?",
                       dice.between(10, 30), w, d, nextOrder(d) - 20);
    }

    private int nextOrder(int d) throws SQLException {
        return (Integer) session.value("SELECT next_order FROM district WHERE w = ? AND d = ?", w, d);
    }

    /** Most customers give their name and not their number. */
    private int findCustomer(int d) throws SQLException {
        int c = dice.skewed(population.customers());
        if (dice.percent(40)) return c;
        List<Object[]> namesakes = session.rows(
            "SELECT c FROM customer WHERE w = ? AND d = ? AND surname = ? ORDER BY c", w, d,
            Population.surname(c));
        return (Integer) namesakes.get(namesakes.size() / 2)[0];
    }
}
